import json
import re

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from iaa_core.catalog import ALGORITHMS
from iaa_core.evaluation.folds import make_folds
from iaa_core.views.disagreement import disagreement
from pages.live import serialise
from pages.playground.judgement import Judgement
from pages.playground.stage import playground_stage
from pages.workspace.scene import Scene
from tests.pages.live.browser import Browser
from tests.pages.playground.frames import model_frame

TWO_COSTS = {"algorithm": "svm", "svm.C": 100, "pinned.algorithm": "svm", "pinned.svm.C": 0.1}


def frame_of(settings):
    return playground_stage(Scene(settings)).frame()


def comparison(frame):
    (panel,) = (panel for panel in frame.panels if panel.name == "pinned")
    return panel.content


def names(frame):
    return [caption.partition("</b> ")[2] for caption in re.findall("<figcaption>(.*?)</fig", comparison(frame))]


def anywhere(view, count=40_000):
    return np.random.RandomState(0).uniform((view.left, view.bottom), (view.right, view.top), (count, 2))


@pytest.mark.parametrize("source", ["moons", "iris"])
@pytest.mark.parametrize("key", [key for key in ALGORITHMS if key != "tree"])
def test_the_region_is_where_the_models_predict_differently(source, key):
    points, values = Scene({"source": source}).points, {"standardise": True}
    a, b = (ALGORITHMS[name].build(values).fit(points.xy, points.labels) for name in ("tree", key))
    found = disagreement(*(model_frame(points, name, values).regions for name in ("tree", key)), points.view)
    spots = anywhere(points.view)
    assert found.share == pytest.approx(np.mean(a.predict(spots) != b.predict(spots)), abs=0.007)
    stripes = np.array(found.marks[0].paths)
    lengths, middles = stripes[:, 1, 0] - stripes[:, 0, 0], stripes.mean(axis=1)
    assert np.average(a.predict(middles) != b.predict(middles), weights=lengths) > 0.95


@pytest.mark.parametrize("changes", [{}, {"folds": 4}, {"seed": 3, "noise": 0.5, "folds": 10}])
def test_scores_and_disagreement_match_scikit_learn_after_the_points_or_k_change(changes):
    settings = {"algorithm": "neighbours", "neighbours.k": 3, "pinned.algorithm": "svm", "pinned.svm.C": 0.1} | changes
    points, frame = Scene(settings).points, frame_of(settings)
    X, y = points.xy, points.labels
    folds = make_folds(y, changes.get("folds", 5))
    splits = [(folds.training(i), folds.held_out[i]) for i in range(len(folds))]
    models = {"Pinned": SVC(kernel="linear", C=0.1, tol=1e-7).fit(X, y), "Now": KNeighborsClassifier(3).fit(X, y)}
    for role, model in models.items():
        scores = cross_val_score(model, X, y, cv=splits)
        row = "".join(re.findall(f"<tr><td>{role}</td>(.*?)</tr>", comparison(frame)))
        training, mean, *by_fold = map(float, re.findall(r"([\d.]+)%", row))
        assert [training, mean] == pytest.approx([100 * model.score(X, y), 100 * scores.mean()], abs=0.051)
        assert by_fold == pytest.approx(100 * scores, abs=0.51)
    area, count = map(int, re.search(r"(\d+)% of the board, (\d+) of 200 points", frame.legend).groups())
    (a, b), spots = models.values(), anywhere(points.view)
    assert count == np.sum(a.predict(X) != b.predict(X))
    assert area == pytest.approx(100 * np.mean(a.predict(spots) != b.predict(spots)), abs=1)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (TWO_COSTS, ["C = 0.1", "C = 100"]),
        ({"algorithm": "svm", "pinned.algorithm": "tree"}, ["Decision tree", "Support vector machine"]),
        (
            {"algorithm": "svm", "pinned.algorithm": "svm", "pinned.standardise": True},
            ["Standardise on", "Standardise off"],
        ),
        ({"tree.algorithm": "c45", "pinned.algorithm": "tree"}, ["Method = CART", "Method = C4.5"]),
        ({"tree.folded": "n1", "pinned.algorithm": "tree"}, ["the same model"] * 2),
    ],
)
def test_the_models_are_named_by_what_differs(settings, expected):
    assert names(frame_of(settings)) == expected


def test_pin_then_pin_another_then_unpin():
    browser = Browser(scene=Scene({"algorithm": "svm", "svm.C": 0.1}))
    browser.press("Pin to compare")
    browser.scene = browser.scene.with_settings({"svm.C": 100})
    assert names(playground_stage(browser.scene).frame()) == ["C = 0.1", "C = 100"]
    browser.press("Pin this one")  # the browser has not yet heard of the new C
    assert json.loads(json.dumps(browser.scene.settings))["pinned.svm.C"] == 100
    browser.press("Unpin")
    assert [panel.name for panel in playground_stage(browser.scene).frame().panels] == ["diagram", "scores"]


def test_a_repeated_request_does_not_pin_a_later_model():
    browser = Browser(scene=Scene(TWO_COSTS))
    changes = {"repin": browser.control("Pin this one")["press"], "svm.C": 0}
    browser.ask(set=changes)
    browser.ask(set=changes)
    assert (browser.scene.settings["pinned.svm.C"], browser.scene.settings["svm.C"]) == (100, 0.001)


@pytest.mark.parametrize("junk", [None, "<b>", [1], {"a": 1}, 1e300, True])
def test_a_link_may_hold_anything(junk):
    assert frame_of({"pinned.algorithm": junk}).panels[-1].name == "scores"
    stray = dict.fromkeys(["pinned.svm.C", "pinned.svm.kernel", "pinned.folds", "pinned.source"], junk)
    assert names(frame_of(TWO_COSTS | stray)) == ["C = 1", "C = 100"]


@pytest.mark.parametrize("failing", [["pinned."], [""], ["pinned.", ""]])
def test_a_model_that_cannot_be_trained_says_why(failing):
    diverges = {"algorithm": "network", "network.activation": "relu", "network.rate": 10, "network.l2": 10}
    settings = {"pinned.algorithm": "tree"} | {side + key: value for side in failing for key, value in diverges.items()}
    frame = frame_of(settings)
    assert frame_of(diverges).hint in comparison(frame).unescape()
    assert len(names(frame)) == 2 - len(failing)
    assert "Stripes" not in frame.legend
    json.dumps(serialise.frame_json(frame, Scene().points.view), allow_nan=False)


def test_one_tree_of_a_forest_on_show_leaves_the_comparison_as_it_is():
    settings = {"algorithm": "forest", "pinned.algorithm": "svm"}
    assert comparison(frame_of(settings | {"forest.shown": 2})) == comparison(frame_of(settings))


def test_a_drag_judges_only_the_model_on_show(monkeypatch):
    frame_of(TWO_COSTS)
    judged, real = [], Judgement.result
    monkeypatch.setattr(Judgement, "result", lambda own: judged.append(own.values["C"]) or real(own))
    frame_of(TWO_COSTS | {"svm.C": 10})
    assert judged == [10]
