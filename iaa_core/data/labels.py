"""Checking labels: whether those of training rows look like classes, and whether those of new rows are the same."""

from __future__ import annotations

import math
import warnings

import numpy as np

from iaa_core.arrays import Ints, Labels, Targets
from iaa_core.data.matching import loose_meaning, numbers_against_words, positions, twins
from iaa_core.data.phrases import listed
from iaa_core.data.schema import encode_labels
from iaa_core.errors import DataError

_MANY_CLASSES = 20


def check_finite(classes: Labels) -> None:
    """Refuse labels that are all infinite, as a division by zero leaves them. Beside others, ∞ is a class."""
    if len(classes) and all(isinstance(label, float) and math.isinf(label) for label in classes.tolist()):
        raise DataError("Every label in y is infinite. If those are meant to be classes, give the labels as text.")


def label_notes(classes: Labels, n_rows: int) -> list[str]:
    """A note if the labels look like measurements or names, or if two of them look like one class."""
    many, mostly_different = len(classes) > _MANY_CLASSES, len(classes) > max(n_rows / 2, 2)
    if (many or mostly_different) and any(isinstance(label, float) and label % 1 for label in classes.tolist()):
        return [
            "The labels look like measurements, but each different number is treated as a class of its own. "
            "To predict a quantity, first cut it into a few ranges."
        ]
    if many and mostly_different:
        return ["There are almost as many classes as rows. Check that y holds classes, not measurements or names."]
    if classes.dtype.kind in "OUS" and (alike := twins(classes)):
        return [
            f"The labels {listed(alike)} differ only in how they are written, but are treated as different classes."
        ]
    return []


def match_labels(y: Targets, classes: Labels) -> Ints:
    """Each label's position among the `classes` of the training rows, or −1 for a class that they did not have."""
    given, codes = encode_labels(y)
    if given.tolist() == classes.tolist():
        return codes
    found = positions(given, classes)
    shared = (found >= 0) & (np.bincount(found + 1)[found + 1] > 1)
    for i in np.flatnonzero(shared):  # if y has both "a" and "A", it tells them apart, so one of them is new
        if given[i] != classes[found[i]]:
            found[i] = -1
    if (found < 0).any():
        _check_new_classes(given, given[found < 0], classes)
    return found[codes]


def _check_new_classes(given: Labels, new: Labels, classes: Labels) -> None:
    """A new class is no mistake: a rare one may have had no training row. Other names for the old classes are."""
    mismatch = f"The model was trained on the classes {listed(classes)}, but y has {listed(new)}."
    other_kind = numbers_against_words(given, classes) or numbers_against_words(classes, given)
    if other_kind and len(given) > 1:
        raise DataError(f"{mismatch} Write the labels in the same way as for training.")
    as_many = 1 < len(given) == len(classes)
    spelt_alike = bool(set(map(loose_meaning, new)) & set(map(loose_meaning, classes)))
    if other_kind or as_many or spelt_alike:
        advice = "If they are the same classes, write the labels in the same way as for training."
        warnings.warn(f"{mismatch} Those rows count as wrong. {advice}", stacklevel=4)
