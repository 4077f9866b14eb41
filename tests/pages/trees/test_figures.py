"""The slides' figures about trees, against the syllabus, scikit-learn and sums done by hand."""

import html
import re

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from iaa_core.controls import Choice, Slider, Switch
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from pages.trees import classify
from pages.trees import figures as trees
from pages.trees.figures import (
    bottom_up,
    candidate_tests,
    cases,
    description_length,
    early_or_late,
    mixed_nodes,
    node_by_node,
    number_splits,
    parts,
    rules_and_regions,
    stopping,
    two_trees,
    worked_gain,
)
from pages.workspace.scene import Scene

WEATHER = {"trees.grow.table": "weather"}
WALK = {"steps": True, "own": True}


def panel(figure, name="diagram", shared=(), **own):
    settings = dict(shared) | {f"{figure.TAB.key}.{key}": value for key, value in own.items()}
    return next(each for each in figure.TAB.stage(Scene(settings)).frame().panels if each.name == name)


def text(panel):
    words = html.unescape(re.sub(r"<[^>]*>", " ", f"{panel.title} {panel.content}"))
    return " ".join(words.replace("\ufe0e", "").split())


def marked_tests(panel):
    return re.findall(r'iaa-trees-lit"><div[^>]*><strong>(.*?)<', panel.content)


@pytest.mark.parametrize("tab", trees.TABS, ids=lambda tab: tab.key)
def test_a_figure_is_drawn_at_every_value_of_each_control(tab):
    for control in tab.stage(Scene()).shown:
        values = {Choice: "options", Slider: "stops"}.get(type(control))
        for value in getattr(control, values) if values else [True, False] * isinstance(control, Switch):
            frame = tab.stage(Scene({control.key: value})).frame()
            assert (bool(frame.panels), frame.hint) == (True, ""), (control.key, value)


@pytest.mark.parametrize("source", ["penguins", "wine", "animals", "spirals"])
@pytest.mark.parametrize("tab", [tab for tab in trees.TABS if tab.inputs(Scene())], ids=lambda tab: tab.key)
def test_a_figure_of_a_whole_tree_takes_any_table(tab, source):
    table = {"source": source, "trees.grow.table": "points" if source == "spirals" else source}
    own = {"method": "c45", "root": "1", "answered": 1, "node": 3, "row": 2, "part": "vote"}
    frame = tab.stage(Scene(table | {f"{tab.key}.{key}": value for key, value in own.items()})).frame()
    assert frame.panels
    assert not frame.hint


def test_the_rules_need_two_classes_but_no_split():
    tab = rules_and_regions.TAB
    origin = tab.stage(Scene()).origin
    one_leaf = Points(np.array([[0.0, 0], [0, 0], [1, 1], [1, 1]]), np.array([0, 1, 0, 1]))
    assert tab.stage(Scene().with_drawing(origin.key, Points.empty())).frame().hint
    assert tab.stage(Scene().with_drawing(origin.key, one_leaf)).frame().panels


@pytest.mark.parametrize(("root", "name"), [("0", "Refund"), ("1", "Marital Status"), ("2", "Taxable Income")])
def test_a_tree_with_any_root_fits_the_whole_tax_table(root, name):
    assert f"10 of 10 rows right {name}" in text(panel(two_trees, "second", second=root))


def test_the_lectures_record_has_no_class_until_its_last_test():
    asked = [text(panel(classify, **WALK, root="0", answered=answered)) for answered in (0, 1, None)]
    assert ["Cheat ?" in each for each in asked] == [True, True, False]
    assert "Refund No Marital Status Married Taxable Income 80000 Cheat ● No" in asked[-1]


def test_the_file_of_a_tree_that_is_chosen_in_classify_is_that_tree():
    dot = classify.TAB.files[1].content
    assert '0 [label="Marital Status' in dot(Scene({"trees.classify.root": "0"}))
    assert '0 [label="Refund' in dot(Scene({"trees.classify.root": "0", "trees.classify.own": True}))


def test_a_record_without_its_outlook_is_shared_as_the_training_rows_are():
    blank = WEATHER | {"trees.record.0-72ec0b8d": ""}
    ended = panel(classify, **WALK, shared=blank, method="id3", answered=None)
    assert f"no, with probability {10 / 14:.3f}" in text(ended)


def test_one_test_shows_all_three_cases_and_the_empty_branch_takes_the_parents_majority():
    assert re.findall(r"(Mixed|Pure|Empty) (Split|A leaf: \w+)", text(panel(cases))) == [
        ("Mixed", "Split"),
        ("Pure", "A leaf: No"),
        ("Empty", "A leaf: No"),
    ]


def test_the_marked_rows_are_those_at_the_node():
    rows = panel(node_by_node, "rows", root="0", node=4).content
    assert re.findall(r'iaa-marked"><td>(\d+)', rows) == ["3", "5", "8", "10"]


@pytest.mark.parametrize(
    ("settings", "reason"), [({}, "one class"), ({"twin": True}, "identical rows"), ({"depth": 2}, "stopped early")]
)
def test_a_leaf_says_why_growth_stopped(settings, reason):
    assert set(re.findall("one class|identical rows|stopped early", text(panel(stopping, **settings)))) == {reason}


def test_a_leaf_of_the_iris_tree_votes():
    assert "49 of its 54 rows are versicolor" in text(panel(parts, shared={"source": "iris"}, depth=2, part="vote"))


def test_two_cuts_of_income_give_pure_intervals():
    counts = re.findall(r"Rows of each class: ([\d, ]+)", panel(number_splits, "multiway").content)
    assert counts == ["3, 0", "0, 3", "4, 0"]


@pytest.mark.parametrize(
    ("table", "score", "scores", "best"),
    [
        ("twenty", "gain", [0.029, 0.62, 1], ["Customer number"]),
        ("twenty", "ratio", [0.029, 0.408, 0.231], ["Car type"]),
        ("tax", "gain", [0.192, 0.281, 0.281], ["Marital Status"]),
        ("tax-tid", "ratio", [0.217, 0.185, 0.29, 0.265], ["Taxable Income"]),
    ],
)
def test_the_scores_of_the_candidate_tests(table, score, scores, best):
    shown = panel(candidate_tests, table=table, score=score)
    assert [float(each) for each in re.findall(r"Gain(?: ratio)?: ([\d.]+)", text(shown))] == scores
    assert marked_tests(shown) == best


def test_outlook_gives_the_smallest_weather_tree():
    shown = panel(candidate_tests, table="weather", score="leaves")
    assert (marked_tests(shown), "Outlook Leaves: 5" in text(shown)) == (["Outlook"], True)


def test_hidden_scores_mark_no_winner():
    fans, ratios = (panel(candidate_tests, name, table="tax-tid", answer=False) for name in ("diagram", "ratios"))
    assert (marked_tests(fans), text(fans).count("Gain: ?")) == ([], 4)
    assert ("iaa-marked" in ratios.content, text(ratios).count("?")) == (False, 8)


@pytest.mark.parametrize("answers", range(4))
def test_the_entropies_are_revealed_one_at_a_time(answers):
    worked = panel(mixed_nodes, "arithmetic", answers=answers)
    assert re.findall("<strong>(.*?)<", worked.content) == ["0", "0.65", "0.918"][:answers]
    assert text(panel(mixed_nodes, "measures", answers=answers)).count("?") == 3 * (3 - answers)


def test_the_three_measures_of_the_syllabus():
    shown = text(panel(mixed_nodes, "measures", size=10, first=10, second=9, third=5))
    assert re.findall(r"[\d.]+", shown) == ["0", "0", "0", "0.469", "0.18", "0.1", "1", "0.5", "0.5"]


def test_the_worked_gains_of_the_syllabus():
    assert text(panel(worked_gain, "arithmetic")).endswith("= 0.192")
    assert text(panel(worked_gain, "arithmetic", test="2", criterion="gini")).endswith("0.42 − 0.3 = 0.12")


def test_no_cut_adds_a_held_out_error_and_four_cuts_are_all():
    steps = [text(panel(bottom_up, cuts=cuts)) for cuts in range(5)]
    errors = [int(re.findall(r"Held-out errors (\d+)", each)[0]) for each in steps]
    assert errors == sorted(errors, reverse=True)
    assert errors[-1] < errors[0]
    assert ["we stop" in each for each in steps] == [False] * 4 + [True]


def test_a_single_leaf_takes_two_bits_and_the_rest_lists_its_mistakes():
    which_rows = sum(np.log2((100 + i) / i) for i in range(1, 101))  # log₂ C(200, 100)
    assert f"tree 2.0 Bits for its mistakes {np.log2(201) + which_rows:.1f}" in text(panel(description_length))


def test_post_pruning_leaves_as_many_leaves_as_in_scikit_learn():
    points = generate("moons", 200, 0.35, 3)
    leaves = DecisionTreeClassifier(ccp_alpha=0.015, random_state=0).fit(points.xy, points.labels).get_n_leaves()
    assert panel(early_or_late, "late").title == f"Post-pruned: {leaves} leaves"


def test_on_xor_only_pre_pruning_stops_at_the_root():
    early, late = (panel(early_or_late, name, shape="xor") for name in ("early", "late"))
    assert early.title.endswith(": 1 leaf")
    assert float(re.findall(r"([\d.]+)%", text(late))[0]) > 90
