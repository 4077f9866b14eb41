"""The page's search for a good setting, as a GridSearchCV on the same folds."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from iaa_core.catalog import translated
from iaa_core.counterparts.cells import Cell, bracketed, code, listing, literal, markdown
from iaa_core.counterparts.distances import should_be_within
from iaa_core.counterparts.facts import Facts
from iaa_core.counterparts.translation import Translation
from pages.lab.notebook.pipeline import helper_cells, pipeline, preparation
from pages.lab.notebook.plan import Plan, Search
from pages.lab.notebook.split import fold_cells


def search_cells(plan: Plan, search: Search, final: Translation, defined: Sequence[Cell]) -> list[Cell]:
    """`defined` holds the helpers that the final model has already needed."""
    facts = plan.facts(search.columns)
    tried = [translated(setting.model, facts) for setting in search.tried]
    same_columns = list(search.columns) == list(plan.columns)
    cells = [markdown(_about(search, tried))]
    if not same_columns:
        cells += [
            markdown("The search was made with other columns."),
            code(listing("SEARCH_COLUMNS = ", search.columns)),
        ]
    for cell in (cell for translation in tried for cell in helper_cells(translation, facts)):
        if cell not in defined and cell not in cells:
            cells.append(cell)
    if same_columns and all(_has_same_steps(translation, final, facts) for translation in tried):
        searched, first = "model", final
    else:
        searched, first = "searched_model", max(tried, key=lambda translation: translation.scaled)
        cells.append(code(pipeline(searched, first, facts)))
    fold, lines = "fold", []
    if len(search.folds) != len(plan.folds) or not all(map(np.array_equal, search.folds, plan.folds)):
        fold = "search_fold"
        marks, making = fold_cells("SEARCH_FOLDS", fold, search.folds, len(plan.table.frame))
        cells += [markdown("`SEARCH_FOLDS` gives each row's fold in the search, from 0."), marks]
        lines.append(making)
    columns = "COLUMNS" if same_columns else "SEARCH_COLUMNS"
    lines += [
        grid_code(tried, first, "classifier", "estimator"),
        f"search = GridSearchCV({searched}, grid, cv=PredefinedSplit({fold}), refit=False)",
        f"search.fit(X.loc[{fold}.index, {columns}], y.loc[{fold}.index])",
        'search_accuracies = search.cv_results_["mean_test_score"]',
    ]
    scores = [None if math.isnan(setting.score) else round(setting.score, 4) for setting in search.tried]
    results = [
        listing("settings = ", (setting.words for setting in search.tried)),
        listing("on_page = ", scores),
        'pd.DataFrame({"here": search_accuracies, "on the page": on_page}, index=settings).round(4)',
    ]
    return [*cells, code(*lines), code(*results)]


def _about(search: Search, tried: Sequence[Translation]) -> str:
    words = [
        "`GridSearchCV` cross-validates each setting that the page tried, on the same folds. "
        "It does not change `model`, which keeps the setting that you chose."
    ]
    if distance := max(translation.likeness.distance(sum(map(len, search.folds))) for translation in tried):
        words.append(
            f"Each setting's accuracy {should_be_within(distance)} So the best setting here may be a different one."
        )
    if any(math.isnan(setting.score) for setting in search.tried):
        words.append("Where the page has no score, its training failed.")
    return " ".join(words)


def _has_same_steps(one: Translation, other: Translation, facts: Facts) -> bool:
    return one.scaled == other.scaled and preparation(one, facts) == preparation(other, facts)


def grid_code(tried: Sequence[Translation], first: Translation, last: str, wrapped: str) -> str:
    """The settings, in the page's order, as changes to the pipeline of `first`.

    `last` names its last step, and `wrapped` the argument by which a wrapper there takes the model.
    """
    grids: list[dict[str, str]] = [{} for _ in tried]
    if all((t.estimator, t.options.keys()) == (first.estimator, first.options.keys()) for t in tried):
        step = f"{last}__{wrapped}" if first.wrapper else last
        varied = [name for name in first.options if any(t.options[name] != first.options[name] for t in tried)]
        for grid, translation in zip(grids, tried, strict=True):
            grid |= {f"{step}__{name}": literal(translation.options[name]) for name in varied}
    else:
        grids = [{last: translation.written()} for translation in tried]
    if any(translation.scaled != first.scaled for translation in tried):
        for grid, translation in zip(grids, tried, strict=True):
            grid["scale"] = "StandardScaler()" if translation.scaled else '"passthrough"'
    if len(grids[0]) == 1:
        (name,) = grids[0]
        return bracketed(f'grid = {{"{name}": [', [grid[name] for grid in grids], "]}", packed=name != last)
    settings = [bracketed("{", [f'"{name}": [{value}]' for name, value in grid.items()], "}") for grid in grids]
    return bracketed("grid = [", settings, "]")
