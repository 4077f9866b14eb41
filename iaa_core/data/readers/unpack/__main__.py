"""Runs the reader that is asked for, in limited memory, and writes its rows."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any

from .request import Refusal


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
    request = json.loads(sys.argv[1])
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not write the file to disk
            resource.setrlimit(resource.RLIMIT_DATA, (request["memory"], request["memory"]))
    report: dict[str, Any] = {}
    room = request["bytes"]
    try:
        read = import_module(f".{request['reader']}", __package__).rows  # each needs its own large library
        for row in read(sys.stdin.buffer.read(), request, report):
            line = "\0".join(_texts(row)).replace("\n", "\r") + "\n"
            if (room := room - sys.stdout.buffer.write(line.encode(errors="replace"))) < 0:
                raise MemoryError
    except Refusal as refusal:
        report["refusal"] = str(refusal)
    except MemoryError:
        report["huge"] = True
    sys.stdout.buffer.write(json.dumps(report).encode())


if __name__ == "__main__":
    main()
