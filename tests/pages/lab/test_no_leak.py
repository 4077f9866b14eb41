"""The test rows touch nothing that is fitted or tuned. They are changed beyond recognition, and nothing else moves."""

import io
import pickle
import re

import numpy as np
import pandas as pd
import pytest
from scipy.spatial import KDTree

from iaa_core.cache import CACHE
from iaa_core.catalog import ALGORITHMS, REGRESSORS
from iaa_core.jobs import finished
from pages.lab import rows
from pages.lab.fitting import train
from pages.lab.training import chosen_trial
from tests.pages.lab.doing import Lab, csv_of

QUICK = {"folds": 2, "forest.n_trees": 5, "number.forest.n_trees": 5, "number.network.epochs": 20}


def table(n=90, seed=0):
    """It has all that a model could learn from the wrong rows: a scale, blanks to fill, categories and words."""
    rng = np.random.RandomState(seed)
    y = np.arange(n) % 2
    words = rng.choice(["win", "cash", "see", "you", "at", "home", "now", "call"], (n, 7))
    frame = pd.DataFrame({"size": (y + rng.randn(n)).round(2), "weight": (50 + 9 * rng.randn(n)).round(1)})
    frame["colour"] = np.where(rng.rand(n) < 0.3 + 0.4 * y, "red", "blue")
    frame["message"] = [" ".join(line) for line in words]
    frame.loc[rng.rand(n) < 0.1, "size"] = np.nan
    return frame.assign(**{"class": np.array(["no", "yes"])[y]})


def spoilt(frame, positions):
    frame = frame.copy()
    frame.loc[positions, ["size", "weight", "colour"]] = [1e4, np.nan, "amber"]
    frame.loc[positions, "message"] = [f"words that no training row has, number {i}" for i in positions]
    return frame


def state(model):
    """All that it holds, as bytes. A k-d tree has addresses in it, so its points stand for it."""
    pickler = pickle.Pickler(file := io.BytesIO())
    pickler.dispatch_table = {KDTree: lambda tree: (np.array, (tree.data,))}
    pickler.dump(model)
    return file.getvalue()


def all_that_is_learnt(lab):
    """The model's own numbers, and all that steps 2 and 3 show. No cache can carry them from one lab to another."""
    CACHE.clear()
    trial = chosen_trial(lab.scene)
    assert len(trial.whole.columns) == (4 if trial.setup.algorithm.key == "bayes" else 3)
    frames = [lab.go(step).stage.frame() for step in ("train", "tune")]
    assert [frame.hint for frame in frames] == ["", ""]
    shown = [[*(panel.content for panel in frame.panels), *frame.notes] for frame in frames]
    return state(finished(train(trial))), shown, lab.step.stage.plot and lab.step.stage.plot.figure.to_json()


def lab_on(frame, algorithm, test_file=None):
    lab = Lab(csv_of(frame), test_file, algorithm=algorithm, **QUICK)
    assert chosen_trial(lab.scene).setup.algorithm is ALGORITHMS[algorithm]
    if algorithm == "bayes":
        lab.go("train").set("Count the words of message", True)
    return lab


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_share_that_is_set_aside_touches_nothing(algorithm):
    clean = lab_on(table(), algorithm)
    dirty = lab_on(spoilt(table(), rows.rows_for_test(clean.scene).rows), algorithm)
    assert all_that_is_learnt(dirty) == all_that_is_learnt(clean)
    assert dirty.test() != clean.test()


@pytest.mark.parametrize("algorithm", ["bayes", "neighbours"])
def test_a_file_of_test_rows_touches_nothing_and_nor_does_the_test(algorithm):
    second = table(30, seed=1)
    clean = lab_on(table(), algorithm, csv_of(second, "test.csv"))
    dirty = lab_on(table(), algorithm, csv_of(spoilt(second, range(30)).assign(**{"class": "yes"}), "test.csv"))
    before = all_that_is_learnt(clean)
    assert all_that_is_learnt(dirty) == before
    assert dirty.test() != clean.test()
    assert state(finished(train(clean.finished().tested.scored.trial))) == before[0]


def test_the_same_change_to_one_training_row_is_noticed():
    clean = lab_on(table(), "logistic")
    dirty = lab_on(spoilt(table(), rows.training_rows(clean.scene).rows[:1]), "logistic")
    assert all(a != b for a, b in zip(all_that_is_learnt(dirty), all_that_is_learnt(clean), strict=True))


def priced(frame, positions=()):
    """With a number in place of the class. The rows at these positions are spoilt, and so are their numbers."""
    price = (100 + 20 * frame["size"].fillna(0) + frame["weight"]).round(3)
    price[list(positions)] = 1e6 + np.arange(len(positions))
    return spoilt(frame, positions).drop(columns="class").assign(price=price)


def number_lab_on(frame, regressor, test_file=None):
    lab = Lab(csv_of(frame), test_file, regressor=f"number.{regressor}", **QUICK)
    assert isinstance(chosen_trial(lab.scene).model, REGRESSORS[regressor].kind)
    return lab


@pytest.mark.parametrize("regressor", REGRESSORS)
def test_a_share_that_is_set_aside_touches_no_regressor_and_not_its_baseline(regressor):
    clean = number_lab_on(priced(table()), regressor)
    dirty = number_lab_on(priced(table(), rows.rows_for_test(clean.scene).rows), regressor)
    assert all_that_is_learnt(dirty) == all_that_is_learnt(clean)
    assert dirty.test() != clean.test()
    assert len({re.search(r"training mean, (\S+)", lab.test())[1] for lab in (clean, dirty)}) == 1


def test_a_file_of_test_numbers_touches_nothing():
    second = table(30, seed=1)
    clean = number_lab_on(priced(table()), "linear", csv_of(priced(second), "test.csv"))
    dirty = number_lab_on(priced(table()), "linear", csv_of(priced(second, range(30)), "test.csv"))
    assert all_that_is_learnt(dirty) == all_that_is_learnt(clean)
    assert dirty.test() != clean.test()


def test_the_model_of_all_the_rows_stays_in_the_step_that_predicts():
    lab = number_lab_on(priced(table()), "linear")
    before, score = all_that_is_learnt(lab), lab.test()
    assert len(lab.go("predict", {"lab.predict.rows": "all"}).stage.result.trial.whole) == 90
    assert lab.test() == score
    assert state(finished(train(lab.finished().tested.scored.trial))) == before[0]


def test_the_same_change_to_one_training_number_is_noticed():
    clean = number_lab_on(priced(table()), "linear")
    dirty = number_lab_on(priced(table(), rows.training_rows(clean.scene).rows[:1]), "linear")
    assert all(a != b for a, b in zip(all_that_is_learnt(dirty), all_that_is_learnt(clean), strict=True))
