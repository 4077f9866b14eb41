"""Decision trees, random forests and boosting.

Start reading at `node` (what a tree is made of), and then read `induction` (how it grows).
"""

from iaa_core.trees.boosting import AdaBoost
from iaa_core.trees.decision_tree import DecisionTree
from iaa_core.trees.forest import RandomForest
from iaa_core.trees.regression import RegressionForest, RegressionTree

__all__ = ["AdaBoost", "DecisionTree", "RandomForest", "RegressionForest", "RegressionTree"]
