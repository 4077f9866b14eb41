"""The Moodle file, read back by an independent reader."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import islice
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from iaa_core.practice.homework.answer_key import HOW_TO_ROUND, Accepted, tells_methods_apart
from iaa_core.practice.homework.sheets import Exercise, Homework, StudentSheet
from iaa_core.practice.kinds import KINDS, make_problem
from iaa_core.practice.marking import AllOf, Number, OneOf
from iaa_core.views.markup import Html, bar, formula, fraction, join, paragraph
from pages.practice.exports.moodle import moodle_xml
from pages.practice.exports.portable import CLASS_STYLES, portable
from tests.pages.practice.moodle_reader import Page, read

SVG = "{http://www.w3.org/2000/svg}"
EMOTICONS = [":-)", ":)", ";-)", "8-)", ":(", ":o)", ":-/", "|-.", "}-]", "(y)", "(n)", "(h)", "( )"]
TROUBLE = [
    *EMOTICONS, *"/<>&#~{}\\%=\"' \n\x00\x1b\ud800\uffff😀é", "//", "]]>", "<b>", "</text>", "<!--", "&amp;", "&#126;",
    "$course$", "top", "$$", r"\(", r"\}", "{1:NUMERICAL:=1}", "{#1}", "%100%", "@@PLUGINFILE@@", "{mlang en}",
]  # fmt: skip
hostile = st.lists(st.sampled_from(TROUBLE) | st.characters(), max_size=6).map("".join)
every_kind = pytest.mark.parametrize("kind", KINDS)


@dataclass
class Given:
    """A problem made of whatever a test needs."""

    asked: list
    text: Html = Html()  # noqa: RUF009
    title: str = "Given"

    def parts(self):
        return self.asked

    def question(self):
        return self.text

    solution = question


def simple(kind="a", title="Given"):
    return Exercise.of(kind, Given([Number("x", 1)], title=title))


def exported(*exercises, title="Week 1", student=""):
    return read(moodle_xml(Homework(title, [StudentSheet(1, student, exercises)])))


def field_of(part):
    return exported(Exercise.of("a", Given([part])))[0].fields[0]


@cache
def examples(kind):
    """A few exercises that could be set, each with its question as Moodle reads it."""
    problems = (make_problem(kind, seed) for seed in range(200))
    fair = (problem for problem in problems if tells_methods_apart(problem.parts()))
    exercises = [Exercise.of(kind, problem) for problem in islice(fair, 4)]
    assert exercises
    return list(zip(exercises, exported(*exercises), strict=True))


def fields(kind):
    return [pair for exercise, question in examples(kind) for pair in zip(exercise.parts, question.fields, strict=True)]


def texts(kind):
    """Each question and each solution: our HTML, Moodle's HTML and its files."""
    for exercise, question in examples(kind):
        yield exercise.question, question.text, question.files["questiontext"]
        yield exercise.solution, question.general_feedback, question.files["generalfeedback"]


def writable(text):
    return "".join(c if c in "\t\n\r" or (c >= " " and not 0xD800 <= ord(c) < 0xE000 and c not in "\ufffe\uffff")
                   else "\ufffd" for c in text)  # fmt: skip


def as_name(text):
    return unicodedata.normalize("NFKC", writable(" ".join(text.split())))


@every_kind
def test_the_right_answers_and_tolerances_are_those_of_the_key(kind):
    for part, field in fields(kind):
        assert field.weight == 1
        if isinstance(part, Number):
            key = Accepted.around(part.value)
            assert field.right == field.answers[:1]
            assert field.right[0].text == f"{key.value:f}:{key.tolerance:f}"
            assert field.grade(key.value) == (1, "")
        else:
            assert [answer.text for answer in field.answers] == list(part.options)
            assert {answer.text for answer in field.right} == set(part.right)
            assert field.grade(part.right if isinstance(part, AllOf) else part.right[0]) == (1, "")


@every_kind
def test_every_slip_earns_nothing_and_gets_its_hint(kind):
    for part, field in fields(kind):
        if isinstance(part, Number):
            for value, hint in part.slips:
                typed = [round(value, 10)]
                if sum(abs(other - value) < 0.001 for other, _ in part.slips) == 1 and abs(value) > 0.01:
                    typed.append(round(value, 3))
                for grade in map(field.grade, typed):
                    assert grade.fraction == 0
                    assert hint in grade.feedback
        elif isinstance(part, OneOf):
            for option in set(part.options) - set(part.right):
                assert field.grade(option) == (0, part.slips.get(option, ""))


@every_kind
def test_a_question_says_how_to_round_and_its_feedback_begins_with_the_answers(kind):
    for exercise, question in examples(kind):
        assert (HOW_TO_ROUND in question.text) == any(isinstance(part, Number) for part in exercise.parts)
        answers = " · ".join(f"{part.label}: {part.answer}" for part in exercise.parts)
        assert Page(question.general_feedback).text.startswith(answers)


@every_kind
def test_nothing_needs_our_style_sheets(kind):
    for ours, moodles, files in texts(kind):
        used = {name for _, attributes in Page(ours).tags for name in attributes.get("class", "").split()}
        assert used <= set(CLASS_STYLES)
        assert not re.search(r"class=|<svg|<details|<style|var\(|light-dark", moodles)
        assert not any(re.search(rb"iaa-|var\(|light-dark", file) for file in files.values())


@every_kind
def test_every_picture_is_a_file_that_stands_alone(kind):
    for ours, moodles, files in texts(kind):
        images = [attributes for tag, attributes in Page(moodles).tags if tag == "img"]
        described = [attributes["aria-label"].split() for tag, attributes in Page(ours).tags if tag == "svg"]
        assert [image["alt"].split() for image in images] == described
        assert [image["src"] for image in images] == [f"@@PLUGINFILE@@/{name}" for name in files]
        for image, (name, file) in zip(images, files.items(), strict=True):
            svg = ElementTree.fromstring(file)
            assert re.fullmatch(r"picture-\d+\.svg", name)
            assert len(svg) > 0
            assert all(element.tag.startswith(SVG) for element in svg.iter())
            assert (svg.get("width"), svg.get("height")) == (image["width"], image["height"])
            assert 100 <= int(image["width"]) <= 900


def test_each_kind_has_a_category_and_each_name_says_where_the_exercise_is():
    exercises = [simple("a", "Trees"), simple("b", "Bayes"), simple("a", "Trees")]
    homework = Homework("Week 3/4", [StudentSheet(7, "Ada", exercises), StudentSheet(100, "", exercises)])
    assert [(*question.category, question.name) for question in read(moodle_xml(homework))] == [
        ("Week 3/4", "Trees", "Trees, sheet 007, problem 1: Ada"),
        ("Week 3/4", "Trees", "Trees, sheet 007, problem 3: Ada"),
        ("Week 3/4", "Trees", "Trees, sheet 100, problem 1"),
        ("Week 3/4", "Trees", "Trees, sheet 100, problem 3"),
        ("Week 3/4", "Bayes", "Bayes, sheet 007: Ada"),
        ("Week 3/4", "Bayes", "Bayes, sheet 100"),
    ]
    assert moodle_xml(homework) == moodle_xml(homework)


@pytest.mark.parametrize(("title", "name"), [(" ", "Homework"), ("top", "“top”"), ("/" * 300, "/" * 254 + "…")])
def test_a_title_that_moodle_would_drop_or_refuse_still_names_a_category(title, name):
    (question,) = exported(simple(), title=title, student="x" * 300)
    assert question.category == (name, "Given")
    assert question.name.startswith("Given, sheet 01: xxx")


def test_slips_that_are_near_each_other_or_tiny_keep_their_own_hints():
    slips = [(0.6029, "a"), (0.6041, "b"), (0.5987, "c"), (0.0014, "d"), (0, "e"), (-0.3, "f"), (-0.3, "g")]
    field = field_of(Number("x", 0.9, slips))
    for value, hint in slips:
        expected = (0, "f Or: g" if value < 0 else hint)
        assert field.grade(value) == field.grade(round(value, 3)) == expected
    assert field.grade(0.61) == (0, "b")
    assert field.grade(0.7) == (0, "")


def test_the_width_of_a_box_says_nothing_about_its_answer():
    boxes = [field_of(Number("x", value)) for value in (0, 1, -0.0012345)]
    assert len({max(len(f"{answer.value:f}") for answer in box.answers) for box in boxes}) == 1
    assert boxes[0].grade(Decimal(0)).fraction == 1


def test_a_wrong_tick_loses_the_mark_and_too_few_ticks_earn_a_share():
    (question,) = exported(Exercise.of("a", Given([AllOf("Pick", "ABCDE", "ABCD", "Too few.", "Too many.")])))
    (field,) = question.fields
    assert field.grade(list("ABCDE")) == (0, "Too many.")
    assert field.grade(list("AB")) == (0.5, "")
    assert "Too few." in question.general_feedback


def test_a_fraction_is_not_ambiguous_without_its_styles():
    written = formula(fraction("a + b", 2), " + ", fraction(1, join("1 + ", fraction("x", 0.5))), "c")
    assert Page(portable(written, "").html).text == "((a + b)/2) + (1/(1 + (x/0.5)))c"


def test_a_bar_keeps_its_length():
    _, (_, filling) = Page(portable(bar(0.25), "").html).tags
    assert {"display:block", "width:25.0%"} <= set(filling["style"].split(";"))


@given(hostile.filter(lambda title: title.strip() not in ("", "top")), hostile)
@example("/a//b/", "<b>Ada</b> &amp; ]]> <Bo")
@example("$course$", "\x00")
def test_titles_and_names_stay_text(title, student):
    (question,) = exported(simple(), title=title, student=student)
    assert [as_name(name) for name in question.category] == [as_name(title), "Given"]
    assert as_name(question.name) == as_name("Given, sheet 01" + (f": {student}" if student.strip() else ""))


@given(hostile)
@example("".join(TROUBLE))
@example("\\")
@example("\n")
def test_labels_options_hints_and_descriptions_stay_text(text):
    text = text.replace("\r", "\n")
    option, shown = f"{text}b{text}", writable(text)
    parts = [
        Number(text, 1, [(2, text)]),
        OneOf(text, ["a", option], ["a"], {option: text}),
        AllOf(text, ["a", "c", option], ["a", "c"], text, text),
    ]
    picture = Html('<svg viewBox="0 0 9 9" aria-label="{0}"><text>{0}</text></svg>').format(text)
    (question,) = exported(Exercise.of("a", Given(parts, Html(writable(paragraph(text) + picture)))))
    number, one, many = question.fields
    assert number.grade(2) == one.grade(writable(option)) == many.grade([writable(option)]) == (0, shown)
    assert one.answers[1].text == many.answers[2].text == writable(option)
    assert re.findall(r"\{[^}]*\}", question.text) == ["{#1}", "{#2}", "{#3}"]
    assert Page(question.text).text.startswith(f"Given{shown}")
    assert f"{shown}: {{#1}}" in Page(question.text).text
    assert ElementTree.fromstring(question.files["questiontext"]["picture-1.svg"]).findtext(f"{SVG}text") == shown
    for markup in (question.text, question.general_feedback, number.source, one.source, many.source):
        assert {tag for tag, _ in Page(markup).tags} <= {"p", "b", "div", "img"}
        assert not any(active in markup for active in [*EMOTICONS, "$$", "\\", "{mlang"])
        assert markup.count("@@PLUGINFILE@@") == markup.count("<img")
