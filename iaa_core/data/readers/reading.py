"""From columns of text to a Dataset, keeping a record of every decision."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.data.copies import row_patterns
from iaa_core.data.dataset import Dataset, Task
from iaa_core.data.phrases import counted, listed, quoted
from iaa_core.data.readers.binning import cut
from iaa_core.data.readers.choices import Meaning
from iaa_core.data.readers.class_column import guess_class
from iaa_core.data.readers.number_column import check_numbers, guess_class_or_number, guess_number
from iaa_core.data.readers.roles import ALMOST_EMPTY, is_continuous, why_it_misleads, why_set_aside
from iaa_core.data.readers.spellings import same_or_different
from iaa_core.data.readers.table import Column, Table
from iaa_core.data.readers.values import ColumnValues, read_values
from iaa_core.data.readers.vocabulary import TO_PREDICT, is_class_name, is_identifier_name
from iaa_core.data.text import hold_free_text, how_to_count_words, is_free_text
from iaa_core.errors import DataError, Question

USUAL_BINS = 3
CUT = " (cut)"
"""A download has both the numbers of a class that is cut and, under a name that ends in this, the classes."""
TARGET_WORD: dict[Task, str] = {"classification": "class", "regression": "target"}
_MOST_REMARKS = 12


@dataclass(frozen=True)
class Reading:
    dataset: Dataset
    values: ColumnValues  # every row and column, those without a target included
    target: str
    aside: dict[str, str]  # why each column is set aside
    bins: int  # how many classes the target was to be cut into, or 0
    rivals: tuple[str, ...] = ()  # other columns that may well be the target, best first; none if the guess is clear


def interpret(table: Table, meaning: Meaning, name: str = "", notes: Sequence[str] = ()) -> Reading:
    if len(table) == 0:
        raise DataError("The table has no rows.")
    if len(table.columns) < 2:
        raise DataError(
            f"The table has only one column, {quoted(table.names[0])}, but it needs a "
            f"{TARGET_WORD[meaning.task or 'classification']} and a feature. "
            "If the file has more, choose its separator."
        )
    if meaning.decimal not in (None, ".", ","):
        raise DataError(f"The decimal mark is “.” or “,”, not {quoted(meaning.decimal)}.")
    if meaning.bins and meaning.task == "regression":
        raise DataError("A target that is cut into classes cannot be predicted as a number. Choose bins or regression.")
    for column in (*meaning.used, *meaning.kinds, *meaning.missing_in):
        _find(table, column)
    values = read_values(table, meaning)
    aside = _set_aside(table, values, meaning)
    target, rivals = _target(table, values, meaning, aside)
    task = _task(values.columns[target], meaning)
    word, said = TARGET_WORD[task], []
    if rivals is not None:
        doubt = f" This is not certain: {listed(rivals)} could also be the {word}." if rivals else ""
        said.append(f"The {word} column is guessed to be {quoted(target)}.{doubt}")
    aside.pop(target, None)
    for twin in {target + CUT, target.removesuffix(CUT)} & set(table.names) - {target, *meaning.used}:
        aside[twin] = f"it would give the {word} away"
    if len(aside) == len(table.columns) - 1:
        aside = {name: why for name, why in aside.items() if name not in _last_resort(aside, values, meaning)}
    features = [column for column in table.names if column != target and column not in aside]
    if not features:
        raise DataError(f"There is no column to learn from besides the {word}, {quoted(target)}.")
    labelled = values.columns[target].notna().to_numpy()
    if not labelled.any():
        raise DataError(f"The {word} column, {quoted(target)}, has no values.")
    class_column = table.columns[table.names.index(target)]
    if task == "regression":
        check_numbers(table, class_column, values.columns[target])
    elif meaning.edition > 1:
        _check_rows_without_class(class_column, values)
    if not labelled.all():
        first = f"{'' if (~labelled).sum() == 1 else 'the first on '}{table.unit} {table.lines[~labelled][0]:,}"
        said.append(f"Left out for having no {word}: {counted(int((~labelled).sum()), 'row')} ({first}).")
    frame = pd.DataFrame(values.columns, copy=False)
    frame = frame if labelled.all() else frame[labelled].reset_index(drop=True)
    y, bins = frame[target], 0
    if task == "classification":
        y, bins = _classes(y, meaning, said, declared=bool(class_column.order))
    numbers_are_classes = task == "classification" and not bins and target in values.decimals
    if numbers_are_classes and (twins := _equal_numbers(class_column, values.decimals[target])):
        may_differ = y.dtype.kind == "f" and not is_continuous(frame[target]) and target not in meaning.kinds
        if may_differ and meaning.merge_case is None and class_column.kind is None:
            raise same_or_different(f"Are {listed(twins)} in {quoted(target)} the same class?")
        if may_differ and meaning.merge_case is False and meaning.edition > 1:
            as_text = replace(meaning, target=target, kinds={**meaning.kinds, target: "category"})
            return interpret(table, as_text, name, notes)
        said.append(f"In {quoted(target)}, {listed(twins)} are the same number, and so one class.")
    for why in dict.fromkeys(aside.values()):
        said.append(f"Set aside: {listed(n for n in aside if aside[n] == why)} ({why}).")
    if texts := [column for column in features if is_free_text(frame[column])]:
        as_categories = "It is kept, and a model takes each whole text as one category."
        said.append(f"{hold_free_text(texts)}. {as_categories} {how_to_count_words(texts)}")
    remarks = [remark for column in (target, *features) for remark in values.remarks[column]]
    if len(remarks) > _MOST_REMARKS:
        remarks[_MOST_REMARKS:] = [f"There are {counted(len(remarks) - _MOST_REMARKS, 'more remark')} on columns."]
    dataset = Dataset(frame[features], y, [*notes, *said, *values.notes, *remarks], name, frame[list(aside)], task)
    return Reading(dataset, values, target, aside, bins, rivals or ())


def _task(target: pd.Series[Any], meaning: Meaning) -> Task:
    if not _is_task_open(meaning):
        return meaning.task or "classification"
    is_marked = target.dtype.kind == "f" and str(target.name).endswith(TO_PREDICT)
    return "regression" if is_marked or is_continuous(target) else "classification"


def _is_task_open(meaning: Meaning) -> bool:
    return meaning.task is None and meaning.bins is None and meaning.edition > 2


def _last_resort(aside: dict[str, str], values: ColumnValues, meaning: Meaning) -> list[str]:
    """The columns to use if all are set aside: free text has something to teach, and a doubtful column may have."""
    doubtful = [name for name in aside if name not in meaning.used and values.columns[name].count()]
    texts = [name for name in doubtful if is_free_text(values.columns[name]) and aside[name] != ALMOST_EMPTY]
    return texts if texts and meaning.edition > 1 else doubtful


def _check_rows_without_class(column: Column, values: ColumnValues) -> None:
    """Many rows must not be left out on a guess."""
    target, classes, n_rows = column.name, values.columns[column.name], len(column.codes)
    if target not in (*values.decimals, *values.missing_in) and column.kind is None:
        for mark in values.inferred:
            if (count := int(column.counts[column.texts == mark].sum())) >= max(3, n_rows / 10):
                others = tuple(other for other in values.missing if other != mark)
                raise Question(
                    f"In {quoted(target)}, {count:,} rows have {quoted(mark)}, which marks a missing number elsewhere "
                    "in the file. Is it a class, or do these rows have none?",
                    {
                        "It is a class": {"missing_in": {target: others}},
                        "They have no class": {"missing_in": {target: tuple(values.missing)}},
                    },
                )
    headings = classes.notna().to_numpy()  # of groups of rows, each of which names its class once
    if "" in column.texts and headings[0] and 1 < classes.nunique() == headings.sum() <= n_rows / 4:
        raise DataError(
            f"Only {headings.sum():,} of the {n_rows:,} rows have a value in {quoted(target)}, as if it had merged "
            "cells. Write the class on every row, or open the workbook itself."
        )


def _equal_numbers(column: Column, mark: str) -> list[str]:
    """The first texts that are the same number. 1 and 1.0 are one class, but 1.1 and 1.10 may be two."""
    numbers = pd.Series(column.numbers.values(mark)).dropna()
    twins = numbers[numbers.duplicated()]
    return [] if twins.empty else column.texts[numbers.index[numbers == twins.iloc[0]]].tolist()


def _find(table: Table, wanted: str | int) -> str:
    """A column's name, from its position or from a name that may differ in case."""
    names = table.names
    if isinstance(wanted, Integral):
        if not -len(names) <= int(wanted) < len(names):
            raise DataError(f"There is no column at position {wanted}: they run from 0 to {len(names) - 1}.")
        return names[int(wanted)]
    alike = [name for name in names if name.casefold() == " ".join(str(wanted).split()).casefold()]
    if wanted not in names and len(alike) != 1:
        raise DataError(f"There is no column {quoted(wanted)}; there are {listed(names, 12)}.")
    return str(wanted) if wanted in names else alike[0]


def _set_aside(table: Table, values: ColumnValues, meaning: Meaning) -> dict[str, str]:
    used = {_find(table, name): use for name, use in meaning.used.items()}
    reasons, rows = {}, _different_rows(table)
    for position, column in enumerate(table.columns):
        if column.name in used:
            why = "" if used[column.name] else "by choice"
        elif column.role or column.order:
            why = column.reason if column.role == "aside" else ""
        else:
            why = why_set_aside(values.columns[column.name], first=position == 0)
            why = why or (_why_else(values.columns[column.name], rows, position) if meaning.edition > 1 else "")
        if why:
            reasons[column.name] = why
    return reasons


def _why_else(column: pd.Series[Any], rows: Ints | None, position: int) -> str:
    """Copied rows repeat their numbers too, so a column is also judged on the different `rows`."""
    why = why_it_misleads(column)
    if why or rows is None or not (column.dtype.kind == "f" or is_identifier_name(str(column.name))):
        return why
    once = column.take(rows)
    return why_set_aside(once, first=position == 0) or why_it_misleads(once)


def _different_rows(table: Table) -> Ints | None:
    """The first of each set of equal rows. None if all rows differ, or if they vary so little that some must repeat."""
    counts = sorted(len(column.texts) for column in table.columns)
    if counts[-1] == len(table) or counts[-2] < max(10, counts[-1] / 4):
        return None
    found = row_patterns((column.codes for column in table.columns), len(table))
    return None if found is None else np.unique(found[0], return_index=True)[1]


def _target(
    table: Table, values: ColumnValues, meaning: Meaning, aside: dict[str, str]
) -> tuple[str, tuple[str, ...] | None]:
    """The column to predict and its rivals, which are None if it is no guess."""
    if meaning.target is not None:
        return _find(table, meaning.target), None
    declared = [column.name for column in table.columns if column.role == "class"]
    if declared and (meaning.task != "regression" or declared[0] in values.decimals):
        return declared[0], None
    if cuts := [name + CUT for name in table.names if name + CUT in table.names]:
        return cuts[-1].removesuffix(CUT if meaning.task == "regression" else ""), ()
    if meaning.edition > 2 and (marked := [name for name in values.decimals if name.endswith(TO_PREDICT)]):
        return marked[-1], ()
    if meaning.task == "regression":
        return guess_number(table, values, aside), ()
    names = [name for name in table.names if name not in aside or is_class_name(name)]
    candidates = {name: values.columns[name] for name in (names if len(names) > 1 else table.names)}
    known = np.mean([column.notna().to_numpy() for column in candidates.values()], axis=0)
    telling = known > 0.25  # a row that is nearly blank says nothing about any column
    if telling.any() and not telling.all():
        candidates = {name: column[telling] for name, column in candidates.items()}
    return guess_class_or_number(candidates) if _is_task_open(meaning) else guess_class(candidates)


def _as_text(column: pd.Series[Any]) -> pd.Series[Any]:
    """A column of categories without gaps. `astype` would make a Python string of every cell."""
    return pd.Series(column.cat.categories.take(column.cat.codes.to_numpy()), name=column.name)


def _classes(
    column: pd.Series[Any], meaning: Meaning, said: list[str], *, declared: bool
) -> tuple[pd.Series[Any], int]:
    """Labels as text, or as whole numbers where they are; a declared order is kept in a Categorical."""
    name, continuous = quoted(column.name), is_continuous(column)
    bins = USUAL_BINS * continuous if meaning.bins is None else meaning.bins
    if bins:
        classes = cut(column, bins, equal_widths=meaning.equal_widths)
        how = "equal width" if meaning.equal_widths else "about equal size"
        said.append(f"{name} {'is continuous, so it ' * continuous}is cut into {classes.nunique()} classes of {how}.")
        return classes, bins
    if continuous:
        said.append(f"{name} is continuous, with {column.nunique():,} values. To classify, cut it into bins.")
    elif column.nunique() == 1:
        said.append(f"Every row has the same class in {name}, so there is nothing to tell apart.")
    if column.dtype.kind != "f":
        return (column if declared else _as_text(column)), 0
    whole = (column == column.round()).all() and column.abs().max() < 2**53
    return (column.astype(np.int64) if whole else column), 0
