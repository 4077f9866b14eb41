import numpy as np
import pytest

from iaa_core.catalog import ALGORITHMS
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from pages.playground.preparation import Prepared
from pages.playground.script import script
from pages.playground.stage import shown_model
from pages.playground.values import shown_values
from pages.workspace.scene import Scene
from tests.pages.playground.frames import model_frame

NAMES = ('"""; raise SystemExit #', "a\\b\n{x}", "é'")


@pytest.mark.parametrize("key", ALGORITHMS)
def test_the_script_runs_and_predicts_as_the_model_on_show(key, capsys):
    base = generate("blobs", 60, 0.9, 2)
    points = Points(base.xy * 1e-5, base.labels, NAMES, NAMES[:2])
    settings = {"source": "blank", "algorithm": key, "standardise": True, "bayes.priors": "own", "bayes.prior_1": 50}
    scene = Scene(settings).with_drawing("blank", points)
    names = {}
    exec(script(Prepared(points), shown_model(scene), 5), names)
    assert (tuple(names["classes"]), tuple(names["axes"])) == (NAMES, NAMES[:2])
    wrong = points.xy[names["model"].predict(points.xy) != points.labels]
    np.testing.assert_array_equal(wrong, model_frame(points, key, shown_values(scene)).wrong)
    assert f"Training score: {(60 - len(wrong)) / 60}" in capsys.readouterr().out
