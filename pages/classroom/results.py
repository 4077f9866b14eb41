"""The counts of a class, as tables to read and as a CSV file."""

from __future__ import annotations

import pandas as pd

from iaa_core.data.writing import table_csv
from iaa_core.views import markup
from iaa_core.views.markup import Html
from pages.workspace.class_results import ClassResults, CountedAnswer, CountedPart, CountedQuestion, Votes

_COLUMNS = (
    "number", "question", "part", "answer", "right", "slip",
    "first vote", "second vote", "answered in first", "answered in second",
)  # fmt: skip
_RIGHT = {True: "yes", False: "no", None: ""}
_WRAPPING = Html('<div style="overflow-wrap:anywhere">{}</div>')  # a long word must not push the counts off a phone


def results_csv(results: ClassResults) -> bytes:
    """One row for each answer. The cells of a second vote are empty if there was none."""
    rows = [
        (number, question.text, part.label, *_cells(row), *_two(part.answered))
        for number, question in enumerate(results.questions, 1)
        for part in question.parts
        for row in part.rows
    ]
    return table_csv(pd.DataFrame(rows, columns=list(_COLUMNS), dtype=object))


def _cells(row: CountedAnswer) -> tuple[object, ...]:
    return row.answer, _RIGHT[row.right], row.slip, *_two(row.counts)


def _two(votes: Votes) -> tuple[int, int | None]:
    return votes[0], votes[1] if len(votes) > 1 else None


def results_html(results: ClassResults) -> Html:
    if not results.questions:
        return markup.note("This class has not answered any question.")
    return markup.join(*(_question(number, question) for number, question in enumerate(results.questions, 1)))


def _question(number: int, question: CountedQuestion) -> Html:
    heading = markup.paragraph(markup.bold(f"{number}. {question.text}"))
    return markup.join(_WRAPPING.format(heading), *map(_part, question.parts))


def _part(part: CountedPart) -> Html:
    """A column that would be empty is left out, and a slip goes under its answer, so the table fits a phone."""
    is_marked = any(row.right is not None for row in part.rows)
    votes = ["First vote", "Second vote"] if len(part.answered) > 1 else ["Votes"]
    header = [_WRAPPING.format(part.label or "Answer"), *["Right"] * is_marked, *votes]
    rows = [[_answer(row), *[_RIGHT[row.right]] * is_marked, *row.counts] for row in part.rows]
    total = ["Phones that answered", *[""] * is_marked, *part.answered]
    return markup.table(header, [*rows, total], [i for i, row in enumerate(part.rows) if row.right])


def _answer(row: CountedAnswer) -> Html:
    return _WRAPPING.format(markup.join(row.answer, markup.note(row.slip) if row.slip else ""))
