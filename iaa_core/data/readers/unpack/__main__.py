"""Runs the reader that is asked for, in limited memory, and writes its rows."""

from __future__ import annotations

import csv
import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any

from .request import Refusal

_MEMORY = 600 * 2**20


def _texts(row: list[Any]) -> Iterator[str]:
    for cell in row:
        if isinstance(cell, float):
            text = repr(cell).removesuffix(".0") if cell == cell else ""
            yield text + "0" if text[-4:-3] == "." and "e" not in text else text  # as in numerals.unambiguous
        elif cell is None:
            yield ""
        elif isinstance(cell, bytes):
            yield from _texts([cell.decode(errors="replace")])
        else:
            yield str(cell).upper() if isinstance(cell, bool) else str(cell).replace("\r", "").replace("\0", "")


def main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not write the file to disk
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    request = json.loads(sys.argv[1])
    report: dict[str, Any] = {}
    table = io.TextIOWrapper(output := io.BytesIO(), "utf-8", "replace", newline="", write_through=True)
    try:
        read = import_module(f".{request['reader']}", __package__).rows  # each needs its own large library
        writer = csv.writer(table, lineterminator="\n")
        for row in read(sys.stdin.buffer.read(), request, report):
            writer.writerow(_texts(row))
            if output.tell() > request["bytes"]:
                raise MemoryError
    except Refusal as refusal:
        report["refusal"] = str(refusal)
    except MemoryError:
        report["huge"] = True
    sys.stdout.buffer.write(f"{json.dumps(report)}\n".encode())
    if "refusal" not in report and "huge" not in report:
        sys.stdout.buffer.write(output.getvalue())


if __name__ == "__main__":
    main()
