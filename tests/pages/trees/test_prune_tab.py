"""Which tree the Prune tab starts from, and at which step."""

import re

import numpy as np
import pandas as pd
import pytest

from iaa_core.data.dataset import Dataset
from iaa_core.trees.keys import key_of
from pages.trees import grow, prune
from pages.trees.common import chosen_study
from pages.trees.lesson_tree import METHODS, forced_word, lesson_tree, method_in_grow
from pages.trees.study import study_of
from pages.workspace.scene import Scene
from tests.pages.live.browser import Browser

ON_GROW = {"trees.grow.table": "weather", "trees.grow.method": "c45"}


def after_grow(scene):
    return Browser.on(prune.TAB, Browser.on(grow.TAB, scene).scene)


def test_prune_takes_the_table_and_the_method_of_grow_until_told_not_to():
    tab = after_grow(Scene(ON_GROW))
    assert tab.value("Table") == "weather"
    assert tab.frame["panels"][0]["title"].startswith("C4.5")
    assert "Humidity" in tab.frame["panels"][0]["html"]
    tab.set("As in Grow", False)
    tab = after_grow(tab.scene)
    assert tab.value("Table") == "noisy"
    assert tab.frame["panels"][0]["title"] == "33 leaves, depth 14"


def test_a_link_to_prune_that_does_not_ask_for_the_tree_of_grow_shows_its_own():
    tab = Browser.on(prune.TAB, Scene(ON_GROW | {"trees.grow.rows": "digest"}))
    assert tab.value("Table") == "noisy"
    assert tab.frame["panels"][0]["title"] == "33 leaves, depth 14"


def test_a_link_keeps_its_step_and_another_table_starts_from_the_first():
    tab = Browser.on(grow.TAB, Scene({"trees.grow.step": 2}))
    assert tab.control("Step")["texts"][tab.value("Step")] == "2"
    tab.set("Table", "weather")
    assert tab.control("Step")["texts"][tab.value("Step")] == "1"


def with_refund_at_the_root(method="id3"):
    stamp = lesson_tree(chosen_study(Scene()), {"method": method}).stamp
    return after_grow(Scene({"trees.grow.method": method, "trees.grow.forced": f"{stamp} {forced_word(0, 0, None)}"}))


@pytest.mark.parametrize("method", METHODS)
def test_prune_and_its_file_keep_the_split_that_the_visitor_chose_in_grow(method):
    tab = with_refund_at_the_root(method)
    diagram = tab.frame["panels"][0]
    assert diagram["title"].startswith("Your tree")
    assert re.search("Refund|Marital|Taxable", prune._dot(tab.scene, None))[0] == "Refund"
    assert "Refund" in diagram["html"]


def test_the_held_out_rows_are_listed_and_are_those_that_the_error_counts():
    tab = with_refund_at_the_root()
    panel = tab.frame["panels"][-1]
    assert panel["title"] == "The 3 held-out rows"
    rows = [re.findall(r"<td>(.*?)</td>", row) for row in re.findall("<tr[^>]*>(<td>.*?)</tr>", panel["html"])]
    tax = chosen_study(Scene()).data
    incomes = tax.X["Taxable Income"].tolist()
    assert all(tax.y.iloc[incomes.index(float(row[-1]))] in row[0] for row in rows)
    wrong = sum(row[0] != row[1] for row in rows)
    assert f"Held-out error</td><td>{wrong / 3:.1%}" in tab.frame["panels"][1]["html"]


@pytest.mark.parametrize("seed", range(12))
def test_any_splits_of_the_visitor_are_kept_and_the_held_out_error_on_noise_does_not_flatter(seed):
    rng, n = np.random.RandomState(seed), 150
    X = pd.DataFrame({"a": rng.rand(n), "b": rng.rand(n), "c": rng.choice(list("pqr"), n)}).mask(rng.rand(n, 3) < 0.05)
    study, values = study_of(Dataset(X, pd.Series(rng.choice(["no", "yes"], n)))), {"method": [*METHODS][seed % 6]}
    for _ in range(3):
        lesson = lesson_tree(study, values)
        path = lesson.steps[rng.randint(min(len(lesson.steps), 6))]
        values["forced"] = f"{lesson.forced_without(path)} {forced_word(key_of(path), rng.randint(3), None)}"
    lesson = lesson_tree(study, values)
    for method in prune._METHODS:
        pruning, curve = prune.pruning_steps(study, {"method": method}, method_in_grow(study, values))
        assert pruning.own == sorted(lesson.overruled)
        assert all(pruning.full.at(path).split == lesson.root.at(path).split for path in pruning.own)
        assert curve[0, 2] > 0.3
