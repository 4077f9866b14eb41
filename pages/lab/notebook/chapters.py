"""The notebook: its opening, the chapters that read and prepare the data, and the order of all the chapters."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from iaa_core.counterparts import BINS
from iaa_core.data.encoding import MOST_INDICATORS
from pages.lab.notebook.cells import Cell, as_json, bracketed, code, literal, markdown, plain
from pages.lab.notebook.pictures import data_pictures, model_picture
from pages.lab.notebook.plan import Plan
from pages.lab.notebook.scoring import search, testing
from pages.lab.notebook.tables import reading, words
from pages.lab.notebook.translation import Translation

_RUNNING = (
    "**To run it,** keep `train.csv` and `test.csv` in the same folder as this notebook. In Google Colab, press the "
    "folder icon on the left, and upload the two files. Then run the cells in order.",
    "It needs scikit-learn 1.6, pandas 2.2 and matplotlib 3.10, or newer versions. Colab has them already.",
)
_ALIASES = {
    "warnings": "import warnings\n",
    "plt": "import matplotlib.pyplot as plt",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
}
_MODULES = {
    "compose": "ColumnTransformer TransformedTargetRegressor",
    "discriminant_analysis": "QuadraticDiscriminantAnalysis",
    "dummy": "DummyClassifier DummyRegressor",
    "ensemble": "AdaBoostClassifier RandomForestClassifier RandomForestRegressor",
    "exceptions": "ConvergenceWarning",
    "feature_extraction.text": "CountVectorizer",
    "impute": "SimpleImputer",
    "inspection": "permutation_importance",
    "linear_model": "Lasso LinearRegression LogisticRegression Perceptron Ridge",
    "metrics": "ConfusionMatrixDisplay PredictionErrorDisplay classification_report f1_score get_scorer "
    "mean_absolute_error r2_score recall_score roc_auc_score",
    "model_selection": "GridSearchCV GroupKFold KFold RandomizedSearchCV StratifiedKFold TimeSeriesSplit "
    "cross_val_score",
    "naive_bayes": "GaussianNB MultinomialNB",
    "neighbors": "KNeighborsClassifier KNeighborsRegressor",
    "neural_network": "MLPClassifier MLPRegressor",
    "pipeline": "Pipeline make_pipeline",
    "preprocessing": "KBinsDiscretizer OneHotEncoder StandardScaler",
    "svm": "LinearSVC SVC",
    "tree": "DecisionTreeClassifier DecisionTreeRegressor plot_tree",
}
_FIXED_EPOCHS = "As on the page, training stops after a fixed number of epochs."
_EXPECTED_WARNINGS = {
    "LogisticRegression": (
        "From version 1.10, scikit-learn prefers alpha = 1/C. Older versions know only C.",
        "\"'C' was deprecated\"",
    ),
    "Lasso": ("With a very small alpha, Lasso may stop a little before the optimum.", "category=ConvergenceWarning"),
    "MLPClassifier": (_FIXED_EPOCHS, "category=ConvergenceWarning"),
    "TransformedTargetRegressor": (_FIXED_EPOCHS, "category=ConvergenceWarning"),
}
"""For some estimators, why a warning is to be expected, and how to find it."""
_EXERCISES = (
    "## Try it yourself",
    "1. Take one column out of `columns` and out of the pipeline. Does the cross-validation score change?\n"
    "2. Put another estimator of scikit-learn in the `model` step. Does it score better on the same folds?\n"
    "3. Why should you not choose between those models by their test scores?",
)


def notebook(plan: Plan) -> str:
    """The text of the .ipynb file."""
    translation = Translation(plan)
    cells = [
        *_reading(translation),
        *data_pictures(translation),
        *_pipeline(translation),
        *search(translation),
        *testing(translation),
        *model_picture(translation),
        markdown(*_EXERCISES),
    ]
    opening = markdown(
        f"# {plain(plan.algorithm)} on {plain(plan.name)}",
        f"This notebook trains a model to predict “{plain(plan.target)}”, with pandas and scikit-learn.",
        f"{translation.sentence} The script `model.py` gives the page's own model.".lstrip(),
        *_RUNNING,
    )
    style = _plot_style(plan)
    return as_json([opening, code(*_imports([style, *cells]), "", style.source), *cells])


def _imports(cells: Sequence[Cell]) -> list[str]:
    source = "\n".join(cell.source for cell in cells if cell.kind == "code")
    used = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    lines = [line for alias, line in _ALIASES.items() if alias in used]
    for module, names in _MODULES.items():
        if needed := [name for name in names.split() if name in used]:
            line = f"from sklearn.{module} import {', '.join(needed)}"
            lines.append(line if len(line) <= 88 else bracketed(f"from sklearn.{module} import (", needed, ")"))
    return lines


def _plot_style(plan: Plan) -> Cell:
    shown = "".join([*plan.training.columns, *(text for values in words(plan).values() for text in values)])
    lines = ['plt.rcParams["figure.figsize"] = (7, 3.5)']
    if "$" in shown:
        lines.append('plt.rcParams["text.parse_math"] = False  # a $ in the data does not start a formula')
    if not all(" " <= character <= "~" or "¡" <= character <= "ӿ" for character in set(shown)):
        lines.append("# The font of the plots may lack some characters of the data. It draws a box for each.")
        lines.append('warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")')
    return code(*lines)


def _reading(translation: Translation) -> list[Cell]:
    plan = translation.plan
    sampling = [
        "# On all the rows, SVC would need minutes for each fit.",
        f"train = train.sample({translation.sample}, random_state=0).sort_index(ignore_index=True)",
    ]
    return [
        markdown(
            "## 1. Read the data",
            "The page has cleaned the table and split it in two. The model learns from the **training rows**. "
            "We keep the **test rows** until the end, to see how it does on rows that it has never seen.",
        ),
        code(*reading(plan), "train.head()"),
        markdown("`X` holds the columns that the model learns from, and `y` holds the column to predict."),
        code(
            literal(list(plan.columns), "columns = "),
            literal(plan.target, "target = "),
            "",
            *(sampling if translation.sample else []),
            "X_train, y_train = train[columns], train[target]",
            "X_test, y_test = test[columns], test[target]",
            'print(len(train), "training rows and", len(test), "test rows")',
        ),
    ]


def _pipeline(translation: Translation) -> list[Cell]:
    plan, training, takes = translation.plan, translation.training, translation.counterparts[0].takes
    lists, parts, about = [], [], []
    if training.numbers:
        transformer, words_of_step = _for_numbers(translation)
        lists.append(literal(training.numbers, "numbers = "))
        parts.append(bracketed("(", ['"numbers"', transformer, "numbers"], ")"))
        about += words_of_step
    if training.categories:
        limit = f", max_categories={MOST_INDICATORS}" * (max(training.values) >= MOST_INDICATORS)
        lists.append(literal(training.categories, "categories = "))
        parts.append(f'("categories", OneHotEncoder(handle_unknown="ignore"{limit}), categories)')
        about.append("`OneHotEncoder` makes a column of 0 and 1 for each category.")
    if training.texts:
        parts += [f'("words{i or ""}", CountVectorizer(), {literal(name)})' for i, name in enumerate(training.texts)]
        about.append("`CountVectorizer` makes a column for each word, and counts the word in each text.")
    dense = "" if takes == "counts" or not training.categories else ", sparse_threshold=0"
    steps = ['("prepare", prepare)']
    if any(each.standardise for each in translation.counterparts):
        steps.append('("scale", StandardScaler())')
        about.append("`StandardScaler` gives each column a mean of 0 and a standard deviation of 1.")
    steps.append(literal(translation.estimator, '("model", ') + ")")
    about.append(f"`{translation.estimator.name}` is the model. It starts with the settings that you tested.")
    if plan.balance == "weights" and not translation.resampling:
        about.append('`class_weight="balanced"` gives more weight to the rows of a rare class.')
    expected = [_EXPECTED_WARNINGS[name] for name in sorted(translation.estimators & set(_EXPECTED_WARNINGS))]
    if takes == "counts" and training.numbers:
        expected.append(("A column that has only one value in a fold gets one interval.", '"Feature .* is constant"'))
    return [
        markdown(
            "## 3. Build a pipeline",
            "A `Pipeline` prepares the columns, and then gives them to the model. Every step learns only from the "
            "rows that we give to `fit`. So nothing about the test rows can leak into the model.",
            "\n".join(f"- {sentence}" for sentence in about),
        ),
        code(
            *lists,
            "",
            bracketed("prepare = ColumnTransformer([", parts, f"]{dense})"),
            bracketed("pipeline = Pipeline([", steps, "])"),
            *(f'\n# {why}\nwarnings.filterwarnings("ignore", {which})' for why, which in expected),
        ),
    ]


def _for_numbers(translation: Translation) -> tuple[str, list[str]]:
    """The transformer of the numeric columns, and what it does."""
    plan, numbers, takes = translation.plan, translation.training.numbers, translation.counterparts[0].takes
    steps = {}
    if takes != "gaps" and any(table[numbers].isna().to_numpy().any() for table in (plan.training, plan.test)):
        steps["SimpleImputer(keep_empty_features=True)"] = (
            "`SimpleImputer` fills a missing number with its column's mean."
        )
    if takes == "counts":
        about = f"`KBinsDiscretizer` cuts each column of numbers into {BINS} intervals, which the model can count."
        steps[f'KBinsDiscretizer({BINS}, strategy="uniform")'] = about
    transformer = (
        bracketed("make_pipeline(", list(steps), ")") if len(steps) > 1 else next(iter(steps), '"passthrough"')
    )
    return transformer, list(steps.values())
