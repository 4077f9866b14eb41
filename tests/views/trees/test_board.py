import re
import xml.etree.ElementTree as ET
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from iaa_core.cache import CACHE
from iaa_core.data.builtin import load_table
from iaa_core.data.generators import generate
from iaa_core.data.points import Box, Points
from iaa_core.trees import DecisionTree, RandomForest
from iaa_core.trees.dot_file import to_dot
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Areas, Tiles
from iaa_core.views.layout import svg_file
from iaa_core.views.markup import Html
from iaa_core.views.regions import grid
from iaa_core.views.trees.board import forest_frame, tree_frame
from iaa_core.views.trees.diagram import Diagram
from iaa_core.views.trees.regions import vote_shares
from tests.pages.playground.frames import model_frame
from tests.views.trees.reading import read

BLOBS = generate("blobs", 200, 0.6)


def fitted(model, points=BLOBS, **values):
    return Fitted(points, model.fit(points.xy, points.labels), values)


def texts(svg):
    return [element.text for element in ET.fromstring(str(svg)).iter("{http://www.w3.org/2000/svg}text")]


def toggles(frame, expanded):
    return re.findall(rf'data-value="(\w+)"[^>]*aria-expanded="{expanded}"', frame.panels[0].content)


@pytest.mark.parametrize("params", [{}, {"algorithm": "c45"}, {"intervals": 4}, {"max_depth": 0}])
def test_the_tiles_are_the_predictions(params):
    fit = fitted(DecisionTree(**params), Points(BLOBS.xy, 2 * BLOBS.labels, tuple("ABCDE")))
    tiles, where = tree_frame(fit).regions, np.vstack([grid(BLOBS.view, 30), BLOBS.xy])
    (x, y), (left, right, bottom, top) = where.T[:, :, None], tiles.boxes.T
    inside = (left < x) & (x <= right) & (bottom < y) & (y <= top)
    assert (inside.sum(axis=1) == 1).all()
    np.testing.assert_array_equal(tiles.labels[inside.argmax(axis=1)], fit.model.predict(where))
    np.testing.assert_allclose(tiles.confidence[inside.argmax(axis=1)], fit.model.predict_proba(where).max(axis=1))


def test_the_painted_vote_is_the_forests_vote():
    forest = fitted(RandomForest(20)).model.replayed(n_trees=7)
    np.testing.assert_allclose(vote_shares(forest, BLOBS.view, 41), forest.predict_proba(grid(BLOBS.view, 41)))


def test_a_node_gives_its_test_impurity_and_counts_and_is_linked_to_its_region():
    points = Points(np.array([[0.0, 0], [1, 0], [2, 0]]), np.array([0, 1, 1]), ("cat", "dog"), ("size", "age"))
    frame = tree_frame(fitted(DecisionTree(), points))
    assert texts(frame.panels[0].content)[:3] == ["size", "gini 0.444", "●\ufe0e1 ▲\ufe0e2"]
    assert list(frame.spots.values()) == [points.view, Box(-5, 0.5, -5, 5), Box(0.5, 5, -5, 5)]
    assert set(re.findall(r'data-spot="(\w+)"', frame.panels[0].content)) == set(frame.spots)


def test_every_branch_says_its_condition_so_that_none_reads_as_a_class():
    def branches(X, y):
        svg = ET.fromstring(str(Diagram(DecisionTree().fit(X, y).wording_, "gini").svg()))
        return [" ".join(text.text for text in edge.findall("{*}text")) for edge in svg.findall("*[@class='edge']")]

    assert branches([[1], [2], [3]], ["No", "Yes", "No"]) == ["≤ 1.5", "> 1.5", "≤ 2.5", "> 2.5"]
    values = ["Yes", "in stock at the big warehouse"]
    assert branches([[value] for value in values], ["No", "Yes"]) == [f"= {value}" for value in values]


def test_folding_and_unfolding():
    model = fitted(DecisionTree()).model

    def frame(folded, model=model):
        return tree_frame(Fitted(BLOBS, model, {"folded": folded}))

    first = frame("")
    assert len(first.spots) <= 15 < len(model.tree_.nodes())
    unfold, fold = toggles(first, "false")[0], toggles(first, "true")[0]
    assert len(frame(unfold).spots) == len(first.spots) + 2
    assert unfold in toggles(frame(unfold), "true"), "a second click undoes the first"
    assert f"+ {model.n_leaves_} leaves" in texts(frame(fold).panels[0].content)
    assert frame("stale words").spots == first.spots
    assert frame("", model.replayed(max_depth=1)).spots.items() <= first.spots.items(), "ids survive a change of depth"


def test_a_very_deep_tree_has_a_small_diagram():
    model = DecisionTree().fit(np.arange(600.0)[:, None], np.arange(600) % 2)
    assert "+ 595 leaves" in texts(Diagram(model.wording_, "gini").svg())
    deepest = texts(Diagram(model.wording_, "gini", lit={model.tree_.nodes()[-1].path: "here"}).svg())
    assert {"+ 596 tests above", "here"} <= set(deepest)
    assert len(deepest) < 40
    assert "The top 9 of 1,199 nodes" in texts(svg_file(to_dot(model.wording_, "gini", most=9)))


def test_a_long_lit_path_shows_its_end_until_the_rest_is_asked_for():
    model = DecisionTree().fit(np.arange(12.0)[:, None], np.arange(12) % 2)
    lit = {node.path: "" for node in model.tree_.along(model.tree_.nodes()[-1].path)}
    short, whole = (Diagram(model.wording_, "gini", folded=words, lit=lit) for words in ("", "whole"))
    assert "+ 8 tests above" in texts(short.svg())
    assert len(short.ids) == 7
    assert "Hide the first 8 tests" in texts(whole.svg())
    assert set(lit) <= {node.path for node in whole.ids}
    assert all('data-value="whole"' in each.svg() for each in (short, whole))


def test_a_test_of_very_many_branches_shows_a_few_and_the_lit_one():
    model = DecisionTree("id3").fit([[f"v{i:02}"] for i in range(90)], np.arange(90) % 2)
    shown = [text.strip() for text in texts(Diagram(model.wording_, "entropy", lit={(): "", (89,): ""}).svg())]
    assert {"79 more", "= v89"} <= set(shown)


def test_a_path_through_several_wide_tests_shows_one_other_branch_of_each():
    pairs = [(u, v) for u in range(10) for v in range(10)]
    X = pd.DataFrame({"u": [f"u{u}" for u, _ in pairs], "v": [f"v{v}" for _, v in pairs]})
    model = DecisionTree("id3").fit(X, [int(u < v) for u, v in pairs])
    shown = texts(Diagram(model.wording_, "", lit={(): "", (5,): "", (5, 7): ""}).svg())
    assert {"= u5", "= v7"} <= set(shown)
    assert [text for text in shown if text.startswith("= u")] == ["= u0", "= u5"]
    assert "8 more" in shown


@pytest.mark.parametrize("name", ["R&D", 'size 6"', "a\\b", "$x$", "<b>", "end\\", '\\"', "\\N"])
def test_names_are_literal(name):
    model = DecisionTree("id3").fit(pd.DataFrame({name: [f"{name}1", f"{name}2"]}), [f"<=50K{name}", "*a*"])
    for svg in (Diagram(model.wording_, "entropy").svg(), svg_file(model.to_dot())):
        shown = {text.strip().removeprefix("= ") for text in texts(svg)}
        assert {name, f"{name}1", f"<=50K{name}", "*a*"} <= shown


def test_labels_tell_tiny_sides_apart():
    points = Points(np.array([[1e-9, 0], [2e-9, 0], [3e-9, 0], [4e-9, 0]]), np.array([0, 0, 1, 1]))
    assert "≤ 2.5e−09" in texts(tree_frame(fitted(DecisionTree(), points)).panels[0].content)


def test_the_forest_shows_its_vote_or_one_tree():
    fit = fitted(RandomForest(6), shown=0)
    vote = forest_frame(fit)
    assert isinstance(vote.regions, Areas)
    assert f"{100 * fit.model.oob_score_:.1f}%" in vote.panels[0].content
    last = forest_frame(Fitted(BLOBS, fit.model, {"shown": 99}))
    assert last.panels[0].title.startswith("Tree 6 of 6")
    assert "no tree 99" in last.notes[0]
    assert isinstance(last.regions, Tiles)
    assert len(last.regions.labels) == fit.model.tree(5).n_leaves
    assert len(last.marks[0].xy) == np.count_nonzero(fit.model.times_drawn(5) == 0)


@pytest.mark.parametrize("scale", [1e-12, 1, 1e90])
@pytest.mark.parametrize("classes", [2, 20])
def test_one_point_for_each_class_at_any_scale(scale, classes):
    xy = scale * np.random.default_rng(0).random((classes, 2))
    points = Points(xy, np.arange(classes), tuple(map(str, range(classes))), view=Box.around(xy))
    assert sorted(tree_frame(fitted(DecisionTree(), points)).regions.labels) == list(range(classes))
    for seed in range(4):
        assert forest_frame(fitted(RandomForest(1, seed=seed), points)).regions.outlines


@pytest.mark.parametrize("table", ["weather", "penguins", "animals"])
def test_boxes_keep_apart_and_inside_the_picture(table):
    data = load_table(table)
    root = ET.fromstring(str(Diagram(DecisionTree("id3").fit(data.X, data.y).wording_, "entropy").svg()))
    boxes = []
    for path in root.findall("*[@class='node']/{*}path"):
        left, y, right, bottom = map(int, re.match(r"M(\d+) (\d+).*?H(\d+).*?V(\d+)", path.get("d")).groups())
        corner = 9 * ("q" in path.get("d"))
        boxes.append((y - corner, left, right + corner, bottom + corner))
    boxes.sort()
    width, height = map(int, root.get("viewBox").split()[2:])
    assert len(boxes) > 4
    assert all(0 < left < right < width and bottom < height for _, left, right, bottom in boxes)
    assert all(a[2] < b[1] if a[0] == b[0] else a[3] < b[0] for a, b in pairwise(boxes))


def test_trees_of_one_shape_share_a_layout():
    def diagram(names):
        return Diagram(DecisionTree().fit([[1], [2]], names).wording_, "gini").svg()

    CACHE.clear()
    first, with_one_layout = diagram(["a", "b"]), CACHE.size
    assert diagram(["c", "d"]) == first.replace(Html(">a<"), Html(">c<")).replace(Html(">b<"), Html(">d<"))
    assert CACHE.size == with_one_layout > 0


def test_one_tree_of_the_forest_has_its_own_mistakes_and_the_scores_name_the_forest():
    moons = generate("moons", 200, 0.2, 0)
    points = Points(moons.xy, 2 * moons.labels, tuple("ABC"))
    frame = model_frame(points, "forest", {"shown": 7})
    (x, y), (left, right, bottom, top) = points.xy.T[:, :, None], frame.regions.boxes.T
    painted = frame.regions.labels[((left < x) & (x <= right) & (bottom < y) & (y <= top)).argmax(axis=1)]
    np.testing.assert_array_equal(frame.wrong, points.xy[painted != points.labels])
    assert frame.legend.startswith("✕ misclassified by tree 7: 13 of 200 · Faded")
    assert "Whole forest: training100.0%Whole forest: 5-fold cross-validation" in read(frame.panels[-1].content)
    assert model_frame(points, "forest", {}).legend.startswith("✕ misclassified: 0 of 200")


def test_the_scores_beside_the_margin_of_one_pair_say_that_they_cover_all_classes():
    assert read(model_frame(BLOBS, "svm", {}).panels[-1].content).startswith("All classes: training")
    assert read(model_frame(generate("moons"), "svm", {}).panels[-1].content).startswith("Training")
