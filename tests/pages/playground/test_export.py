import runpy
import sys

import pytest

from iaa_core.catalog import ALGORITHMS
from pages.lab.notebook import notebook
from pages.playground.exports import board_plan, board_script
from pages.playground.stage import shown_outcome
from pages.workspace.scene import Scene
from tests.kernels import started, warnings_of
from tests.pages.apps import app_at, with_share_open
from tests.pages.lab.notebook.plans import write

DIVERGED = {"source": "xor", "algorithm": "network", "network.rate": 10, "network.l2": 10}


@pytest.mark.parametrize(("settings", "why"), [({}, ""), ({"source": "blank"}, "add points"), (DIVERGED, "diverged")])
def test_a_script_and_a_notebook_are_offered_only_for_a_model(settings, why):
    app = app_at("Playground", Scene(settings))
    with_share_open(app, "Points and code")
    disabled = {button.label: button.disabled for button in app.run().button}
    assert disabled["Python script"] == disabled["Jupyter notebook (ZIP)"] == bool(why)
    assert why in " ".join(caption.value for caption in app.caption)


def test_an_export_says_when_it_has_more_than_the_one_tree_on_show():
    for shown in (0, 3):
        scene = Scene({"algorithm": "forest", "forest.n_trees": 5, "forest.shown": shown})
        app = app_at("Playground", scene)
        with_share_open(app, "Points and code")
        texts = board_script(scene), " ".join(caption.value for caption in app.run().caption)
        assert ["only tree 3" in text and "the whole forest" in text for text in texts] == [bool(shown)] * 2
        compile(texts[0], "model.py", "exec")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_notebooks_files_give_the_boards_model(algorithm, tmp_path, monkeypatch, capsys):
    scene = Scene({"source": "iris" if len(algorithm) % 2 else "moons", "algorithm": algorithm, "test": 0.3})
    write(board_plan(scene), tmp_path)
    monkeypatch.chdir(tmp_path)
    runpy.run_path("model.py")
    assert float(capsys.readouterr().out.split()[-1]) == shown_outcome(scene).test


def test_the_notebook_has_the_features_the_balance_and_some_held_out_points(tmp_path):
    scene = Scene({"source": "island", "algorithm": "logistic", "degree": 4, "balance": "weights"})
    write(plan := board_plan(scene), tmp_path)
    with started(sys.executable) as kernel:
        assert warnings_of(kernel.run(text := notebook(plan), tmp_path, draw=False)) == ""
        assert kernel.value("[len(X_train), len(X_test), *X_train.columns[-2:]]") == [96, 24, "xy³", "y⁴"]
    assert "balanced" in text
