import pytest

from iaa_core.catalog import ALGORITHMS
from pages.playground.exports import board_notebook, board_script
from pages.playground.stage import shown_outcome
from pages.workspace.scene import Scene
from tests.pages.apps import app_at
from tests.pages.lab.notebook.notebook_runner import run_notebooks

DIVERGED = {"source": "xor", "algorithm": "network", "network.rate": 10, "network.l2": 10}


@pytest.mark.parametrize(("settings", "why"), [({}, ""), ({"source": "blank"}, "add points"), (DIVERGED, "diverged")])
def test_a_script_and_a_notebook_are_offered_only_for_a_model(settings, why):
    app = app_at("Playground", Scene(settings))
    app.session_state["iaa-export"] = True
    disabled = {button.label: button.disabled for button in app.run().button}
    assert disabled["Python script"] == disabled["Jupyter notebook"] == bool(why)
    assert why in " ".join(caption.value for caption in app.caption)


def test_an_export_says_when_it_has_more_than_the_one_tree_on_show():
    for shown in (0, 3):
        scene = Scene({"algorithm": "forest", "forest.n_trees": 5, "forest.shown": shown})
        app = app_at("Playground", scene)
        app.session_state["iaa-export"] = True
        texts = board_script(scene), board_notebook(scene), " ".join(caption.value for caption in app.run().caption)
        assert ["only tree 3" in text and "the whole forest" in text for text in texts] == [bool(shown)] * 3
        compile(texts[0], "model.py", "exec")


SCENES = {
    f"{key} on {source}": {"source": source, "algorithm": key} for key in ALGORITHMS for source in ("moons", "iris")
}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    texts = [board_notebook(Scene(settings)) for settings in SCENES.values()]
    return dict(zip(SCENES, run_notebooks(texts, tmp_path_factory.mktemp("notebooks")), strict=True))


@pytest.mark.parametrize("name", SCENES)
def test_the_notebook_repeats_the_boards_scores_without_the_app(runs, name):
    scene = Scene(SCENES[name])
    outcome, points = shown_outcome(scene), scene.points
    training = (outcome.predictions == points.labels).mean()
    runs[name].assert_repeats(training=training, validation=outcome.validation.mean)
    assert list(runs[name].values["X"].values()) == points.xy.T.tolist()
    assert f"{outcome.validation.mean:.1%} on the page" in runs[name].printed


def test_the_notebook_has_the_features_and_the_held_out_points(tmp_path):
    scene = Scene({"source": "island", "algorithm": "logistic", "degree": 4, "test": 0.3})
    outcome, (run,) = shown_outcome(scene), run_notebooks([board_notebook(scene)], tmp_path)
    run.assert_repeats(training=outcome.training, validation=outcome.validation.mean, test=outcome.test)
    assert list(run.values["X"])[-2:] == ["xy³", "y⁴"]


def test_there_is_no_notebook_that_would_leave_the_balancing_out():
    app = app_at("Playground", Scene({"balance": "weights"}))
    app.session_state["iaa-export"] = True
    disabled = {button.label: button.disabled for button in app.run().button}
    assert (disabled["Python script"], disabled["Jupyter notebook"]) == (False, True)
    assert "cannot balance" in " ".join(caption.value for caption in app.caption)
