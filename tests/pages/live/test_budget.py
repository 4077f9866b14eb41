"""The app limits its work, says so, and exports the model that it shows. The library has no such limits."""

import numpy as np
import pytest

from iaa_core import SVM, LogisticRegression, NeuralNetwork, Perceptron
from iaa_core.catalog import ALGORITHMS, Algorithm
from iaa_core.data.generators import generate
from iaa_core.data.points import Box, Points
from iaa_core.effort import Effort
from pages.live import budget
from pages.playground.preparation import Prepared
from pages.playground.script import script
from pages.playground.stage import playground_stage, shown_model
from pages.playground.values import shown_values
from pages.workspace.scene import Scene


def drawn(points, **settings):
    return Scene({"source": "blank", "folds": 2, **settings}).with_drawing("blank", points)


def noise(n_rows, n_classes):
    rng = np.random.RandomState(0)
    xy = rng.normal(size=(n_rows, 2))
    return Points(xy, rng.randint(n_classes, size=n_rows), tuple(map(str, range(n_classes))), view=Box.around(xy))


def exported_model(scene):
    names = {}
    exec(script(Prepared(scene.points), shown_model(scene), shown_values(scene)["folds"]), names)
    return names["model"]


def test_only_a_forest_that_would_hold_the_server_is_cut_short_and_it_says_so():
    settings = {"algorithm": "forest", "forest.n_trees": 100, "folds": 5}
    assert shown_model(drawn(generate("moons", 3000, 0.4), **settings)).n_trees == 100
    scene = drawn(noise(3000, 20), **settings, **{"forest.max_features": "all"})
    trees = shown_model(scene).n_trees
    assert 1 <= trees < 15
    assert f"“Trees” stops at {trees}." in playground_stage(scene).frame().notes[0]


@pytest.mark.parametrize("key", ALGORITHMS)
def test_a_script_for_a_few_points_names_no_limit(key):
    scene = Scene({"algorithm": key, "size": 50})
    assert repr(shown_model(scene)) == repr(scene.algorithm.build(shown_values(scene)))


@pytest.mark.parametrize(
    ("points", "settings", "said"),
    [
        (generate("blobs", 2000), {"algorithm": "perceptron"}, "each epoch learns from 1,500 of the 2,000 rows"),
        (
            generate("moons", 2000, 0.5),
            {"algorithm": "network", "network.layers": 4, "network.units": 16, "network.epochs": 10},
            "each epoch learns from 1,400 of the 2,000 rows",
        ),
        (noise(1500, 20), {"algorithm": "svm", "svm.kernel": "rbf"}, "of the 1,500 rows"),
    ],
    ids=["perceptron", "network", "svm"],
)
def test_a_limit_on_the_rows_is_said_and_the_script_has_the_same_one(points, settings, said):
    scene = drawn(points, **settings)
    frame, model = playground_stage(scene).frame(), exported_model(scene)
    assert said in frame.notes[0]
    assert said in model.notes_[0]
    np.testing.assert_array_equal(frame.wrong, points.xy[model.predict(points.xy) != points.labels])


@pytest.mark.parametrize(
    "model", [LogisticRegression(), SVM(), SVM(kernel="rbf"), Perceptron(), NeuralNetwork()], ids=repr
)
def test_the_limits_are_set_on_a_copy_and_tighten_as_the_table_grows(model):
    before = model.get_params()
    small, large = (budget.limited(model, budget.Size(rows, 50, 50, 10)) for rows in (20, 1_000_000))
    assert model.get_params() == before
    assert repr(small) != repr(large)


def test_one_entry_in_the_catalog_gives_a_new_model_its_limits(monkeypatch):
    class Sampling(SVM):
        pass

    class Tight(Effort):
        def row_limit(self, model, size):
            return {"max_rows": 7}

    entry = Algorithm("new", "New", "", (), lambda values: Sampling(), None, "", "", effort=Tight())
    size = budget.Size(50, 2, 2, 2)
    assert budget.limited(Sampling(), size).max_rows is None
    monkeypatch.setitem(ALGORITHMS, "new", entry)
    assert (budget.limited(Sampling(), size).max_rows, budget.limited(SVM(), size).max_rows) == (7, None)
