"""Five visitors upload five different large files while a class works."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil
from websockets.asyncio.client import connect

from benchmarks.apps import running
from benchmarks.crowd import VISITORS, visit
from benchmarks.reading import large_workbook, numbers_csv
from benchmarks.report import Row
from benchmarks.visitors import Caller
from pages.shell.server import SHORT_WAIT

UPLOADS = 5


async def _upload(address: str, name: str, content: bytes, all_done: asyncio.Barrier) -> None:
    """It answers for the browser's storage as browser-storage.js would."""
    url = address.replace("http", "ws") + "/_stcore/stream"
    async with connect(url, max_size=None, ping_interval=None, open_timeout=120, proxy=None) as socket:
        visitor = Caller(socket, address, 0, "")
        await visitor.run()
        await visitor.post("upload", content, about="iaa-uploader", name=name)
        await visitor.run()
        await visitor.post("frame", {"need": True}, about="playground", urgent=True)
        (change,) = (await visitor.post("work", {"ack": 0, "lacking": []}))["changes"]
        parts = change["record"]["parts"]
        for kept in range(len(parts) + 1):
            await visitor.post("work", {"ack": change["seq"], "lacking": parts[kept:]})
        await all_done.wait()


def megabytes(pid: int, field: str) -> float:
    return int(re.findall(rf"{field}:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6


async def _watch_children(pid: int, totals: list[float]) -> None:
    """Linux records each process's own peak, but not that of their sum. A page that they share counts once.

    Until a child has started its own program, it lives in the server's memory, which Linux reports as its own.
    """
    server = psutil.Process(pid)
    while True:
        with suppress(psutil.Error):
            if children := [each for each in server.children() if each.cmdline() != server.cmdline()]:
                totals.append(megabytes(pid, "VmRSS") + sum(each.memory_full_info().uss for each in children) / 1e6)
        await asyncio.sleep(0.02)


async def _measure(address: str, pid: int, rounds: dict[str, list[list[tuple[str, bytes]]]]) -> list[Row]:
    """Uploaders leave once their browsers have their files. Any visitor's error ends the run."""
    rows, totals = [], list[float]()
    async with asyncio.timeout(900), asyncio.TaskGroup() as tasks:
        lasting = [tasks.create_task(visit(address, number, False, 3_600)) for number in range(VISITORS)]
        watcher = tasks.create_task(_watch_children(pid, totals))
        await asyncio.sleep(10)
        for what, groups in rounds.items():
            await asyncio.to_thread(Path(f"/proc/{pid}/clear_refs").write_text, "5")  # the peak starts afresh
            before = megabytes(pid, "VmRSS")
            totals.clear()
            for group in groups:
                all_done = asyncio.Barrier(len(group))
                await asyncio.gather(*(_upload(address, *file, all_done) for file in group))
            await asyncio.sleep(SHORT_WAIT + 8)
            peak, after = max([megabytes(pid, "VmHWM"), *totals]), megabytes(pid, "VmRSS")
            name = f"Server memory, {UPLOADS} {what}, beside {VISITORS} visitors"
            rows.append(Row(name, f"peak {peak:.0f} MB; {before:.0f} MB before, {after:.0f} MB after they have left"))
        for task in [*lasting, watcher]:
            task.cancel()
    return rows


def measure() -> Iterator[Row]:
    texts = [("table.csv", numbers_csv(seed)) for seed in range(UPLOADS)]
    workbooks = [("table.xlsx", large_workbook(seed)) for seed in range(UPLOADS)]
    rounds = {"files of 18 MB together": [texts], "files of 18 MB in turn": [[file] for file in texts]}
    rounds["workbooks of 90,000 × 50 together"] = [workbooks]
    with running(usual=False, one_core=True) as (address, server):
        yield from asyncio.run(_measure(address, server.pid, rounds))
