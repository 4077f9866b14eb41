from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

import numpy as np
import pytest

from iaa_core import SVM
from iaa_core.cache import CACHE, ByteCache, cached, size_of
from iaa_core.data.builtin import load_table
from iaa_core.data.generators import generate
from pages.shell.visitor import Visitor
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable


def test_the_least_recently_used_entry_makes_way_and_the_budget_holds():
    cache, made = ByteCache(1_000_000), []

    def get(name, size=300_000):
        cache.get(name, lambda: made.append(name) or np.zeros(size, dtype=np.uint8))
        assert cache.size <= cache.budget

    for name in "abcadab":
        get(name)
    assert made == list("abcdb")
    get("too large", 2_000_000)
    get("a")
    assert made[5:] == ["too large"]


def test_a_size_counts_each_array_once_and_the_objects_inside_it():
    numbers, texts = np.zeros((1_000, 100)), np.array([f"{i:1000}" for i in range(100)], dtype=object)
    assert 800_000 < size_of({"one": numbers, "same": [numbers]}) < 801_000
    assert 400_000 < size_of(numbers[:, ::2]) < 401_000
    assert size_of(texts) > 100_000


def test_threads_that_share_a_full_cache_get_their_own_values_and_the_budget_holds():
    cache = ByteCache(100_000)

    def get(i):
        return cache.get(i % 37, lambda: np.full(1_000, i % 37))[0]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(get, range(2_000))) == [i % 37 for i in range(2_000)]
    assert cache.budget / 2 < cache.size <= cache.budget


def test_arguments_are_keyed_by_content_and_failures_are_not_kept():
    calls = []

    @cached
    def work(points, model, values):
        calls.append(model.C)
        return 1 / values["n"]

    for C in (1, 1, 2):
        assert work(generate("xor"), SVM(C=C), {"n": 2}) == 0.5
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            work(generate("xor"), SVM(C=3), {"n": 0})
    assert calls == [1, 2, 3, 3]


def test_work_on_an_upload_is_private_and_goes_with_its_visitor():
    calls = []

    @cached
    def work(table):
        return calls.append(table.name)

    visitors = [Visitor(Scene().with_table(OwnTable.of_dataset(load_table("iris")))) for _ in range(2)]
    CACHE.clear()  # a full cache would drop old entries to make room, and could then shrink
    CACHE.get("purge", int)
    size = CACHE.size
    for i in (0, 1, 0):
        copy_context().run(lambda i=i: work(visitors[i].scene.table))
    assert len(calls) == 2
    assert CACHE.size > size
    visitors.clear()
    CACHE.get("purge", int)
    assert CACHE.size <= size
