import re

import numpy as np

from iaa_core.evaluation.folds import Folds
from iaa_core.evaluation.metrics import Outcomes
from iaa_core.evaluation.results import CrossValidation
from iaa_core.views.evaluation.arithmetic import worked_accuracy, worked_metrics
from iaa_core.views.evaluation.confusion import class_measures
from iaa_core.views.evaluation.folds import worked_mean
from iaa_core.views.evaluation.scores import scores_panel


def text(html):
    return " ".join(re.sub("<[^>]*>", " ", str(html)).split())


def test_the_scores_panel_shows_every_fold_and_their_mean():
    folds = Folds([np.arange(0, 4), np.arange(4, 8)])
    validation = CrossValidation.of(np.zeros(8), np.array([0, 0, 0, 0, 0, 0, 1, 1]), folds)
    shown = text(scores_panel(0.875, validation).content)
    assert shown == "Training 87.5% 2-fold cross-validation 75.0% ± 35.4 100% 50%"
    assert text(scores_panel(1.0, None, "Fold 2 <failed>.").content).endswith("– Fold 2 &lt;failed&gt;.")


def test_the_mean_is_worked_out_only_from_the_second_fold():
    folds = Folds([np.arange(0, 2), np.arange(2, 4), np.arange(4, 6)])
    validation = CrossValidation.of(np.zeros(6), np.array([0, 1, 0, 0, 0, 0]), folds)
    assert text(worked_mean(validation, 1)) == "Fold 1 scores 50.0% . The mean needs 2 more folds."
    assert text(worked_mean(validation, 2)) == "Mean so far = 50% + 100% / 2 = 75.0%"


def test_the_arithmetic_has_its_numbers_put_in():
    shown = text(worked_metrics(Outcomes(tp=6, fp=2, fn=4, tn=8), ("accuracy", "precision", "recall", "f1")))
    for line in ["6 + 8 / 20 = 0.7", "6 / 6 + 2 = 0.75", "6 / 6 + 4 = 0.6", "2 × 0.75 × 0.6 / 0.75 + 0.6 = 0.667"]:
        assert line in shown


def test_zero_over_zero_is_explained():
    shown = text(worked_metrics(Outcomes(tp=0, fp=0, fn=3, tn=7), ("precision", "f1")))
    assert "0 / 0 + 0 is undefined: nothing was predicted positive" in shown
    assert shown.endswith("2 × 0 / 2 × 0 + 0 + 3 = 0")


def test_several_classes_leave_out_one_that_has_no_rows():
    matrix = np.array([[3, 0, 1, 0], [0, 0, 0, 0], [1, 0, 3, 0], [2, 0, 0, 0]])
    assert text(worked_accuracy(matrix)).endswith("3 + 3 + 0 / 10 = 0.6")
    assert text(class_measures(matrix, "ABCD", 2)).endswith("D – 0 0 Macro average 0.625 0.5 0.45")
