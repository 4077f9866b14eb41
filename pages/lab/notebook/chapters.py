"""The notebook from top to bottom."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from iaa_core.catalog import translated
from iaa_core.counterparts.cells import Cell, as_json, bullets, code, listing, literal, markdown, plain
from iaa_core.counterparts.distances import Likeness, should_be_within
from iaa_core.counterparts.translation import Translation
from iaa_core.data.matching import positions
from pages.lab.notebook import numbers, scoring
from pages.lab.notebook.imports import imports
from pages.lab.notebook.pipeline import about_steps, helper_cells, pipeline
from pages.lab.notebook.plan import Plan, ReadTable
from pages.lab.notebook.reading import Names, reading
from pages.lab.notebook.search import search_cells
from pages.lab.notebook.split import split_cells

_NO_FORMULAS = 'pd.set_option("display.html.use_mathjax", False)  # show a $ in a table as it is'
_CLOSE = (
    "So the scores may differ. The limits below come from trials on many tables. They are not a guarantee, "
    "but most scores are much closer. 80% and 82% are 2 percentage points apart."
)
_FAR_APART = (
    "So with these settings **the scores can be far apart**, and that does not mean that you made a mistake. The "
    "limits below are only a rough guide. 80% and 82% are 2 percentage points apart."
)


def notebook(plan: Plan) -> str:
    """The text of an .ipynb file. Nothing is trained here."""
    cells: list[Cell] = []
    chapters = _class_chapters(plan) if plan.classes else numbers.chapters(plan)
    for position, (title, (first, *others)) in enumerate([*_reading_chapters(plan), *chapters], 1):
        heading = f"## {position}. {title}"
        cells += [markdown(heading, first.source)] if first.kind == "markdown" else [markdown(heading), first]
        cells += others
    return as_json([_opening(plan), code(imports(cells).source, "", _NO_FORMULAS), *cells])


def _opening(plan: Plan) -> Cell:
    packages = "pandas scikit-learn" if plan.classes else "pandas scikit-learn matplotlib"
    return markdown(
        f"# {plain(plan.algorithm)} on “{plain(plan.table.name)}”",
        "This notebook repeats your work in IAA Playground, with the same rows and settings. Below, **the page** means "
        "the page of the app where you did that work, and **here** means this notebook.",
        f"Install what it needs with `pip install {packages}`. Then run the cells from the top down.",
        "The page had these notes:" * bool(plan.notes),
        bullets(map(plain, plan.notes)),
    )


def _reading_chapters(plan: Plan) -> Iterator[tuple[str, list[Cell]]]:
    columns = list(dict.fromkeys([*plan.columns, *(plan.search.columns if plan.search else ())]))
    table = reading(plan.table, plan, columns, Names("table", "FILE"))
    yield "Read the table", [*table, *(_column_cells if plan.classes else numbers.column_cells)(plan)]
    if plan.second and plan.test is not None:
        second = _as_models_see(plan.second, plan)
        yield "Read the test table", reading(second, plan, plan.columns, Names("test_table", "TEST_FILE"))


def _class_chapters(plan: Plan) -> Iterator[tuple[str, list[Cell]]]:
    facts = plan.facts(plan.columns)
    translation = translated(plan.model, facts)
    yield "Choose the rows" if plan.test is None else "Split the rows", split_cells(plan)
    helpers = helper_cells(translation, facts)
    about = markdown(about_steps(translation, facts), translation.about)
    model = code(pipeline("model", translation, facts))
    yield "Build the model", [*helpers, about, model, _comparison(plan, translation)]
    if plan.folds:
        yield "Cross-validate", scoring.validation_cells(plan, facts)
    if plan.search and plan.search.tried:
        yield "Search for a good setting", search_cells(plan, plan.search, translation, helpers)
    yield "Train", scoring.training_cells(plan)
    if plan.test is not None:
        yield "Test", scoring.testing_cells(plan, translation)
    yield "Predict new rows", scoring.predicting_cells(plan)


def _column_cells(plan: Plan) -> list[Cell]:
    has_gaps = plan.table.frame[plan.target].isna().any()
    return [
        markdown(
            "`TARGET` is the class column, and the model learns from the `COLUMNS`. `y` holds each row's class as a "
            "number: its position in `CLASSES`." + " A row without a class gets −1, and is never used." * bool(has_gaps)
        ),
        code(
            f"TARGET = {literal(plan.target)}",
            listing("CLASSES = ", scoring.all_classes(plan)),
            listing("COLUMNS = ", plan.columns),
            "",
            "X = table.drop(columns=TARGET)",
            "y = pd.Series(pd.Index(CLASSES).get_indexer(table[TARGET]))",
        ),
    ]


def _comparison(plan: Plan, translation: Translation) -> Cell:
    heading = "### How this model compares with the page's"
    if not translation.differences:
        return markdown(
            heading,
            "This model uses the same method as the page, so **expect the same scores**. A row could get another "
            "answer only if two classes are equally good for it.",
        )
    rows = {"training": len(plan.training), "cross-validation": sum(map(len, plan.folds))}
    rows["test"] = 0 if plan.test is None else len(plan.test)
    distances = (
        f"The {name} accuracy {should_be_within(translation.likeness.distance(n))}" for name, n in rows.items() if n
    )
    return markdown(
        heading,
        bullets(translation.differences),
        _FAR_APART if translation.likeness is Likeness.UNSETTLED else _CLOSE,
        bullets(distances),
    )


def _as_models_see(second: ReadTable, plan: Plan) -> ReadTable:
    """The app's models know a category that is spelt in another way. scikit-learn's need the same spelling."""
    frame = second.frame.copy()
    for name in plan.columns:
        first = plan.table.frame[name]
        if first.dtype.kind == "f":
            frame[name] = pd.to_numeric(frame[name].astype(object), errors="coerce").astype(float)
        else:
            known = pd.Categorical(first).categories.tolist()
            codes, values = pd.factorize(frame[name])
            found = positions(list(values), known)
            spelt = [known[k] if k >= 0 else str(value) for value, k in zip(values, found, strict=True)]
            frame[name] = np.array([*spelt, None], dtype=object)[codes]
    return replace(second, frame=frame)
