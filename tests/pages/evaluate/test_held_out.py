import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression as TheirLogistic
from sklearn.model_selection import LeaveOneOut, cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from iaa_core import read_dataset
from iaa_core.cache import CACHE
from iaa_core.catalog import ALGORITHMS
from iaa_core.controls import resolve
from iaa_core.data.builtin import load_table
from iaa_core.data.dataset import Dataset
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from iaa_core.errors import DataError
from iaa_core.evaluation.curves import Curves, called_positive
from iaa_core.jobs import finished
from iaa_core.linear import SVM, LogisticRegression
from iaa_core.neighbours import NearestNeighbours
from iaa_core.trees import DecisionTree, RandomForest
from pages.evaluate import roc
from pages.evaluate.cross_validation import fold_by_fold
from pages.evaluate.held_out import Scheme, folds_of, hold_out, mislabelled
from pages.evaluate.metrics import matrix_controls, matrix_frame
from pages.evaluate.scoring import Scoring
from pages.evaluate.study import study_of_points, study_of_table
from tests.pages.playground.frames import model_frame

MOONS = study_of_points(generate("moons", 60, 0.7))
WINE = study_of_table(load_table("wine"))


def splits(study, scheme):
    folds = folds_of(study, scheme)
    return [(folds.training(i), rows) for i, rows in enumerate(folds.held_out)]


def text(frame, name):
    return " ".join(re.sub("<[^>]*>", " ", str(next(p for p in frame.panels if p.name == name).content)).split())


def test_held_out_probabilities_and_curves_agree_with_scikit_learn():
    ours = finished(hold_out(WINE, LogisticRegression(l2=300, standardise=True), Scheme()))
    pipeline = make_pipeline(StandardScaler(), TheirLogistic(C=1 / 300, tol=1e-10))
    theirs = cross_val_predict(pipeline, WINE.X, WINE.labels, cv=splits(WINE, Scheme()), method="predict_proba")
    assert ours.confidence == pytest.approx(theirs, abs=1e-5)
    positive = WINE.labels == 1
    curves = Curves.of(positive, ours.confidence[:, 1])
    assert curves.auc == pytest.approx(metrics.roc_auc_score(positive, theirs[:, 1]))
    frame = roc.threshold_frame(WINE, ours, {"positive": "1", "probability": 0.4})
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(positive, theirs[:, 1] >= 0.4, average="binary")
    shown = re.findall(r"= ([\d.]+) (?=Recall|F1|$)", text(frame, "arithmetic") + " ")
    assert list(map(float, shown)) == pytest.approx([precision, recall, f1], abs=5e-4)


def test_a_model_without_probabilities_is_ranked_by_its_lead():
    ours = finished(hold_out(MOONS, SVM(), Scheme()))
    cv = splits(MOONS, Scheme())
    theirs = cross_val_predict(SVC(kernel="linear", tol=1e-8), MOONS.X, MOONS.labels, cv=cv, method="decision_function")
    positive = MOONS.labels == 1
    assert Curves.of(positive, ours.confidence[:, 1]).auc == pytest.approx(metrics.roc_auc_score(positive, theirs))
    assert ((ours.confidence[:, 1] > 0) == (ours.validation.predictions == 1)).all()
    slider = roc.threshold_controls(MOONS, ours, {})[1]
    assert slider.allows(slider.default)
    assert slider.stops[-1] > np.median(np.abs(ours.confidence))


def counts_on_both_tabs(study, model, positive):
    """TP, FN, FP and TN on the Metrics tab, and on the threshold tab as it opens."""
    result, chosen = finished(hold_out(study, model, Scheme())), {"positive": str(positive)}
    matrix = matrix_frame(study, model, result, resolve(matrix_controls(study), chosen))
    moved = roc.threshold_frame(study, result, resolve(roc.threshold_controls(study, result, chosen), chosen))
    on_metrics = {role: count for count, role in re.findall(r"(\d+) ([TF][PN])", text(matrix, "matrix"))}
    return on_metrics, dict(re.findall(r"([TF][PN]) = (\d+)", text(moved, "matrix")))


@pytest.mark.parametrize("positive", [0, 1])
def test_both_tabs_count_the_raisins_alike(samples, positive):
    study = study_of_table(read_dataset(samples / "Raisin_Dataset.xlsx"))
    model = ALGORITHMS["tree"].build({})
    assert (finished(hold_out(study, model, Scheme())).confidence == 0.5).any()
    on_metrics, on_threshold = counts_on_both_tabs(study, model, positive)
    assert on_metrics == on_threshold
    assert sum(map(int, on_metrics.values())) == 900


@pytest.mark.parametrize("positive", [0, 1])
@pytest.mark.parametrize("key", ALGORITHMS)
def test_both_tabs_settle_a_tie_alike_for_every_model(key, positive):
    """The rows say nothing about the class, so most models tie on every one."""
    study = study_of_table(Dataset(pd.DataFrame({"x": np.zeros(20)}), pd.Series(["a", "b"] * 10)))
    on_metrics, on_threshold = counts_on_both_tabs(study, ALGORITHMS[key].build({}), positive)
    assert on_metrics == on_threshold
    assert sum(map(int, on_metrics.values())) == 20


def test_a_score_on_any_other_threshold_is_positive():
    scores, predicted = np.array([0, 0.7 - 0.4, 0.5, 0.5, 1]), np.array([False, False, False, True, True])
    called = [called_positive(scores, threshold, 0.5, predicted).tolist() for threshold in (0, 0.3, 0.5, 1)]
    assert called == [[1, 1, 1, 1, 1], [0, 1, 1, 1, 1], [0, 0, 0, 1, 1], [0, 0, 0, 0, 1]]


def test_the_threshold_tab_says_when_it_differs_from_metrics():
    for study, expected in ((WINE, 1), (MOONS, 0)):
        result = finished(hold_out(study, NearestNeighbours(), Scheme()))
        notes = roc.threshold_frame(study, result, {"positive": "1", "probability": 0.5}).notes
        assert sum("more than two classes" in note for note in notes) == expected


def test_the_page_and_the_playground_score_alike():
    ours = finished(hold_out(MOONS, DecisionTree(max_depth=3), Scheme())).validation
    assert f"{ours.mean:.1%} ± {100 * ours.sd:.1f}" in text(model_frame(MOONS.points, "tree", {}), "scores")


def test_choosing_a_cell_rings_its_points():
    model = NearestNeighbours()
    called = cross_val_predict(KNeighborsClassifier(), MOONS.X, MOONS.labels, cv=splits(MOONS, Scheme()))
    result = finished(hold_out(MOONS, model, Scheme()))
    for truth, answer in np.ndindex(2, 2):
        frame = matrix_frame(MOONS, model, result, {"positive": "1", "cell": f"{truth}-{answer}"})
        assert frame.marks[1].xy.tolist() == MOONS.X[(MOONS.labels == truth) & (called == answer)].tolist()
    tn, fp, fn, tp = metrics.confusion_matrix(MOONS.labels, called).ravel()
    assert re.findall(r"(\d+) ([TF][PN])", text(frame, "matrix")) == [
        (str(count), role) for count, role in [(tn, "TN"), (fp, "FP"), (fn, "FN"), (tp, "TP")]
    ]


def test_a_table_lists_the_rows_of_a_cell_as_literal_text():
    X = pd.DataFrame({"<i>": pd.Categorical(["<u>"] * 7 + ["R&D"] * 3)})
    study = study_of_table(Dataset(X, pd.Series(["<b>"] * 6 + ["<=50K"] * 4)))
    result = finished(hold_out(study, DecisionTree(), Scheme(2)))
    frame = matrix_frame(study, DecisionTree(), result, resolve(matrix_controls(study), {}))
    assert re.match(
        r"Row True class Predicted &lt;i&gt; 7 . *\S* &lt;=50K \S+ &lt;b&gt; ✗ &lt;u&gt;$", text(frame, "rows")
    )
    assert "always ▲︎ &lt;b&gt; 60.0%" in text(frame, "matrix")


def test_each_fold_shows_its_own_points_and_mistakes():
    lesson = finished(fold_by_fold(MOONS, NearestNeighbours(), Scheme(4, seed=13)))
    for fold, (training, held_out) in enumerate(splits(MOONS, Scheme(4, seed=13)), 1):
        frame = lesson.frame({"fold": fold})
        called = KNeighborsClassifier().fit(MOONS.X[training], MOONS.labels[training]).predict(MOONS.X[held_out])
        assert frame.marks[1].xy.tolist() == MOONS.X[held_out].tolist()
        assert frame.wrong.tolist() == MOONS.X[held_out[called != MOONS.labels[held_out]]].tolist()
        assert text(frame, "scores").count("?/15") == 4 - fold
    assert lesson.single[lesson.current] == lesson.validation.scores[0]
    assert lesson.averaged[lesson.current] == lesson.validation.mean
    assert lesson.single.std() > 2 * lesson.averaged.std()


def test_leaving_one_out_does_not_depend_on_the_shuffle():
    lesson = finished(fold_by_fold(MOONS, NearestNeighbours(), Scheme(), leave_one_out=True))
    expected = cross_val_score(KNeighborsClassifier(), MOONS.X, MOONS.labels, cv=LeaveOneOut()).mean()
    assert lesson.averaged == pytest.approx([expected] * 10)
    assert text(lesson.frame({"fold": None}), "scores").count("✗") == round(60 * (1 - expected))


def test_paused_work_takes_up_where_it_stopped():
    fits = []

    class Counted(NearestNeighbours):
        def fit(self, X, y):
            fits.append(len(y))
            return super().fit(X, y)

    CACHE.clear()
    scheme = Scheme(60, stratified=False)
    next(hold_out(MOONS, Counted(), scheme))
    assert len(fits) == 10
    shares = list(hold_out(MOONS, Counted(), scheme))
    assert len(fits) == 60
    assert shares == pytest.approx(np.arange(1, 7) / 6)


def test_wrong_labels_are_for_training_only():
    labels = np.repeat([0, 2, 5], 40)
    noisy = mislabelled(labels, 0.25, seed=0)
    assert ((noisy != labels).sum(), set(noisy)) == (30, {0, 2, 5})
    ours = finished(Scoring(MOONS, Scheme(), MOONS.measure, noise=0.3).validate(NearestNeighbours(1)))
    taught = mislabelled(MOONS.labels, 0.3, seed=0)
    called = cross_val_predict(KNeighborsClassifier(1), MOONS.X, taught, cv=splits(MOONS, Scheme()))
    assert ours.mean == pytest.approx(np.mean(called == MOONS.labels))


def test_large_tables_are_sampled_and_say_so():
    rng = np.random.default_rng(0)
    study = study_of_table(Dataset(pd.DataFrame(rng.normal(size=(4000, 60))), pd.Series(np.arange(4000) % 20)))
    assert (len(study), len(study.columns)) == (3000, 60)
    smaller = study.within_budget(NearestNeighbours(), RandomForest(100))
    assert 100 <= len(smaller) < 1000
    assert smaller.notes == (f"To stay quick, this uses a stratified sample of {len(smaller)} rows.",)
    assert (smaller.labels == smaller.rows % 20).all()
    heavy = RandomForest(100, max_features="all")
    with pytest.raises(DataError, match="fewer trees"):
        finished(hold_out(study.within_budget(heavy), heavy, Scheme()))


def test_data_with_nothing_to_tell_apart_is_refused():
    with pytest.raises(DataError, match="at least two classes"):
        study_of_points(Points.empty())
    with pytest.raises(DataError, match="“price” has 40"):
        study_of_table(Dataset(pd.DataFrame({"x": np.arange(40.0)}), pd.Series(np.arange(40), name="price")))
