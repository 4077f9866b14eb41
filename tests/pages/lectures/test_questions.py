"""A lecturer's own question: kept in a file, asked, edited, and hidden from a student's copy."""

import random
import re
from dataclasses import replace

import pytest

from iaa_core.data.points import Box
from iaa_core.errors import DataError
from iaa_core.practice.kinds import KINDS, make_problem
from pages.lectures.slides import capture, file, question_edits
from pages.lectures.slides.lecture import Lecture, Question, Slide, Step
from pages.lectures.slides.playback import lecture_json
from pages.lectures.slides.questions import asked, without_answers, wording
from pages.lectures.slides.views import PRACTICE_PROBLEM
from pages.lessons.questions import Estimate
from pages.practice.figure import KIND, SEED
from pages.workspace.scene import Scene

CHOICE = Question(kind="choice", label="Which?", options=("a", 'b."c"'), right=("a",), slips={'b."c"': "Not α."})
NUMBER = Question(kind="number", value=0.0, within=0.1, slips={"1/2": "A half."})
TAP = Question(kind="tap", box=Box(0.0, 1.0, 2.0, 4.0))
VIEW = Question(kind="view")
HEAD = 'format = "iaa-lecture"\nversion = 1\n[[slide]]\ntitle = "Mine"\n'


def slide_of(*questions, view="Playground", **more):
    return Slide("Mine", view, (Step(questions=questions, **more),))


def reopened(slide):
    return file.read(file.write(Lecture("Mine", (slide,)))).slides[0]


def test_a_file_keeps_each_question_with_its_step():
    steps = Step("a", {"source": "circles"}, questions=(CHOICE, NUMBER)), Step("b"), Step(questions=(TAP, VIEW))
    slide = Slide("Mine", "Playground", steps)
    assert reopened(slide) == slide
    assert lecture_json(Lecture("Mine", (slide,)))[0]["asks"] == [True, False, True]


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        ('label = "x"', "“kind” is missing"),
        ('kind = "essay"', "no kind called “essay”"),
        ('kind = "choice"\nanswer = 1', "no field called “answer”"),
        ('kind = "choice"\nvalue = 0', "cannot have “value”"),
        ('kind = "choice"\noptions = [1, 2]', "“options” must be text in quotes"),
        ('kind = "choice"\noptions = ["a", "a"]', "options are the same"),
        ('kind = "choice"\noptions = ["a", " "]', "cannot be empty"),
        ('kind = "choice"\noptions = ["a"]\nright = ["b"]', "“right” names “b”"),
        ('kind = "choice"\noptions = ["a"]\nslips.b = "x"', "“slips” names “b”"),
        ('kind = "choice"\noptions = ["a"]\nright = ["a"]\nslips.a = "x"', "cannot have a slip"),
        (f'kind = "choice"\noptions = {list("abcdefghijk")}', "10 options"),
        (f'kind = "number"\nlabel = "{"x" * 121}"', "120 characters"),
        (f'kind = "number"\nslips.1 = "{"x" * 201}"', "200 characters"),
        ('kind = "number"\nvalue = nan', "finite"),
        ('kind = "number"\nwithin = inf', "finite"),
        ('kind = "number"\nwithin = -1', "negative"),
        ('kind = "tap"\nbox = [0, 1, 0]', "four numbers"),
        ('kind = "tap"\nbox = [1, 0, 0, 1]', "four numbers"),
        ("[[slide.question]]\n".join(['kind = "tap"\n'] * 9), "8 parts"),
    ],
)
def test_a_bad_question_is_refused_with_its_slide_and_its_fault(table, fault):
    with pytest.raises(DataError, match=f"Slide 1 .“Mine”.*{re.escape(fault)}"):
        file.read(f"{HEAD}[[slide.question]]\n{table}")


@pytest.mark.parametrize(
    ("slide", "reason"),
    [
        (slide_of(), "no question"),
        (slide_of(Question(kind="choice", options=("a",))), "two options"),
        (slide_of(Question(kind="number", slips={"half": "x"})), "“half” is not a number"),
        (slide_of(Question(kind="tap"), view=""), "needs a picture"),
        (slide_of(TAP, view="Bayes/The theorem"), "shows a board"),
        (slide_of(TAP, panels=("diagram",)), "shows a board"),
        (slide_of(VIEW), "no question of its own"),
        (slide_of(VIEW, view=""), "no question of its own"),
    ],
)
def test_a_half_written_question_is_kept_but_not_asked(slide, reason):
    with pytest.raises(DataError, match=reason):
        asked(reopened(slide), 0, Scene())


def test_each_kind_is_marked():
    choice, number, tap = asked(slide_of(CHOICE, NUMBER, TAP), 0, Scene())
    assert [choice.mark(option) for option in choice.options] == [("right", ""), ("wrong", "Not α.")]
    marks = [("right", ""), ("wrong", "A half."), ("wrong", ""), ("blank", "")]
    assert [number.mark(text) for text in ("−0,1", "55%", "0.11", " ")] == marks
    assert number.mark("many").verdict == "unreadable"
    assert [tap.mark(tap.place_of(*xy)).verdict for xy in [(0.5, 3), (3, 0.5), (0.5, 5)]] == ["right", "wrong", "wrong"]


def test_an_estimate_goes_to_the_nearest_number_that_is_known():
    estimate = Estimate("", 0.65, 0.01, [(0.635, "Slip.")])
    assert [estimate.mark(text).hint for text in ("0.643", "0.641")] == ["", "Slip."]
    assert [estimate.mark(text).verdict for text in ("0.66", "0.661")] == ["right", "wrong"]
    assert Estimate("", None, 1.0).mark("0").verdict == "wrong"


@pytest.mark.parametrize("kind", KINDS)
def test_a_practice_slide_asks_its_problem_without_a_table(kind):
    slide = Slide("Try it", PRACTICE_PROBLEM, (Step(), Step(panels=("solution",))))
    parts = asked(slide, 0, Scene({KIND: kind, SEED: 7}))
    assert [(each.label, each.answer) for each in parts] == [
        (each.label, each.answer) for each in make_problem(kind, 7).parts()
    ]
    assert lecture_json(Lecture("Mine", (slide,)))[0]["asks"] == [True, False]
    assert without_answers(slide).steps == (Step(),)


def test_the_wording_is_the_steps_own_question_or_the_title():
    slide = Slide("Title", steps=(Step("Since 2 > 1:\n\n> Is it **so**?\n>Why?\n\nThink."), Step("2 > 1")))
    assert [wording(slide, step) for step in (0, 1)] == ["Is it **so**?\nWhy?", "Title"]


def test_a_copy_without_answers_ends_at_the_question():
    slide = Slide("Mine", "Playground", (Step("a"), Step("b", questions=(CHOICE, NUMBER, TAP)), Step("The answer")))
    bare = replace(CHOICE, right=(), slips={}), Question(kind="number"), Question(kind="tap")
    assert reopened(without_answers(slide)).steps == (Step("a"), Step("b", questions=bare))
    assert len(without_answers(Slide("Mine", steps=(Step("> Why?"), Step("Because")))).steps) == 1
    assert without_answers(told := Slide("Mine", steps=(Step("2 > 1"), Step("b")))) == told


def test_another_view_keeps_the_lecturers_questions_but_not_what_was_the_old_views():
    step = Step(questions=(CHOICE, VIEW, TAP))
    slide = capture.with_view(Slide("Mine", "Figures/Several lines", (step, step)), "Playground")
    assert [each.questions for each in slide.steps] == [(CHOICE, Question(kind="tap"))] * 2


def test_keeping_the_view_keeps_the_question():
    kept = capture.with_view_as_it_is(slide_of(CHOICE, TAP), 0, Scene({"source": "circles"}), None).steps[0]
    assert (kept.settings["source"], kept.questions) == ("circles", (CHOICE, TAP))


def test_a_reworded_option_stays_right_or_keeps_its_slip():
    reworded = question_edits.with_option(question_edits.with_option(CHOICE, 0, "x"), 1, "y")
    assert reworded == replace(CHOICE, options=("x", "y"), right=("x",), slips={"y": "Not α."})
    assert question_edits.with_option(reworded, 0, "") == replace(reworded, options=("y",), right=())
    assert question_edits.with_wrong_number(NUMBER, 0, "0.4").slips == {"0.4": "A half."}
    with pytest.raises(DataError, match="already has"):
        question_edits.with_option(reworded, 2, "x")


def test_an_edit_changes_one_part_and_a_late_one_changes_none():
    slide = slide_of(CHOICE, NUMBER, TAP)
    assert question_edits.with_kind(slide, 0, 0, "tap") == slide_of(Question(kind="tap", label="Which?"), NUMBER, TAP)
    assert question_edits.with_kind(slide, 0, 1, None) == slide_of(CHOICE, TAP)
    assert question_edits.with_part(slide, 0, 0, "choice", lambda part: VIEW) == slide_of(VIEW, NUMBER, TAP)
    for step, position in [(1, 0), (0, 1), (0, 3)]:
        assert question_edits.with_part(slide, step, position, "choice", lambda part: VIEW) == slide


def test_no_order_of_edits_makes_a_choice_that_a_file_refuses():
    rng, question = random.Random(0), CHOICE
    for _ in range(200):
        text, other = rng.choice(["", *"abcd"]), rng.choice("abcd")
        edits = [question_edits.with_right(question, [text, other]), question_edits.with_slip(question, other, text)]
        if text not in question.options:
            edits.append(question_edits.with_option(question, rng.randrange(5), text))
        question = rng.choice(edits)
        assert reopened(slide_of(question)) == slide_of(question)


@pytest.mark.parametrize(
    ("value", "right", "wrong"), [(0.0002, "0.000205", "0"), (3, "3.01", "3.02"), (0, "0", "0.001")]
)
def test_without_a_tolerance_a_small_answer_is_told_from_zero(value, right, wrong):
    slide = Slide("One", steps=(Step(questions=(Question(kind="number", value=value),)),))
    (part,) = asked(slide, 0, Scene())
    assert [part.mark(text).verdict for text in (right, wrong)] == ["right", "wrong"]
