"""Evaluate: judging models on rows that they have not seen."""

from pages.shell import page
from pages.shell.evaluate import fitting, held_out

page.lesson(
    "Evaluate",
    {
        "Cross-validation": held_out.cross_validation,
        "Metrics": held_out.metrics,
        "ROC and threshold": held_out.curves,
        "Under- and overfitting": fitting.overfitting,
        "Learning curve": fitting.learning,
        "Compare": fitting.comparison,
    },
)
