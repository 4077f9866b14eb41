"""The class that Metrics and ROC count as positive."""

from __future__ import annotations

import numpy as np

from iaa_core.controls import Choice
from pages.evaluate.study import Study

TIE_RULE = "If classes tie, the row goes to the one that is first in the Positive class list."


def positive_choice(study: Study) -> Choice:
    """It starts on the rarest class, which is usually the one worth finding."""
    counts = np.bincount(study.labels)
    rarest = min(reversed(study.present), key=lambda label: counts[label])
    options = {str(label): study.classes[label] for label in study.present}
    return Choice("positive", "Positive class", str(rarest), options, help="Every other class counts as negative.")
