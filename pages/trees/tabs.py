"""The page's tabs, in order. A new tab needs its own file and a place here."""

from pages.lessons.tab import TabGroup
from pages.trees import classify, grow, impurity, prune
from pages.trees.limits import diagonal, extrapolation, identifier, instability, noise, parity, unbalanced

_LIMITS = {
    "identifier": identifier.TAB,
    "parity": parity.TAB,
    "diagonal": diagonal.TAB,
    "instability": instability.TAB,
    "unbalanced": unbalanced.TAB,
    "noise": noise.TAB,
    "regression": extrapolation.TAB,
}
TABS = (impurity.TAB, grow.TAB, classify.TAB, prune.TAB, TabGroup("Limits", "trees.limits.example", _LIMITS))
