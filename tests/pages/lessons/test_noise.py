"""On pure noise, every score of unseen rows that the app shows is near chance, whatever could tempt it."""

import re

import numpy as np
import pandas as pd
import pytest

from iaa_core.catalog import ALGORITHMS
from iaa_core.evaluation.giveaways import gives_away
from iaa_core.jobs import finished
from pages.evaluate import choices
from pages.evaluate.held_out import hold_out
from pages.lab import logbook
from pages.lab.exhibits.classes import positive_class
from pages.lab.fitting import train, train_and_score
from pages.lab.rows import training_rows
from pages.lab.training import chosen_trial
from pages.lessons.contents import LESSONS
from pages.playground.stage import shown_outcome
from pages.workspace.scene import Scene
from tests.pages.lab.doing import Lab, csv_of, words
from tests.pages.stages import finished_stage

SEEDS = range(8)
CEILING = 0.59  # the mean of eight scores on 40 or more rows has an sd of about 0.03
QUICK = {"forest.n_trees": 10, "network.epochs": 30}


def wide(rng):
    return pd.DataFrame(rng.randn(40, 200).round(2)).add_prefix("c").assign(label=["no", "yes"] * 20)


def oversampled(rng):
    frame = pd.DataFrame(rng.randn(100, 3).round(2), columns=[*"abc"]).assign(label=["yes"] * 25 + ["no"] * 75)
    return frame.take([*range(100), *rng.randint(0, 25, 50)])


def pasted_twice(rng):
    return pd.concat([wide(rng).iloc[:, -4:]] * 2)


def numbered(rng):
    columns = {"Número": 90_000 + rng.randint(1, 8, 60).cumsum(), "Dia": 44_927 + np.arange(60) // 2}
    return pd.DataFrame(columns).assign(a=rng.randn(60), b=rng.randn(60), label=["no"] * 30 + ["yes"] * 30)


TEMPTATIONS = pytest.mark.parametrize("noise", [wide, oversampled, pasted_twice, numbered])


def tables(noise):
    return (csv_of(noise(np.random.RandomState(seed))) for seed in SEEDS)


def near_chance(scores):
    means = np.mean(list(scores), axis=0)
    assert np.all((means > 0.35) & (means < CEILING)), means


def percent_after(label, text):
    return float(re.search(rf"{label}\D*([\d.]+)%", text)[1]) / 100


@TEMPTATIONS
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_board(noise, algorithm):
    scenes = (Scene({"algorithm": algorithm, **QUICK}).with_table(table) for table in tables(noise))
    near_chance(shown_outcome(scene).validation.mean for scene in scenes)


@TEMPTATIONS
def test_the_evaluate_page(noise):
    overfitting = next(tab for tab in LESSONS["Evaluate"] if tab.title == "Under- and overfitting")

    def scores(table):
        scene = Scene({"algorithm": "neighbours", "neighbours.k": 1}).with_table(table)
        study, setup = choices.study_and_setup(scene)
        (panel,) = finished_stage(overfitting, scene).frame().panels
        validation = finished(hold_out(study, setup.model, choices.scheme(scene))).validation
        return validation.mean, 1 - percent_after("fair:", words(panel.content))

    near_chance(map(scores, tables(noise)))


@TEMPTATIONS
def test_the_lab(noise):
    def scores(table):
        lab = Lab(table, algorithm="forest", **QUICK, **{"rows.share": 40})
        scored = finished(train_and_score(chosen_trial(lab.scene)))
        forest = [
            scored.validation.mean,
            finished(train(scored.trial)).oob_score_,
            percent_after("Test accuracy", lab.test()),
        ]
        lab.go("tune", {"lab.algorithm": "neighbours"})
        return *forest, percent_after("Fair score", lab.panel("best")), logbook.stored_runs(lab.scene.settings)[-1].mean

    near_chance(map(scores, tables(noise)))


def test_the_lab_says_that_copies_stay_together():
    lab = Lab(next(tables(oversampled)))
    assert "50 rows are copies of other rows" in lab.notes
    lab.go("train")
    assert "A copy stays in the fold of its original" in lab.notes


def test_the_positive_class_comes_from_the_training_rows():
    rng = np.random.RandomState(0)
    first, second = (pd.DataFrame({"x": rng.randn(30), "y": ["Yes"] * n + ["No"] * (30 - n)}) for n in (8, 22))
    lab = Lab(csv_of(first), csv_of(second, "test.csv"))
    choice = positive_class(training_rows(lab.scene))
    assert choice.options[choice.default] == "Yes"
    assert "The positive class is “Yes”" in lab.finished().sections[-1].sentences[0]


@pytest.mark.parametrize(
    "leak",
    [
        lambda y, rng: np.where(y, "paid", "owes"),
        lambda y, rng: y * 1.0,
        lambda y, rng: y * 100 + rng.rand(len(y)),
        lambda y, rng: np.where(y, rng.randn(len(y)), np.nan),
        lambda y, rng: np.where(y, rng.choice([*"ac"], len(y)), rng.choice([*"bd"], len(y))),
    ],
    ids=["words", "a code", "a number", "a gap", "finer categories"],
)
def test_the_lab_names_a_column_that_gives_the_class_away(leak):
    rng, y = np.random.RandomState(0), np.arange(80) % 2 == 0
    lab = Lab(csv_of(pd.DataFrame({"x": rng.randn(80), "later": leak(y, rng), "label": np.where(y, "yes", "no")})))
    for step in (lambda: lab.go("split"), lambda: lab.go("train"), lambda: lab.go("tune"), lab.test):
        step()
        assert "“later” tells the class" in lab.notes
    lab.go("train").set("Columns", [0])
    assert "tells the class" not in lab.notes


@pytest.mark.parametrize("seed", range(20))
def test_an_unrelated_column_gives_nothing_away_even_if_the_table_is_sorted_by_class(seed):
    rng = np.random.RandomState(seed)
    n = rng.choice([20, 50, 500])
    y = np.sort(rng.rand(n) < rng.choice([0.05, 0.5])).astype(int)
    for column in rng.randn(n), np.ones(n), rng.randint(0, 3, n) * 1.0, pd.Categorical(np.arange(n).astype(str)):
        assert not gives_away(pd.Series(column), y)


@TEMPTATIONS
def test_pruning(noise):
    prune = next(tab for tab in LESSONS["Trees"] if tab.title == "Prune")
    frames = (finished_stage(prune, Scene().with_table(table)).frame() for table in tables(noise))
    near_chance(1 - percent_after("cross-validation error", words(frame.panels[1].content)) for frame in frames)
