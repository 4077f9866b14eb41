"""The chapters for a target that is a number. They use scikit-learn's own classes and functions, and nothing else."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from iaa_core.arrays import Ints
from iaa_core.catalog import translated
from iaa_core.counterparts.cells import Cell, bracketed, code, data, listing, literal, markdown
from iaa_core.counterparts.facts import Facts
from iaa_core.counterparts.translation import Translation
from iaa_core.formatting import significant
from pages.lab.notebook.plan import Plan, Search
from pages.lab.notebook.scoring import predicting_cells
from pages.lab.notebook.search import grid_code

_SCORING = 'scoring="neg_root_mean_squared_error"'
_TEST = """\
def errors(predicted):
    return {
        "RMSE": root_mean_squared_error(y_test, predicted),
        "MAE": mean_absolute_error(y_test, predicted),
        "R²": r2_score(y_test, predicted),
    }


predicted = model.predict(X_test)
baseline = DummyRegressor().fit(X_train, y_train).predict(X_test)"""
_WEIGHTS = """\
weights = pd.Series(model[-1].coef_, model[:-1].get_feature_names_out())
intercept = model[-1].intercept_"""
_OWN_UNITS = """\
# Undo the standardising, so that each weight is in its column's own unit.
weights = weights / model["scale"].scale_
intercept = intercept - weights @ model["scale"].mean_"""


def column_cells(plan: Plan) -> list[Cell]:
    return [
        markdown("`TARGET` is the number to predict, and the model learns from the `COLUMNS`."),
        code(f"TARGET = {literal(plan.target)}", listing("COLUMNS = ", plan.columns)),
    ]


def chapters(plan: Plan) -> Iterator[tuple[str, list[Cell]]]:
    facts = plan.facts(plan.columns)
    translation = translated(plan.model, facts)
    yield "Split the rows", _split_cells(plan)
    yield "Build the model", _model_cells(translation, facts)
    if plan.folds:
        yield "Cross-validate", _validation_cells(plan)
    if plan.search and plan.search.tried:
        yield "Search for a good setting", _search_cells(plan, plan.search, translation)
    yield "Train", _training_cells(plan, translation)
    yield "Test", _testing_cells(plan)
    yield "Predict new rows", predicting_cells(plan)


def _training_order(plan: Plan) -> Ints:
    """Fold after fold, if the folds hold just the training rows."""
    dealt = np.concatenate([*plan.folds, plan.training[:0]])
    return dealt if np.array_equal(np.sort(dealt), plan.training) else plan.training


def _split_cells(plan: Plan) -> list[Cell]:
    assert plan.test is not None
    return [
        markdown(
            "These are the page's training rows and test rows, counted from 0. For a new random split, you would use "
            "scikit-learn's `train_test_split`."
        ),
        data(f"TRAINING_ROWS = {_training_order(plan).tolist()}", f"TEST_ROWS = {plan.test.tolist()}"),
        code(
            f"train, test = table.iloc[TRAINING_ROWS], {'test_table' if plan.second else 'table'}.iloc[TEST_ROWS]",
            "X_train, y_train = train[COLUMNS], train[TARGET]",
            "X_test, y_test = test[COLUMNS], test[TARGET]",
            'print(len(train), "training rows and", len(test), "test rows")',
        ),
    ]


def _model_cells(translation: Translation, facts: Facts) -> list[Cell]:
    about = (
        "A **pipeline** prepares the columns, and then gives them to the regressor. Each step learns only from the "
        f"rows that the model is trained on. {translation.about}"
    )
    same = "This is the same method as on the page, so expect the same errors."
    if facts.has_rare_categories:
        same = "Unlike the page, this code chooses a column's 100 commonest values only once, so the errors may differ."
    return [
        markdown(about.strip(), " ".join(translation.differences) or same),
        *translation.helpers,
        code(_pipeline("model", translation, facts)),
    ]


def _pipeline(variable: str, translation: Translation, facts: Facts) -> str:
    lines, parts = [], []
    if facts.numbers:
        fill = "SimpleImputer(keep_empty_features=True)" if translation.takes == "numbers" else '"passthrough"'
        lines.append(listing("numbers = ", facts.numbers))
        parts.append(f"({fill}, numbers)")
    if facts.categories:
        if_none = ' or [""]' * bool(facts.X[facts.categories].isna().all().any())  # the encoder needs some value
        lines += [
            listing("categories = ", facts.categories),
            "# Each common value gets a 0/1 column. A missing or new value sets none of them.",
            f"common = [sorted(train[name].value_counts().index[:100]){if_none} for name in categories]",
            'one_hot = OneHotEncoder(categories=common, handle_unknown="ignore", sparse_output=False)',
        ]
        parts.append("(one_hot, categories)")
    steps = ['("prepare", prepare)', *['("scale", StandardScaler())'] * translation.scaled, '("regressor", regressor)']
    lines.append(bracketed("prepare = make_column_transformer(", parts, ")"))
    return "\n".join([*lines, translation.written("regressor = "), bracketed(f"{variable} = Pipeline([", steps, "])")])


def _folds(plan: Plan, folds: Sequence[Ints], name: str) -> tuple[str, list[Cell], str]:
    """Words on the folds, a cell with their rows unless those are the training rows, and the code that makes them."""
    rows, sizes, listed = np.concatenate(folds), list(map(len, folds)), []
    if not np.array_equal(rows, _training_order(plan)):
        listed = [data(f"{name} = {rows.tolist()}")]
    words = f"`{name if listed else 'TRAINING_ROWS'}` lists the rows fold after fold, as the page shuffled them. "
    if sizes == [len(part) for part in np.array_split(rows, len(folds))]:
        words, splitter = words + "So `KFold` gives the page's folds.", f"KFold({len(folds)})"
    else:
        words += "Copies of a row stay in one fold, so the folds have different sizes."
        splitter = f"PredefinedSplit(np.repeat(range({len(folds)}), {sizes}))"
    return words, listed, f"rows, folds = {f'table.iloc[{name}]' if listed else 'train'}, {splitter}"


def _validation_cells(plan: Plan) -> list[Cell]:
    words, listed, folds = _folds(plan, plan.folds, "FOLD_ROWS")
    arguments = ["model, rows[COLUMNS], rows[TARGET]", f"cv=folds, {_SCORING}"]
    return [
        markdown(
            f"{words} For each fold, a new copy of the model learns from the other folds, and is scored on this one. "
            "scikit-learn gives the RMSE with a minus sign, so that higher is better."
        ),
        *listed,
        code(
            folds,
            bracketed("fold_rmses = -cross_val_score(", arguments, ")"),
            "validation_rmse = fold_rmses.mean()",
            _beside("Cross-validation RMSE", "validation_rmse", plan.validation_score),
        ),
    ]


def _search_cells(plan: Plan, search: Search, final: Translation) -> list[Cell]:
    facts = plan.facts(search.columns)
    tried = [translated(setting.model, facts) for setting in search.tried]
    words, listed, folds = _folds(plan, search.folds, "SEARCH_ROWS")
    searched, first, columns, words = "model", final, "COLUMNS", words if listed else ""
    if list(search.columns) != list(plan.columns) or tried[0].scaled != final.scaled:
        searched, first, columns = "searched_model", tried[0], "SEARCH_COLUMNS"
        listed.append(code(listing("SEARCH_COLUMNS = ", search.columns), _pipeline(searched, first, facts)))
    return [
        markdown(
            "`GridSearchCV` cross-validates each setting that the page tried. It does not change `model`, which keeps "
            f"the setting that you chose. {words}".strip(),
            *([] if final.differences else tried[0].differences),
        ),
        *listed,
        code(
            grid_code(tried, first, "regressor", "regressor"),
            folds,
            bracketed("search = GridSearchCV(", [f"{searched}, grid, cv=folds", f"{_SCORING}, refit=False"], ")"),
            f"search.fit(rows[{columns}], rows[TARGET])",
            'search_rmses = -search.cv_results_["mean_test_score"]',
        ),
        code(
            listing("settings = ", (setting.words for setting in search.tried)),
            listing("on_page = ", (_short(setting.score) for setting in search.tried)),
            'pd.DataFrame({"RMSE here": search_rmses, "on the page": on_page}, index=settings)',
        ),
    ]


def _training_cells(plan: Plan, translation: Translation) -> list[Cell]:
    cells = [
        markdown("The model has seen the training rows, so its error on them is usually lower than on new rows."),
        code(
            "model.fit(X_train, y_train)",
            "training_rmse = root_mean_squared_error(y_train, model.predict(X_train))",
            _beside("Training RMSE", "training_rmse", plan.training_score),
        ),
    ]
    if translation.estimator in ("LinearRegression", "Ridge", "Lasso"):
        cells.append(code(_WEIGHTS, *[_OWN_UNITS] * translation.scaled, 'print("Intercept:", intercept)', "weights"))
    return cells


def _testing_cells(plan: Plan) -> list[Cell]:
    assert plan.test_errors is not None
    page = {"RMSE": plan.test_errors.rmse, "MAE": plan.test_errors.mae, "R²": plan.test_errors.r2}
    plot = 'plot = PredictionErrorDisplay.from_predictions(y_test, predicted, kind="{}")'
    return [
        markdown(
            "The model has not seen the test rows. Compare its errors with those of the **baseline**, which always "
            "answers the mean of the training rows."
        ),
        code(
            _TEST,
            bracketed("on_page = {", [f'"{name}": {literal(_short(value))}' for name, value in page.items()], "}"),
            'results = {"here": errors(predicted), "on the page": on_page, "baseline": errors(baseline)}',
            "pd.DataFrame(results).T",
        ),
        markdown("A perfect model's dots would lie on the dashed line. Here the true values are on the vertical axis."),
        code(plot.format("actual_vs_predicted")),
        markdown("A **residual** is the true value minus the prediction. A curve is a pattern that the model misses."),
        code(plot.format("residual_vs_predicted")),
    ]


def _short(value: float) -> float | None:
    return None if np.isnan(value) else significant(value, 6)


def _beside(words: str, variable: str, on_page: float | None) -> str:
    return f'print(f"{words}: {{{variable}:.6g}} here, and {on_page:.6g} on the page")'
