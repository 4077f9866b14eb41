import html
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iaa_core.controls import resolve
from iaa_core.data.builtin import load_table
from iaa_core.data.dataset import Dataset
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from iaa_core.errors import DataError
from iaa_core.trees import DecisionTree
from pages.lessons.records import Record
from pages.trees import impurity
from pages.trees.classify import classify_frame
from pages.trees.grow import grow_controls, grow_frame
from pages.trees.lesson_tree import METHODS, lesson_tree, method_of
from pages.trees.prune import EXAMPLE, prune_controls, prune_frame, pruned_dot, pruning_steps
from pages.trees.study import study_of
from tests.trees.tables import messy, same_tree
from tests.views.trees.reading import read

AT_ONCE = {"folded": "", "steps": False}
TAX = study_of(load_table("tax"))


def grown(study=TAX, **values):
    frame = grow_frame(study, resolve(grow_controls(study, values), values))
    return {panel.name: panel.content for panel in frame.panels}


def pruned(study, **values):
    frame = prune_frame(study, resolve(prune_controls(study, values), values))
    return {panel.name: read(panel.content) for panel in frame.panels}


def offered(panels):
    """What a click on each candidate split sets "forced" to."""
    buttons = re.findall(r'data-choose="forced" data-value="([^"]*)"[^>]*>([^<]*)', panels["candidates"])
    return {html.unescape(text): value for value, text in buttons}


def test_impurity():
    def frame(**counts):
        return impurity.impurity_frame(resolve(impurity.CONTROLS, counts))

    assert "= 0.918" in read(frame(a=2, b=4).panels[1].content)
    assert "= 1.585" in read(frame(a=3, b=3, c=3).panels[1].content)
    assert "1 − 4/4 = 0" in read(frame(a=4, b=0).panels[1].content)
    assert "at least one row" in frame(a=0, b=0).hint


def test_the_root_of_the_tax_tree_shows_its_three_way_tie():
    text = read(grown(open="1")["candidates"])
    assert "Refund|0.192|0.217|0.343|" in text
    assert "Marital Status, 3 ways tie|0.281|0.185|0.300|" in text
    assert "Single, Divorced | Married tie|0.281|0.290|0.300|" in text
    assert "Taxable Income ≤ 97500 tie|0.281|0.290|0.300|" in text


def test_c45_shows_why_it_prefers_refund():
    panels = grown(method="c45")
    text, worked = read(panels["candidates"]), read(panels["arithmetic"])
    assert "The average net gain is 0.096." in text
    assert "|Gain|Net gain|Gain ratio|Other splits|Refund best|0.192|0.192|0.217|" in text
    assert "3 ways many values, so not in the average|0.281|0.281|0.185|" in text
    assert "≤ 95000 below the average|0.281|0.001|0.001|" in text
    assert "may have a high gain by chance" in worked
    assert "Charge = log₂ 7/10 = 0.281" in worked
    assert re.search(r"Net gain = 0\.2812\d* − 0\.2807\d* = 0\.000555", worked)


def test_a_later_step_shows_only_its_own_rows():
    rows = read(grown(step=2)["rows"])
    assert "Where Marital Status = Single" in rows
    assert rows.count("|Single|") == 4
    assert "Married" not in rows


def test_overruling_the_root_then_classifying():
    forced = offered(grown())["Refund"]
    assert "Yours|5|3|100.0%|Greedy|6|3|100.0%|" in read(grown(forced=forced, step=4)["summary"])
    record = Record({0: "No", 1: "Married", 2: 80e3}, {})
    frame = classify_frame(TAX, lesson_tree(TAX, {"forced": forced}), record, AT_ONCE)
    assert "if Refund = No and Marital Status = Married then No" in read(frame.panels[1].content)
    assert '0 [label="Refund' in lesson_tree(TAX, {"forced": forced}).dot(None)
    assert not lesson_tree(TAX, {"forced": forced, "method": "cart"}).overruled, "it was made for another method"
    assert not lesson_tree(TAX, {"forced": offered(grown(forced=forced))["Marital Status, 3 ways"]}).overruled


def test_overruling_a_node_keeps_what_is_above_and_drops_what_is_below():
    first = offered(grown())["Refund"]
    second = offered(grown(forced=first, step=2, open="2"))["Taxable Income ≤ 65000"]
    tree = lesson_tree(TAX, {"forced": second}).root
    assert (tree.split.attribute, tree.children[1].split.thresholds) == (0, (65_000,))
    third = offered(grown(forced=second, open="1"))["Marital Status: Single, Divorced | Married"]
    lesson = lesson_tree(TAX, {"forced": third})
    assert len(lesson.overruled) == 1
    assert lesson.root.split.groups == ((0, 2), (1,))


@pytest.mark.parametrize("word", ["x", "0-9-best", "0-9-0", "0-2-99", "abc-0-best", "0-0-", "f" * 30 + "-0-0"])
def test_a_damaged_overruling_is_ignored(word):
    assert not lesson_tree(TAX, {"forced": f"{lesson_tree(TAX, {}).stamp} {word}"}).overruled


@settings(max_examples=25)
@given(st.integers(0, 999), st.sampled_from(list(METHODS)), st.sampled_from([2, 3]), st.randoms(use_true_random=False))
def test_any_split_on_offer_can_be_used(seed, method, intervals, random):
    X, y = messy(seed, 25)
    study, values = study_of(Dataset(X, pd.Series(y))), {"method": method, "intervals": intervals}
    for step in (1, 2):
        values |= {"step": step, "open": str(random.randrange(4))}
        if step > len(lesson_tree(study, values).steps) or not (splits := offered(grown(study, **values))):
            break
        text = random.choice(list(splits))
        values["forced"] = splits[text]
        used = re.findall(r'"forced"[^>]*aria-pressed="true">([^<]*)', grown(study, **values)["candidates"])
        assert text in map(html.unescape, used)
    lesson = lesson_tree(study, values)
    assert "summary" in grown(study, **values | {"step": len(lesson.steps) + 1})
    assert "Class:" in read(classify_frame(study, lesson, Record({}, {}), AT_ONCE).panels[1].content)


def test_drawn_points_keep_their_colours_and_get_regions_and_gain_charts():
    moons = generate("moons", 60)
    points = Points(moons.xy, 2 * moons.labels, ("Z", "M", "A"))
    study = study_of(points.as_dataset(), points)
    assert study.labels == [2, 0]
    np.testing.assert_array_equal(study.plane.labels, points.labels)
    panels = grown(study)
    assert "Decision regions" in panels["rows"]
    assert all(f"threshold on {axis}" in panels["arithmetic"] for axis in "xy")


@pytest.mark.parametrize(
    ("column", "y"), [([1.0], "a"), ([1.0, 1.0, 1.0], "aba"), ([np.nan] * 3, "aba"), ([1, 2, 3], "aaa")]
)
def test_tables_with_nothing_to_split(column, y):
    study = study_of(Dataset(pd.DataFrame({"p": column, "q": column}), pd.Series(list(y))))
    assert "always a" in read(grown(study, step=len(lesson_tree(study, {}).steps) + 1)["rules"])
    assert "diagram" in grown(study)
    if len(y) == 1:
        with pytest.raises(DataError, match="three rows"):
            pruned(study)
    else:
        assert "Leaves|1|1|" in pruned(study)["cut"]


def test_a_long_table_is_sampled_and_too_many_classes_are_refused():
    X = pd.DataFrame({"x": np.arange(3000.0)})
    study = study_of(Dataset(X, pd.Series(np.arange(3000) // 1500)))
    assert len(study.data.y) == 1000
    assert "1,000 of the 3,000" in study.notes[0]
    with pytest.raises(DataError, match="at most 100 classes"):
        study_of(Dataset(X, pd.Series(np.arange(3000))))


@pytest.mark.parametrize("method", ["reduced-error", "error-based", "cost-complexity", "mdl"])
def test_each_pruning_helps_on_the_example_and_ends_at_the_librarys_tree(method):
    study = study_of(EXAMPLE)
    pruning, curve = pruning_steps(study, {"method": method})
    full, last = pruning.after(0), pruning.after(len(pruning.cuts))
    assert min(curve[:, 2]) < pruning.measures(full)[2] - 0.015
    assert f"Leaves|{full.n_leaves}|{pruning.after(1).n_leaves}|" in pruned(study, method=method)["cut"]
    assert f"Leaves|{full.n_leaves}|{last.n_leaves}|" in pruned(study, method=method, step=len(pruning.cuts))["cut"]
    assert pruned_dot(study, {"method": method, "step": 2}, None).count("->") == len(pruning.after(2).nodes()) - 1
    if method in ("error-based", "mdl"):
        rows = pruning.model.table_
        assert same_tree(last, DecisionTree(pruning=method).fit(rows.X, rows.y).tree_)


def test_stepping_through_a_raised_subtree():
    for seed in range(60):
        X, y = messy(seed, 150)
        study, values = study_of(Dataset(X, pd.Series(y))), {"method": "error-based", "algorithm": "c45"}
        raised = [i for i, cut in enumerate(pruning_steps(study, values)[0].cuts) if cut.raised is not None]
        if raised:
            break
    assert "is replaced by its largest branch" in pruned(study, step=raised[0], **values)["cut"]
    assert "Leaves|" in pruned(study, step=raised[0] + 1, **values)["cut"]


@pytest.mark.parametrize("algorithm", ["cart", "id3"])
def test_the_minimum_gain_steps_are_the_trees_that_pre_pruning_grows(algorithm):
    study, values = study_of(EXAMPLE), {"method": "min-gain", "algorithm": algorithm}
    pruning = pruning_steps(study, values)[0]
    rows, gains = pruning.model.table_, [cut.price for cut in pruning.cuts]
    assert len(gains) > 3
    for gain in gains:
        grown = DecisionTree(algorithm, min_gain=gain + 1e-8).fit(rows.X, rows.y)
        assert same_tree(pruning.after(sum(each <= gain for each in gains)), grown.tree_)
    assert grown.n_leaves_ == 1
    assert "any higher minimum stops here" in pruned(study, **values)["cut"]


@pytest.mark.parametrize("method", METHODS)
def test_prune_can_grow_its_tree_by_any_method_of_the_grow_tab(method):
    X, y = messy(0, 60)
    study, on_grow = study_of(Dataset(X, pd.Series(y))), {"method": method, "categories": "binary", "intervals": 3}
    followed = method_of(on_grow)
    for pruning in ("reduced-error", "error-based", "cost-complexity", "mdl", "min-gain"):
        values = resolve(prune_controls(study, {"method": pruning}, followed), {"method": pruning})
        assert "algorithm" not in values
        rules = pruning_steps(study, values, followed)[0].model.rules_
        assert replace(rules, pruning="none") == lesson_tree(study, on_grow).model.rules_
        assert prune_frame(study, values, followed).panels[0].title.startswith(METHODS[method][0])


@pytest.mark.parametrize(("algorithm", "name"), [("cart", "Gini gain"), ("id3", "Gain")])
def test_pre_pruning_names_its_gain_as_the_grow_tab_does(algorithm, name):
    assert (
        f"<p>{name} = "
        in prune_frame(TAX, {"method": "min-gain", "algorithm": algorithm, "step": 0, "folded": ""}).panels[1].content
    )
