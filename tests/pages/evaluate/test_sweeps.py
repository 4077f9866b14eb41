from contextlib import suppress

import numpy as np
import pytest
from sklearn import model_selection
from sklearn.neighbors import KNeighborsClassifier

from iaa_core.catalog import ALGORITHMS, Algorithm
from iaa_core.controls import resolve
from iaa_core.data.builtin import load_table
from iaa_core.data.generators import generate
from iaa_core.data.points import Box, Points
from iaa_core.errors import DataError
from iaa_core.evaluation.baseline import MajorityClass
from iaa_core.evaluation.cross_validation import cross_validate
from iaa_core.evaluation.sweeps import ErrorCurve
from iaa_core.jobs import finished
from pages.evaluate import metrics, overfitting, roc
from pages.evaluate.compare import comparison_frame, comparison_of, model_size
from pages.evaluate.cross_validation import fold_by_fold
from pages.evaluate.held_out import Scheme, folds_of, hold_out
from pages.evaluate.learning_curve import learning_summary
from pages.evaluate.scoring import Scoring
from pages.evaluate.setup import Setup
from pages.evaluate.study import starting_source, study_of_example, study_of_points, study_of_table
from pages.evaluate.sweep import learning_curve, sweep
from pages.playground.values import shown_values
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable

MOONS = study_of_points(generate("moons", 80, 0.7))
QUICK = {"network.epochs": 10, "forest.n_trees": 3}


def setup_of(key, study=MOONS, settings=QUICK):
    return Setup.of(ALGORITHMS[key], study, settings, standardise=False)


def swept(key, parameter, study=MOONS, settings=QUICK):
    setup = setup_of(key, study, settings)
    return setup, setup.parameters[parameter], finished(sweep(study, setup, setup.parameters[parameter], Scheme()))


def test_a_sweep_agrees_with_scikit_learns_validation_curve():
    *_, found = swept("neighbours", "k")
    folds = folds_of(MOONS, Scheme())
    cv = [(folds.training(i), rows) for i, rows in enumerate(folds.held_out)]
    training, held_out = model_selection.validation_curve(
        KNeighborsClassifier(), MOONS.X, MOONS.labels, param_name="n_neighbors", param_range=found.stops, cv=cv
    )
    assert found.curve.training_by_fold == pytest.approx(1 - training)
    assert found.curve.held_out_by_fold == pytest.approx(1 - held_out)
    assert [found.stops[end] for end in found.curve.ends] == [51, 1]  # more neighbours make a simpler model


@pytest.mark.parametrize(
    ("key", "parameter"),
    [
        ("tree", "max_depth"),
        ("tree", "ccp_alpha"),
        ("tree", "confidence"),
        ("forest", "n_trees"),
        ("network", "epochs"),
    ],
)
def test_replayed_settings_score_as_fresh_fits_do(key, parameter):
    setup, parameter, found = swept(key, parameter)
    for i in (0, 3, -1):
        fresh = cross_validate(setup.with_stop(parameter, found.stops[i]).model, MOONS.X, MOONS.labels)
        assert found.curve.held_out_by_fold[i] == pytest.approx(1 - fresh.scores)


def test_a_learning_curve_agrees_with_scikit_learn_on_nested_samples():
    found = finished(learning_curve(MOONS, setup_of("neighbours", settings={"neighbours.k": 3}).model, Scheme()))
    assert found.stops[-1] == 64
    earlier = set()
    for i, size in enumerate(found.stops):
        cv = [
            (Scoring(MOONS, Scheme(), MOONS.measure, size=size).training_rows(f), rows)
            for f, rows in enumerate(folds_of(MOONS, Scheme()).held_out)
        ]
        assert all(len(training) == size and not set(training) & set(rows) for training, rows in cv)
        assert earlier < (earlier := set(cv[0][0]))
        theirs = model_selection.cross_validate(
            KNeighborsClassifier(3), MOONS.X, MOONS.labels, cv=cv, return_train_score=True
        )
        assert found.curve.training_by_fold[i] == pytest.approx(1 - theirs["train_score"])
        assert found.curve.held_out_by_fold[i] == pytest.approx(1 - theirs["test_score"])


def test_verdicts_follow_the_measurements():
    def curve(*pairs):
        return ErrorCurve(*np.array(pairs).T[:, :, None].repeat(2, axis=2))

    usual = curve((np.nan, np.nan), (0.0, 0.3), (0.05, 0.2), (0.1, 0.2), (0.4, 0.4))
    assert (usual.ends, usual.best) == ((4, 1), 3)
    assert [usual.verdict(i) for i in range(1, 5)] == ["too complex", "about as good", "best", "too simple"]
    assert curve((0.3, 0.2), (0.28, 0.28)).verdict(1) == "worse"  # it has learnt no noise, so it is not too complex


def test_a_difference_within_chance_is_not_called_overfitting():
    held_out = np.array([[0.15, 0.25], [0.19, 0.29], [0.21, 0.31]])  # the best's standard error is 0.05
    curve = ErrorCurve(np.array([[0.1, 0.1], [0.05, 0.05], [0.0, 0.0]]), held_out)
    assert [curve.verdict(i) for i in range(3)] == ["best", "about as good", "too complex"]


def test_the_page_starts_on_noisy_points_until_the_visitor_has_data_of_their_own():
    fresh = Scene({"source": "moons", "size": 200, "tree.max_depth": 5})
    assert starting_source(fresh) == "noisy"
    assert starting_source(fresh.with_drawing(fresh.origin.key, generate("moons", 199))) == "points"
    own = fresh.with_table(OwnTable.of_dataset(load_table("tax")))
    assert own.own_tables == {starting_source(own): "Tax"}
    assert [starting_source(Scene({"source": key})) for key in ("xor", "blank", "iris")] == ["points", "points", "iris"]


def test_the_noisy_example_shows_all_three_landmarks():
    *_, found = swept("tree", "max_depth", study_of_example("noisy"))
    assert list(overfitting.landmarks(found).values()) == ["Too simple", "Best", "Too complex"]


def test_settings_that_diverge_leave_a_gap_and_say_why():
    xor = study_of_points(generate("xor", 40))
    setup, parameter, found = swept("network", "rate", xor, {"network.l2": 10, "network.epochs": 100})
    assert found.curve.scored[[0, -1]].tolist() == [True, False]
    frame = overfitting.landmarks_frame(xor, setup, parameter, found)
    assert "diverged" in frame.notes[0]
    assert "nan" not in frame.panels[0].content.lower()


def test_what_a_model_says_about_a_fit_is_passed_on():
    assert "every row votes" in finished(learning_curve(MOONS, setup_of("neighbours").model, Scheme())).notes[0]


def test_adopting_the_best_makes_it_the_playgrounds_model():
    setup, parameter, found = swept("svm", "gamma")
    assert parameter.title == "γ (Kernel: RBF)"
    scene = Scene({"algorithm": "svm"} | overfitting.best_settings(setup, parameter, found))
    adopted = scene.algorithm.build(shown_values(scene))
    assert adopted.kernel == "rbf"
    assert 1 - cross_validate(adopted, MOONS.X, MOONS.labels).mean == pytest.approx(found.curve.held_out.min())


def test_only_sliders_that_change_the_model_are_parameters():
    assert list(setup_of("forest").parameters) == ["n_trees", "max_depth"]
    assert [p.title for p in setup_of("bayes").parameters.values()] == [f"Weight of {c} (Priors: My own)" for c in "AB"]
    assert all(setup_of(key).parameters for key in ALGORITHMS)


def test_the_comparison_measures_every_algorithm_and_a_new_one_too():
    new = Algorithm("new", "Newcomer", "", (), lambda values: MajorityClass(), None, "None", "Yes")
    setups = [*map(setup_of, ALGORITHMS), Setup.of(new, MOONS, {}, standardise=False)]
    comparison = finished(comparison_of(MOONS, setups, Scheme(3, seed=2), 0.2).job())
    for setup, (clean, result) in zip(setups, comparison.results.values(), strict=True):
        assert clean.scores == pytest.approx(cross_validate(setup.model, MOONS.X, MOONS.labels, 3, 2).scores)
        assert min(result.cost.training, result.cost.prediction) > 0
    content = comparison_frame(MOONS, setups, Scheme(3, seed=2), comparison, 0.2).panels[0].content
    assert content.count("<svg") == len(setups)
    assert "Newcomer" in content


@pytest.mark.parametrize(
    ("key", "size"),
    [
        ("bayes", "10 numbers"),  # for each of two classes: a prior, two means and two variances
        ("gaussian", "12 numbers"),  # and a covariance
        ("logistic", "3 weights"),
        ("network", "105 weights"),  # 8 × 3 + 8 × 9 + 9
        ("neighbours", "80 rows"),
    ],
)
def test_model_sizes(key, size):
    assert model_size(setup_of(key).model.fit(MOONS.X, MOONS.labels)) == size


def drawn(xy, labels):
    xy = np.array(xy, dtype=float)
    return study_of_points(Points(xy, np.array(labels), tuple("ABCDEFGHIJKL"), view=Box.around(xy)))


LINE = np.column_stack([np.arange(24), np.arange(24) % 5])
AWKWARD = {
    "three and three": drawn(LINE[:6], [0, 0, 0, 1, 1, 1]),
    "a class of one": drawn(LINE[:5], [1, 1, 1, 1, 3]),
    "twelve pairs": drawn(LINE * 1e-9, np.arange(24) // 2),
    "one spot": drawn(np.ones((8, 2)), np.arange(8) % 2),
    "tax": study_of_table(load_table("tax")),
}


@pytest.mark.parametrize("key", ALGORITHMS)
@pytest.mark.parametrize("study", AWKWARD.values(), ids=list(AWKWARD))
def test_tiny_and_awkward_data_never_shows_nan(study, key):
    setup, scheme = setup_of(key, study), Scheme(2)
    result, lesson = finished(hold_out(study, setup.model, scheme)), finished(fold_by_fold(study, setup.model, scheme))
    frames = [
        lesson.frame({"fold": 2}),
        metrics.matrix_frame(study, setup.model, result, resolve(metrics.matrix_controls(study), {})),
        roc.threshold_frame(study, result, resolve(roc.threshold_controls(study, result, {}), {})),
    ]
    shown = [panel.content for frame in frames for panel in frame.panels]
    with suppress(DataError):  # too few rows for a learning curve
        shown.append(learning_summary(finished(learning_curve(study, setup.model, scheme))))
    assert 0 <= result.validation.mean <= 1
    assert "nan" not in "".join(shown).lower()
