"""The cell of imports, which follows from the names that the other cells use."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from iaa_core.counterparts.cells import Cell, bracketed, code

_SCIKIT_LEARN = {
    "base": "BaseEstimator ClassifierMixin TransformerMixin clone",
    "compose": "TransformedTargetRegressor make_column_selector make_column_transformer",
    "dummy": "DummyClassifier DummyRegressor",
    "ensemble": "AdaBoostClassifier RandomForestClassifier RandomForestRegressor",
    "feature_extraction.text": "CountVectorizer",
    "impute": "SimpleImputer",
    "linear_model": "Lasso LinearRegression LogisticRegression Perceptron Ridge",
    "metrics": "PredictionErrorDisplay accuracy_score classification_report confusion_matrix mean_absolute_error "
    "r2_score roc_auc_score root_mean_squared_error",
    "model_selection": "GridSearchCV KFold PredefinedSplit cross_val_score",
    "multiclass": "OneVsOneClassifier",
    "naive_bayes": "CategoricalNB GaussianNB MultinomialNB",
    "neighbors": "KNeighborsClassifier KNeighborsRegressor",
    "neural_network": "MLPClassifier MLPRegressor",
    "pipeline": "Pipeline",
    "preprocessing": "OneHotEncoder StandardScaler",
    "svm": "SVC LinearSVC",
    "tree": "DecisionTreeClassifier DecisionTreeRegressor",
    "exceptions": "ConvergenceWarning",
}
_OTHERS = {name: f"import {name}" for name in ("csv", "re", "unicodedata", "warnings")} | {"np": "import numpy as np"}


def imports(cells: Iterable[Cell]) -> Cell:
    trees = (ast.parse(cell.source) for cell in cells if cell.kind == "code" and not cell.folded)
    used = {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}
    lines = [*(line for name, line in _OTHERS.items() if name in used), "import pandas as pd"]
    for module, offered in sorted(_SCIKIT_LEARN.items()):
        if names := [name for name in offered.split() if name in used]:
            line = f"from sklearn.{module} import "
            lines.append(line + ", ".join(names) if len(names) < 4 else bracketed(f"{line}(", names, ")", packed=True))
    return code(*lines)
