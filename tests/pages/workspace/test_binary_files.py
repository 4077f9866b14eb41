"""The process that opens a workbook is small, alone, and counted by the budget."""

import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.reading import large_workbook
from pages.workspace import memory, source
from pages.workspace.formats.storage import from_record, record
from pages.workspace.table import OwnTable
from tests.data.readers.helpers import workbook

MB = 2**20
capped = pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory")


@capped
def test_a_large_workbook_opens_within_the_memory_that_the_budget_sets_aside(monkeypatch):
    asked = []
    monkeypatch.setattr(memory.LEDGER, "turn", lambda work: nullcontext(asked.append(work)))
    monkeypatch.setattr(source, "LIMITS", replace(memory.LIMITS, process_bytes=180 * MB))
    table = OwnTable.of_file("digits", large_workbook())
    digits = np.random.RandomState(0).randint([10] * 49 + [2], size=(90_000, 50))
    assert np.array_equal(table.dataset.X, digits[:, :-1])
    assert min(asked) > 180 * MB


@capped
def test_a_file_that_needs_more_memory_is_refused_with_the_limit():
    """Calamine would fill the 8 million cells between the two corners, which takes 256 MB."""
    assert "230 MB of memory" in OwnTable.of_file("corners", workbook(S={"A1": 1, "CV80000": 2})).problem


@capped
def test_a_stored_workbook_gets_the_memory_that_an_earlier_release_gave_it_and_that_is_counted(monkeypatch):
    content = workbook(S={"A1": "x", "CV1": "class", "A2": 1, "CV2": "a", "A12000": 2, "CV12000": "b"})
    monkeypatch.setattr(source, "LIMITS", replace(memory.LIMITS, process_bytes=40 * MB))
    upload, run, counted = OwnTable.of_file("corners", content), subprocess.run, []
    assert "40 MB of memory" in upload.problem

    def watched(*arguments, **options):
        counted.append(memory.size(memory.LEDGER.held) > 600 * MB)
        return run(*arguments, **options)

    stored = from_record(record(upload))
    monkeypatch.setattr(subprocess, "run", watched)
    assert stored.dataset.y.tolist() == ["a", "b"]
    assert counted[:2] == [False, True]
    assert memory.size(memory.LEDGER.held) < 600 * MB


def test_one_process_runs_at_a_time(monkeypatch):
    alone, run, overlaps = threading.Lock(), subprocess.run, []

    def watched(*arguments, **options):
        overlaps.append(alone.locked())
        with alone:
            time.sleep(0.1)
            return run(*arguments, **options)

    monkeypatch.setattr(subprocess, "run", watched)
    monkeypatch.setattr(memory.LEDGER, "turn", nullcontext)
    with ThreadPoolExecutor(3) as threads:
        problems = threads.map(lambda seed: OwnTable.of_file("book", large_workbook(seed, 20, 3)).problem, range(3))
    assert (list(problems), overlaps) == ([""] * 3, [False] * 3)
