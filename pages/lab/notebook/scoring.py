"""The chapters that score the model: the search by cross-validation, and then the test."""

from __future__ import annotations

from iaa_core.formatting import digits, number
from pages.lab.notebook.cells import Cell, code, literal, markdown, plain
from pages.lab.notebook.plan import Plan
from pages.lab.notebook.translation import Translation, fold_count, grids

_LONG = 2_000  # rows; on more, the search tries only some of its settings
_MOST_SETTINGS, _MOST_SLOW_SETTINGS = 20, 6
_WITHOUT_PROBABILITIES = {"SVC", "LinearSVC", "Perceptron"}
_MEANINGS = {
    "accuracy": "The score is the **accuracy**: the share of the rows that get the right class.",
    "recall": "The score is the **recall** of “{}”: the share of its rows that the model finds.",
    "f1": "The score is the **F1** of “{}”. It is high only if the model finds most rows of this class, and gives this "
    "class to few other rows.",
    "roc_auc": "The score is the **ROC area** of “{}”: the chance that the model ranks a row of this class above a row "
    "of another class.",
    "rmse": "The error is the **RMSE**: the square root of the mean squared error. scikit-learn always looks for the "
    "highest score, so its score is −RMSE.",
}
_BALANCING = '''
def balanced(rows):
    """Rows in which every class is as large as the {extreme} class."""
    classes = y_train.iloc[rows].sample(frac=1, random_state=0)  # shuffled
    size = classes.value_counts().{size}()
    parts = [np.resize(part.index, size) for _, part in classes.groupby(classes)]
    return np.concatenate(parts)
'''
_BALANCED_FOLDS = "\n\nfolds = [(balanced(learn), check) for learn, check in folds]"
_NO_FOLDS = "The page could not make folds of these rows that have a score, so we go straight to the test."
_CURVE = """
plt.errorbar(results["setting"], results["mean"], results["sd"], marker="o", capsize=3)
plt.xticks(rotation=45)
plt.xlabel({parameter})
plt.ylabel("Cross-validation {measure}")
plt.show()
"""
_BEST_TEN = """
best = results.sort_values("rank_test_score").head(10)[::-1]
plt.errorbar(best["mean"], best["setting"], xerr=best["sd"], fmt="o", capsize=3)
plt.xlabel("Cross-validation {measure}")
plt.show()
"""
_CONFUSION = """
predicted = model.predict(X_test)
ConfusionMatrixDisplay.from_predictions(y_test, predicted, cmap="Blues"{options})
{size}plt.show()
print(classification_report(y_test, predicted, zero_division=0))
"""
_RESIDUALS = """
predicted = model.predict(X_test)
PredictionErrorDisplay.from_predictions(y_test, predicted, random_state=0)
plt.show()
print(f"Mean absolute error: {mean_absolute_error(y_test, predicted):.4g}")
print(f"R²: {r2_score(y_test, predicted):.3f}")
"""


def search(translation: Translation) -> list[Cell]:
    plan = translation.plan
    cells = [markdown("## 4. Cross-validate", _about_folds(plan) if plan.folds else _NO_FOLDS)]
    cells += [code(*_folds(translation))] if plan.folds else []
    if translation.resampling:
        cells += _resampling(translation.resampling, has_folds=bool(plan.folds))
    cells += [markdown(_MEANINGS[plan.measure].format(plain(plan.positive))), code(*_scorer(translation))]
    if not plan.folds:
        return cells
    if translation.settings:
        return [*cells, *_grid_search(translation)]
    scores = f"scores = {_sign(plan)}cross_val_score(pipeline, X_train, y_train, cv=folds, scoring=score)"
    return [
        *cells,
        markdown("There are no settings to choose between here, so we score the pipeline as it is."),
        code(
            scores,
            f'print("{_capital(plan.measure_name)} of each fold:", scores.round(3))',
            'print(f"Mean: {scores.mean():.4g}")',
        ),
    ]


def testing(translation: Translation) -> list[Cell]:
    plan, sign = translation.plan, _sign(translation.plan)
    if translation.resampling:
        chosen = "pipeline.set_params(**search.best_params_)" if translation.settings else "pipeline"
        fit = ["rows = balanced(y_train.index)", f"model = {chosen}.fit(X_train.iloc[rows], y_train.iloc[rows])"]
    else:
        fit = ["model = search.best_estimator_" if translation.settings else "model = pipeline.fit(X_train, y_train)"]
    dummy, answer = ("DummyClassifier", "commonest class") if plan.classes else ("DummyRegressor", "mean")
    form = ".3f" if plan.classes else ".4g"
    baseline = [
        f"baseline = {dummy}().fit(X_train, y_train)",
        f'print(f"Baseline:  {{{sign}score(baseline, X_test, y_test):{form}}}")',
    ]
    if plan.measure == "roc_auc":
        baseline = ['print("Baseline:  0.500")  # it ranks all the rows alike']
    on_page = number(plan.test_score, 3, fixed=True) if plan.classes else digits(plan.test_score, 4)
    return [
        markdown(
            "## 5. Test the model",
            f"{'The best setting' if translation.settings else 'The pipeline'} learns from all the training rows, and "
            f"we score it once on the test rows. A **baseline** always answers the {answer} of the training rows. "
            "A model is useful only if it does better.",
            f"The test {plan.measure_name} of the page's own model was {on_page}.",
        ),
        code(
            *fit,
            "",
            f'print("Test {plan.measure_name}")',
            f'print(f"Our model: {{{sign}score(model, X_test, y_test):{form}}}")',
            *baseline,
        ),
        *_mistakes(plan),
    ]


def _about_folds(plan: Plan) -> str:
    k, column = fold_count(plan), plain(plan.split_column)
    if plan.split == "time":
        return (
            f"The rows are in time order. `TimeSeriesSplit` makes {k} **folds** of them. For each fold, the model "
            "learns from the earlier rows and is scored on the fold. So it never learns from the future."
        )
    how = "`StratifiedKFold` gives every fold the same mix of classes." if plan.classes else ""
    if plan.split == "group":
        how = f"`GroupKFold` keeps the rows that have the same “{column}” in one fold."
    return (
        f"We divide the training rows into {k} **folds**. The model learns from all the folds but one, and is scored "
        f"on that one. This is repeated for each fold. {how}"
    ).rstrip()


def _folds(translation: Translation) -> list[str]:
    plan, k, lines = translation.plan, fold_count(translation.plan), []
    counts = plan.training[plan.target].value_counts()
    share = (translation.sample or len(plan.training)) / len(plan.training)
    has_rare_class = bool(plan.classes) and counts[counts > 0].min() * share < k * (1 if share == 1 else 4)
    if plan.split == "time":
        splitter, arguments = f"TimeSeriesSplit(n_splits={k})", "X_train"
    elif plan.split == "group":
        lines.append(f"groups, _ = pd.factorize(train[{literal(plan.split_column)}], use_na_sentinel=False)")
        splitter, arguments = f"GroupKFold(n_splits={k})", "X_train, groups=groups"
    else:
        splitter = f"{'Stratified' * bool(plan.classes)}KFold(n_splits={k}, shuffle=True, random_state=0)"
        arguments = "X_train, y_train"
        if has_rare_class:
            lines.append("# One class has so few rows that some folds have none of them.")
            lines += ['warnings.filterwarnings("ignore", "The least populated class")', ""]
    lines += [f"splitter = {splitter}", f"folds = list(splitter.split({arguments}))"]
    fewest = translation.training.fewest
    if plan.measure == "roc_auc" and (plan.split != "random" or has_rare_class):
        lines += ["", "# A ROC area needs rows of this class and rows of other classes, in both parts of a fold."]
        lines.append(f"is_positive = y_train == {literal(plan.positive)}")
        lines.append("folds = [fold for fold in folds if all(is_positive[rows].nunique() == 2 for rows in fold)]")
        lines.append('assert folds, "No fold has both. Use fewer folds, or another score."')
    elif (fewest > 0).sum() < 2 <= len(fewest):
        lines += ["", "# A model cannot learn from only one class, so we leave out such a fold."]
        lines.append("folds = [(learn, check) for learn, check in folds if y_train[learn].nunique() > 1]")
    return [
        *lines,
        "",
        "for learn, check in folds:",
        '    print("Learn from", len(learn), "rows, and score", len(check), "other rows")',
    ]


def _resampling(method: str, *, has_folds: bool) -> list[Cell]:
    is_over = method == "oversample"
    what = (
        "**oversample**: we repeat the rows of the rare" if is_over else "**undersample**: we drop rows of the common"
    )
    return [
        markdown(
            f"To balance the classes, we {what} classes. scikit-learn has no step for this, so we choose the rows "
            "ourselves. We change only the rows that the model learns from, and never the rows that score it."
        ),
        code(
            _BALANCING.format(extreme="largest" if is_over else "smallest", size="max" if is_over else "min")
            + _BALANCED_FOLDS * has_folds
        ),
    ]


def _scorer(translation: Translation) -> list[str]:
    plan = translation.plan
    names = {"accuracy": "accuracy", "rmse": "neg_root_mean_squared_error"}
    if len({*plan.training[plan.target], *plan.test[plan.target]}) == 2:  # either class has the same ROC area
        names["roc_auc"] = "roc_auc"
    if plan.measure in names:
        return [f'score = get_scorer("{names[plan.measure]}")']
    if plan.measure != "roc_auc":
        body = [f"return {plan.measure}_score(y == positive, model.predict(X) == positive, zero_division=0)"]
    else:
        method = "decision_function" if translation.estimators & _WITHOUT_PROBABILITIES else "predict_proba"
        body = ["column = list(model.classes_).index(positive)", f"confidence = model.{method}(X)[:, column]"]
        if method == "decision_function" and len(translation.training.fewest) == 2:
            body = ["confidence = model.decision_function(X) * (1 if model.classes_[1] == positive else -1)"]
        body.append("return roc_auc_score(y == positive, confidence)")
    return [literal(plan.positive, "positive = "), "", "", "def score(model, X, y):", *(f"    {line}" for line in body)]


def _grid_search(translation: Translation) -> list[Cell]:
    plan, count, parts = translation.plan, len(translation.settings), grids(translation.settings)
    most = _MOST_SLOW_SETTINGS if any(each.is_slow for each in translation.counterparts) else _MOST_SETTINGS
    is_whole = count <= most or len(plan.training) <= _LONG
    options = "cv=folds, scoring=score" + ", refit=False" * bool(translation.resampling)
    if is_whole:
        call, about = f"GridSearchCV(pipeline, grid, {options})", "`GridSearchCV` scores every setting in `grid`"
    else:
        call = f"RandomizedSearchCV(\n    pipeline, grid, n_iter={most}, {options}, random_state=0\n)"
        about = f"To save time, `RandomizedSearchCV` scores only {most} of the {count} settings in `grid`"
    measure = plan.measure_name
    if is_whole and len(parts) == len(parts[0]) == 1:
        (key,) = parts[0]
        setting = f'[str(values["{key}"]) for values in results["params"]]'
        picture = _CURVE.format(parameter=literal(key.rpartition("__")[2]), measure=measure)
    else:
        setting = '[str(values).replace("model__", "") for values in results["params"]]'
        picture = _BEST_TEN.format(measure=measure)
    return [
        markdown(
            f"{about}, all on the same folds. A name that starts with `model__` is a parameter of the `model` step."
            + " This cell may take a minute or two." * (len(plan.training) > _LONG)
        ),
        code(
            literal(parts if len(parts) > 1 else parts[0], "grid = "),
            f"search = {call}",
            "search.fit(X_train, y_train)",
            'print("Best setting:", search.best_params_)',
        ),
        markdown(
            "Each dot is the mean of the folds, and its bar shows their standard deviation. Where two bars overlap a "
            "lot, the difference between their settings may be only chance."
        ),
        code(
            "results = pd.DataFrame(search.cv_results_)",
            f'results["setting"] = {setting}',
            f'results["mean"], results["sd"] = {_sign(plan)}results["mean_test_score"], results["std_test_score"]',
            picture,
        ),
    ]


def _mistakes(plan: Plan) -> list[Cell]:
    if not plan.classes:
        about = (
            "A **residual** is the true value minus the predicted value. For a good model, the residuals lie close "
            "to 0 and show no pattern."
        )
        return [markdown(about), code(_RESIDUALS)]
    about = (
        "In the **confusion matrix**, each row is a true class and each column is a predicted class. The right answers "
        "are on the diagonal. Which mistake is the most common?"
    )
    inches = round(len(plan.classes) * 0.45)
    is_crowded = len(plan.classes) * max(map(len, plan.classes)) > 24
    tested = set(plan.test[plan.target])
    has_one_class = len(tested) == 1 and tested <= set(plan.training[plan.target])  # a matrix of one cell is warned of
    return [
        markdown(about),
        code(
            _CONFUSION.format(
                options=", xticks_rotation=90" * is_crowded + ", labels=model.classes_" * has_one_class,
                size=f"plt.gcf().set_size_inches({inches + 2}, {inches})\n" * (inches > 3),
            )
        ),
    ]


def _sign(plan: Plan) -> str:
    """What turns scikit-learn's score back into the measure."""
    return "-" * (plan.measure == "rmse")


def _capital(name: str) -> str:
    return name[0].upper() + name[1:]
