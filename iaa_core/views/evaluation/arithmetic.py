"""Accuracy, precision, recall and F1, each with its numbers put in."""

from __future__ import annotations

import math
from collections.abc import Sequence

from iaa_core.arrays import Ints
from iaa_core.evaluation.metrics import Outcomes
from iaa_core.formatting import number
from iaa_core.views.markup import Html, formula, fraction, join, table


def worked_metrics(counts: Outcomes, measures: Sequence[str] = ("precision", "recall", "f1")) -> Html:
    """One line for each of the named measures: "accuracy", "precision", "recall" or "f1"."""
    tp, fp, fn, tn = counts.tp, counts.fp, counts.fn, counts.tn
    lines = {
        "accuracy": _line(
            "Accuracy", ("TP + TN", "all"), (f"{tp} + {tn}", tp + fp + fn + tn), counts.accuracy, "there are no rows"
        ),
        "precision": _line(
            "Precision", ("TP", "TP + FP"), (tp, f"{tp} + {fp}"), counts.precision, "nothing was predicted positive"
        ),
        "recall": _line("Recall", ("TP", "TP + FN"), (tp, f"{tp} + {fn}"), counts.recall, "no row is positive"),
        "f1": _f1(counts),
    }
    return join(*(lines[measure] for measure in measures))


def worked_accuracy(matrix: Ints) -> Html:
    """Accuracy over any number of classes: the confusion matrix's diagonal, as a share of the whole."""
    right, total = matrix.diagonal()[matrix.any(axis=1)].tolist(), int(matrix.sum())
    summed = " + ".join(map(str, right)) if len(right) <= 6 else sum(right)
    return _line("Accuracy", ("right", "all"), (summed, total), sum(right) / total, "")


def outcomes_table(counts: Outcomes, positive: object, negative: object) -> Html:
    """The two-by-two confusion matrix, with each cell named."""
    return table(
        ["", join("Predicted ", positive), join("Predicted ", negative)],
        [
            [join("True class ", positive), f"TP = {counts.tp}", f"FN = {counts.fn}"],
            [join("True class ", negative), f"FP = {counts.fp}", f"TN = {counts.tn}"],
        ],
    )


def _f1(counts: Outcomes) -> Html:
    if counts.tp == 0:  # precision and recall are 0 or undefined, so only the form in counts has a value
        numbers = "2 × 0", f"2 × 0 + {counts.fp} + {counts.fn}"
        return _line("F1", ("2 TP", "2 TP + FP + FN"), numbers, counts.f1, "nothing is or was predicted positive")
    p, r = number(counts.precision), number(counts.recall)
    return _line("F1", ("2 P R", "P + R"), (f"2 × {p} × {r}", f"{p} + {r}"), counts.f1, "")


def _line(name: str, symbols: tuple[str, str], numbers: tuple[object, object], value: float, if_undefined: str) -> Html:
    result = f" is undefined: {if_undefined}" if math.isnan(value) else Html(" = <b>{}</b>").format(number(value))
    return formula(name, " = ", fraction(*symbols), " = ", fraction(*numbers), result)
