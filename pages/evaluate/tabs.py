"""The page's tabs, in order. A new tab needs its own file and a place here."""

from pages.evaluate import compare, cross_validation, learning_curve, metrics, overfitting, roc

TABS = (cross_validation.TAB, metrics.TAB, roc.TAB, overfitting.TAB, learning_curve.TAB, compare.TAB)
