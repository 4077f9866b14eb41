"""A class does the Lab on Adult: every student trains four models on every row, tunes, tests and takes it away."""

from __future__ import annotations

import asyncio
import io
import random
import time
import zipfile
from collections.abc import Iterator

from websockets.asyncio.client import connect

from benchmarks.apps import running
from benchmarks.report import Row
from benchmarks.tables import LAB_FILES
from benchmarks.uploads import megabytes
from benchmarks.visitors import Caller
from pages.workspace.formats.points import Json
from pages.workspace.scene import FOLDS

SAME, OWN = 15, 18
_ARRIVING = 20  # seconds within which they all begin
_MODELS: list[Json] = [
    {"lab.algorithm": "logistic"},
    {"lab.algorithm": "forest", "lab.forest.n_trees": 12},  # the stop of 100 trees
    {"lab.algorithm": "neighbours", "lab.neighbours.k": 15},  # and of 21 neighbours
    {"lab.algorithm": "tree"},
]


class _Student(Caller):
    page, step = "lab", "lab.split"
    reply: Json

    async def see(self, **change: object) -> None:
        """Returns once the step's work is done."""
        self.reply = await self.post("frame", {"need": True, "set": change}, about=self.step, urgent=True)
        while "progress" in self.reply:
            asked = {"need": True, "revision": self.reply["revision"]}
            self.reply = await self.post("frame", asked, about=self.step, urgent=True)
        if self.reply["frame"]["hint"] or "sample" in str(self.reply["frame"]["notes"]):
            raise RuntimeError(self.reply["frame"]["hint"] or "A model has learnt from a sample.")

    async def go_on(self, step: str) -> None:
        await self.click("Next:")
        self.step = f"lab.{step}"
        await self.see()

    async def press(self, key: str) -> None:
        await self.see(**{each["key"]: each["press"] for each in self.reply["controls"] if each["key"].endswith(key)})

    async def do_the_lab(self, table: bytes, test: bytes, folds: int) -> float:
        """Returns the seconds that Take it away took to show."""
        await self.run()
        for uploader, content in (("iaa-uploader", table), ("iaa-lab-open-test", test)):
            await self.post("upload", content, about=uploader, name=f"{uploader} {self.number}.csv")
            await self.run()
        await self.see()
        await self.go_on("train")
        await self.see(**{"lab.tree.max_depth": self.random.randrange(16), "lab.folds": FOLDS.stops.index(folds)})
        for model in _MODELS:
            await self.see(**model)
            await self.press(".keep")
        await self.go_on("tune")
        await self.press(".adopt")
        await self.see(**{"lab.tune.show": "runs"})
        await self.go_on("test")
        await self.press(".test-it")
        await self.go_on("predict")
        started = time.monotonic()
        await self.go_on("take")
        waited = time.monotonic() - started
        await self.run()
        await self.click("Everything")
        (file,) = (
            file for data in self.components.values() if isinstance(data, dict) for file in data.get("downloads", ())
        )
        secret = self.components["iaa-greeter"]["secret"]
        zipfile.ZipFile(io.BytesIO(await self.connection.send("download", {}, secret=secret, about=file["id"]))).read(
            "train.csv"
        )
        return waited


async def _class(address: str, tables: list[bytes], test: bytes, folds: int) -> list[float]:
    """Nobody leaves before the last has finished."""
    all_done = asyncio.Barrier(len(tables))

    async def student(number: int) -> float:
        await asyncio.sleep(random.Random(number).uniform(0, _ARRIVING))
        url = address.replace("http", "ws") + "/_stcore/stream"
        async with connect(url, max_size=None, ping_interval=None, open_timeout=120, proxy=None) as socket:
            waited = await _Student(socket, address, number, "").do_the_lab(tables[number], test, folds)
            await all_done.wait()
            return waited

    return await asyncio.gather(*map(student, range(len(tables))))


def measure() -> Iterator[Row]:
    if not LAB_FILES.exists():
        yield Row("A class does the Lab", "skipped, because Adult's files are absent")
        return
    table, test = ((LAB_FILES / f"adult-{part}.csv").read_bytes() for part in ("train", "test"))
    lines = table.splitlines()
    own = [b"\n".join(random.Random(seed).sample(lines, len(lines))) for seed in range(OWN)]
    classes = (f"{SAME} students on the same file", [table] * SAME, 5), (f"{OWN} on their own files", own, 2)
    for what, tables, folds in classes:  # more folds would only take longer
        with running(usual=False, one_core=True) as (address, server):
            started = time.monotonic()
            waits = sorted(asyncio.run(_class(address, tables, test, folds)))
            spent, peak = time.monotonic() - started, megabytes(server.pid, "VmHWM")
        waited = f"Take it away shows in {waits[len(waits) // 2]:.1f} s, and at worst {waits[-1]:.1f} s"
        yield Row(
            f"The Lab on Adult, {what}, {folds} folds", f"peak {peak:.0f} MB; all done in {spent:.0f} s; {waited}"
        )
