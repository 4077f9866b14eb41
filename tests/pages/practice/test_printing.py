"""The sheets, the key, the CSV file and the Moodle file of one class agree, and keep names as text."""

import csv
import html
import io
import re
import unicodedata
from decimal import Decimal
from functools import cache

import pytest

from iaa_core.jobs import finished
from iaa_core.practice.homework.dealing import deal
from iaa_core.practice.homework.plan import HomeworkPlan
from iaa_core.practice.kinds import KINDS
from pages.practice.exports.answers_csv import answers_csv
from pages.practice.exports.moodle import moodle_xml
from pages.practice.exports.printing import key_html, sheets_html
from tests.pages.practice.moodle_reader import Page, read

NAMES = ["<script>alert(1)</script>", '=1+1, "Ana"', "O'Neil & Zé ]]> {0}", "王小明"]
COUNTS = tuple((kind, 1 + (kind == "impurity")) for kind in KINDS)
PLAN = HomeworkPlan("</title><b>Week {1}", "<i>três</i> tristes tigres", COUNTS, "\n".join(NAMES))


@cache
def homework():
    return finished(deal(PLAN))


def sheets_of(file):
    return file.decode().split('<table class="sheet"')[1:]


@cache
def printed_key():
    """(sheet, problem, part, answer, tolerance), as the key's tables have them."""
    rows = []
    for number, sheet in enumerate(sheets_of(key_html(homework())), 1):
        for row in re.findall("<tr>(<td>.*?)</tr>", sheet.partition("</tbody>")[0].partition('class="answers"')[2]):
            problem, part, answer, tolerance = map(html.unescape, re.findall("<td>(.*?)</td>", row))
            figures = (Decimal(answer.replace("−", "-")), Decimal(tolerance[2:])) if tolerance else (answer, None)
            rows.append((number, int(problem), part, *figures))
    assert len(rows) == sum(len(each.parts) for sheet in homework().sheets for each in sheet.exercises)
    return rows


def test_the_key_has_the_models_answers():
    parts = [part for sheet in homework().sheets for exercise in sheet.exercises for part in exercise.parts]
    for part, (_, _, label, answer, tolerance) in zip(parts, printed_key(), strict=True):
        assert label == part.label
        assert answer == part.answer if tolerance is None else float(answer) == pytest.approx(part.value, abs=5.1e-5)


def test_the_moodle_file_has_the_same_answers_and_tolerances_as_the_key():
    questions, found = read(moodle_xml(homework())), []
    for number, name in enumerate(NAMES, 1):
        for problem, question in enumerate((each for each in questions if f"sheet 0{number}" in each.name), 1):
            assert unicodedata.normalize("NFKC", question.name).endswith(name)
            for field in question.fields:
                right = field.right[0]
                answer = right.value if field.type == "number" else ", ".join(each.text for each in field.right)
                found.append((number, problem, answer, right.tolerance))
    assert found == [(sheet, problem, answer, tolerance) for sheet, problem, _, answer, tolerance in printed_key()]


def test_the_csv_file_has_the_same_answers_and_tolerances_as_the_key():
    rows = list(csv.DictReader(io.StringIO(answers_csv(homework()).decode("utf-8-sig"))))
    assert printed_key() == [
        (int(row["Sheet"]), int(row["Problem"]), row["Part"], *figures)
        for row in rows
        for figures in [
            (Decimal(row["Answer"]), Decimal(row["Tolerance"])) if row["Tolerance"] else (row["Answer"], None)
        ]
    ]
    assert list(dict.fromkeys(row["Student"] for row in rows)) == [NAMES[0], f"'{NAMES[1]}", *NAMES[2:]]


def test_names_stay_text_on_the_sheets_and_the_key():
    for file in sheets_html(homework()), key_html(homework()):
        assert not {"script", "a", "img"} & {tag for tag, _ in Page(file.decode()).tags}
        for name, sheet in zip(NAMES, sheets_of(file), strict=True):
            heading = Page(sheet.partition("</thead>")[0]).text
            assert PLAN.name in heading
            assert name in heading


def test_a_sheet_has_its_questions_and_neither_solutions_nor_the_phrase():
    file = sheets_html(homework())
    for printed, sheet in zip(sheets_of(file), homework().sheets, strict=True):
        assert all(each.question in printed and each.solution not in printed for each in sheet.exercises)
        assert len(re.findall('class="(?:answer|choice)"', printed)) == sum(len(each.parts) for each in sheet.exercises)
    for handed_out in (file.decode(), moodle_xml(homework()).decode(), *sheets_of(key_html(homework()))):
        assert "tristes" not in handed_out
    assert PLAN.phrase in Page(key_html(homework()).decode()).text


def test_nothing_is_folded_away_in_the_key():
    folds = [attributes for tag, attributes in Page(key_html(homework()).decode()).tags if tag == "details"]
    assert len(folds) >= 3 * len(NAMES)
    assert all("open" in attributes for attributes in folds)


def test_a_sheet_without_a_student_has_a_line_for_the_name():
    versions = finished(deal(HomeworkPlan("Quiz", "phrase", (("metrics", 1),), versions=2)))
    assert ["<span>Name</span>" in sheet for sheet in sheets_of(sheets_html(versions))] == [True, True]
    assert b"<span>Name</span>" not in sheets_html(homework())


def test_the_key_the_csv_file_and_moodle_all_accept_what_rounding_on_the_way_gives():
    bayes = finished(deal(PLAN._replace(counts=(("bayes", 1),), class_list="", versions=20)))
    rows = list(csv.DictReader(io.StringIO(answers_csv(bayes).decode("utf-8-sig"))))
    fields = [field for question in read(moodle_xml(bayes)) for field in question.fields]
    others = [(row, field) for row, field in zip(rows, fields, strict=True) if row["Also right"]]
    assert others
    key = sheets_of(key_html(bayes))
    for row, field in others:
        assert f"rounding on the way gives {row['Also right']}. That is right" in key[int(row["Sheet"]) - 1]
        assert all(field.grade(value)[0] == 1 for value in row["Also right"].split(" or "))
