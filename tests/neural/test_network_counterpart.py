"""The notebook's network, with the settings that scikit-learn's own options cannot express."""

import numpy as np
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.neural_network import MLPClassifier

from iaa_core.catalog import NETWORK, translated
from pages.lab.notebook import notebook
from tests.pages.lab.notebook.notebook_plans import opened, page_scores, plan_of
from tests.pages.lab.notebook.notebook_runner import run_notebooks


def built(**values):
    return NETWORK.build({"standardise": True, "epochs": 10} | values)


@pytest.fixture(scope="module")
def wine(samples):
    return opened(samples / "wine.data")


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize(
    "model",
    [
        built(optimiser="descent", rate=0.3, l2=1.0, units_2=3),
        built(l1=1.0, activation="sigmoid"),
        built(batch_size=16, l1=0.1, l2=1.0, activation="relu"),
        built(batch_size=4, optimiser="descent").set_params(rows_per_epoch=20, seed=3),
        built(batch_size=256),
        built(batch_size=8, epochs=0),
    ],
    ids=repr,
)
def test_it_gives_the_pages_probabilities(wine, model, n_classes):
    translation = translated(model, plan_of(wine, built(epochs=0), k=0).facts(list(wine.dataset.X.columns)))
    names = {"np": np, **{each.__name__: each for each in (BaseEstimator, ClassifierMixin, MLPClassifier)}}
    exec(translation.helpers[-1].source, names)
    X, y = np.random.RandomState(0).normal(size=(70, 3)), np.arange(70) % n_classes
    theirs, ours = clone(eval(translation.written(), names)), model.unfitted(standardise=False)
    np.testing.assert_allclose(theirs.fit(X, y).predict_proba(X), ours.fit(X, y).predict_proba(X), atol=1e-3)


def test_a_notebook_repeats_a_search_over_the_batch_size(wine, tmp_path):
    tried = [built(batch_size=size) for size in (8, 32, None)]
    plan = plan_of(wine, built(batch_size=16, optimiser="descent", l1=0.3), tried=tried)
    (run,) = run_notebooks([notebook(plan)], tmp_path, {wine.name: wine.source.content})
    run.assert_repeats(**page_scores(plan))
    assert run.values["predicted"] == plan.test_predictions.tolist()
    assert run.warnings == []
