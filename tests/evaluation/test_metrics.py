import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import metrics

from iaa_core.errors import DataError
from iaa_core.evaluation.curves import Curves
from iaa_core.evaluation.metrics import Outcomes, confusion_matrix


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=30))
def test_counts_and_measures_agree_with_scikit_learn(pairs):
    truth, predicted = np.array(pairs).T
    matrix = confusion_matrix(truth, predicted, 4)
    assert (matrix == metrics.confusion_matrix(truth, predicted, labels=range(4))).all()
    expected = metrics.precision_recall_fscore_support(truth, predicted, labels=range(4), zero_division=np.nan)
    for label in range(4):
        ours = Outcomes.of_class(matrix, label)
        assert ours == Outcomes.of(truth == label, predicted == label)
        assert [ours.precision, ours.recall, ours.f1] == pytest.approx([m[label] for m in expected[:3]], nan_ok=True)
        assert ours.accuracy == pytest.approx(np.mean((truth == label) == (predicted == label)))


@given(st.lists(st.tuples(st.booleans(), st.integers(-4, 4)), min_size=2, max_size=40))
def test_curves_agree_with_scikit_learn_ties_included(pairs):
    positive, scores = np.array([p for p, _ in pairs]), np.array([s for _, s in pairs], dtype=float)
    assume(0 < positive.sum() < len(pairs))
    curves = Curves.of(positive, scores)
    fpr, tpr, thresholds = metrics.roc_curve(positive, scores, drop_intermediate=False)
    assert curves.false_positive_rate == pytest.approx(fpr)
    assert curves.recall == pytest.approx(tpr)
    assert curves.thresholds.tolist() == thresholds.tolist()
    assert curves.precision == pytest.approx(metrics.precision_recall_curve(positive, scores)[0][::-1])
    assert curves.auc == pytest.approx(metrics.roc_auc_score(positive, scores))
    assert curves.average_precision == pytest.approx(metrics.average_precision_score(positive, scores))


def test_infinite_scores_tie_with_each_other():
    curves = Curves.of(np.array([True, False, True, False]), np.array([-np.inf, -np.inf, 2.0, 1.0]))
    assert (curves.tp.tolist(), curves.fp.tolist()) == ([0, 1, 1, 2], [0, 0, 1, 2])


def test_a_curve_of_one_class_is_refused():
    with pytest.raises(DataError, match="both positive and negative"):
        Curves.of(np.array([True, True]), np.array([0.1, 0.2]))
