"""Decision trees and random forests.

Start reading at `node` (what a tree is made of), and then read `induction` (how it grows).
"""

from iaa_core.trees.decision_tree import DecisionTree
from iaa_core.trees.forest import RandomForest

__all__ = ["DecisionTree", "RandomForest"]
