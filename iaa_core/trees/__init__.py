"""Decision trees and random forests. Start reading at `impurity`, then `growing`."""

from iaa_core.trees.decision_tree import DecisionTree
from iaa_core.trees.forest import RandomForest

__all__ = ["DecisionTree", "RandomForest"]
