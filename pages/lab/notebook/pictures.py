"""The chapters that draw the data and the fitted model."""

from __future__ import annotations

from pages.lab.notebook.cells import Cell, code, literal, markdown
from pages.lab.notebook.translation import Translation

_MOST_SHOWN = 2  # columns of numbers, and as many of categories
_MOST_PERMUTED = 500  # test rows
_OF_CLASSES = (
    'y_train.value_counts().plot.barh(xlabel="Training rows")',
    "train.pivot(columns=target, values=name).plot.hist(bins=20, alpha=0.5, xlabel=name)",
    'pd.crosstab(train[name], y_train).head(15).plot.barh(stacked=True, xlabel="Training rows")',
)
_OF_A_NUMBER = (
    "y_train.plot.hist(bins=20, xlabel=target)",
    "train.plot.scatter(name, target, alpha=0.5)",
    'y_train.groupby(train[name]).mean().head(15).plot.barh(xlabel="Mean of " + target)',
)
"""The plots of the target, of a column of numbers, and of a column of categories."""

_NAMES = 'names = [name.split("__", 1)[1] for name in model["prepare"].get_feature_names_out()]'
_TREE = """
plt.figure(figsize=(14, 6))
plot_tree(model["model"], max_depth=2, feature_names=names,{classes} filled=True, fontsize=9)
"""
_IMPORTANCES = """
importances = pd.Series(model["model"].feature_importances_, names)
importances.sort_values().tail(12).plot.barh(xlabel="Importance")
"""
_WEIGHTS = """
weights = {weights}
largest = weights.abs().max(axis=1).sort_values().tail(12).index
weights.loc[largest].plot.barh(xlabel="Weight", {options})
"""
_BELLS = """
bayes = model["model"]
for j, name in enumerate(names[:3]):
    plt.figure()
    for label, mean, variance in zip(bayes.classes_, bayes.theta_[:, j], bayes.var_[:, j]):
        x = mean + np.sqrt(variance) * np.linspace(-4, 4, 200)
        density = np.exp(-((x - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)
        plt.plot(x, density, label=label)
    plt.xlabel(name)
    plt.legend()
"""
_COUNTS = """
bayes = model["model"]
logs = pd.DataFrame(bayes.feature_log_prob_.T, names, bayes.classes_)
for label in bayes.classes_[:3]:
    plt.figure()
    lead = logs[label] - logs.drop(columns=label).max(axis=1)
    lead.sort_values().tail(12).plot.barh(title=label, xlabel="Logarithm of the ratio")
"""
_LOSS = """
plt.plot({network}.loss_curve_)
plt.xlabel("Epoch")
plt.ylabel("Training loss")
"""
_PERMUTATION = """
rows = X_test.index{rows}
falls = permutation_importance(model, X_test.loc[rows], y_test[rows], random_state=0)
importances = pd.Series(falls.importances_mean, columns)
importances.sort_values().tail(12).plot.barh(xlabel="Fall in {measure}")
"""


def data_pictures(translation: Translation) -> list[Cell]:
    plan, training = translation.plan, translation.training
    of_target, *of_columns = _OF_CLASSES if plan.classes else _OF_A_NUMBER
    question = "Is one class much more common than another?" if plan.classes else "Which values are usual?"
    cells = [
        markdown("## 2. Look at the data", f"We look only at the training rows, and first at `y`. {question}"),
        code(of_target, "plt.show()"),
    ]
    loops = []
    for names, plot in zip((training.numbers, training.categories), of_columns, strict=True):
        if shown := [name for name in names if training.X[name].nunique() > 1][:_MOST_SHOWN]:
            loops += [literal(shown, "for name in ") + ":", f"    {plot}", "    plt.show()"]
    if loops:
        cells += [markdown("Which columns help to predict `y`? Change the names to see other columns."), code(*loops)]
    return cells


def model_picture(translation: Translation) -> list[Cell]:
    about, source = _picture(translation)
    names = [_NAMES] if "names" in source else []
    return [markdown("## 6. Look inside the model", about), code(*names, source.strip(), "plt.show()")]


def _picture(translation: Translation) -> tuple[str, str]:
    """Words and code that suit every estimator that may win the search."""
    plan, kinds = translation.plan, translation.estimators
    if kinds <= {"DecisionTreeClassifier", "DecisionTreeRegressor"}:
        return (
            "These are the first levels of the tree. A row goes left if the test in a box is true. A category's column "
            "is 1 for the rows that have the category, so those rows take the other branch."
            if translation.training.categories
            else "These are the first levels of the tree. A row goes left if the test in a box is true.",
            _TREE.format(classes="\n          class_names=list(model.classes_)," * bool(plan.classes)),
        )
    if kinds <= {"RandomForestClassifier", "RandomForestRegressor", "AdaBoostClassifier"}:
        return "The **importance** of a column is its share of all the gain of the trees' splits.", _IMPORTANCES
    is_linear_svc = kinds == {"SVC"} and len(translation.training.fewest) == 2
    is_linear_svc &= all(each.estimator.parameters.get("kernel") == "linear" for each in translation.counterparts)
    if is_linear_svc or kinds <= {
        "LogisticRegression",
        "LinearSVC",
        "Perceptron",
        "LinearRegression",
        "Ridge",
        "Lasso",
    }:
        return _weights(translation)
    if kinds == {"GaussianNB"}:
        return "The model has a bell curve for each class on each column. These are the first columns.", _BELLS
    if kinds == {"MultinomialNB"}:
        return (
            "These are the strongest signs of each class. A bar compares the probability of a word or value in this "
            "class with its probability in the next most likely class.",
            _COUNTS,
        )
    if kinds <= {"MLPClassifier", "TransformedTargetRegressor"}:
        return (
            "The **loss** measures the network's errors on the training rows. It should fall as the network learns.",
            _LOSS.format(network='model["model"]' + ".regressor_" * (not plan.classes)),
        )
    rows = f"[:{_MOST_PERMUTED}]  # more rows would take long" * (len(plan.test) > _MOST_PERMUTED)
    return (
        "To see which columns the model uses, we shuffle one column of the test rows at a time. The more the score "
        "falls, the more the model needs that column.",
        _PERMUTATION.format(rows=rows, measure="accuracy" if plan.classes else "R²"),
    )


def _weights(translation: Translation) -> tuple[str, str]:
    n_classes = len(translation.training.fewest)
    weights, options = 'pd.DataFrame(model["model"].coef_.T, names)', "legend=False"
    meaning = "A positive weight raises the prediction when its column grows."
    if n_classes == 2:
        options += ", title=model.classes_[1]"
        meaning = "A positive weight favours the class in the title when its column grows."
    elif n_classes > 2:
        weights, options = 'pd.DataFrame(model["model"].coef_.T, names, model.classes_)', "figsize=(7, 6)"
        meaning = "Each class has its own weights. A positive weight favours its class when its column grows."
    return f"These are the largest weights. {meaning}", _WEIGHTS.format(weights=weights, options=options)
