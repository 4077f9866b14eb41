import json

import pytest

from pages.lectures.slides import file, handout, library
from pages.lectures.slides.lecture import Lecture, Question, Slide, Step
from pages.lectures.slides.playback import Place, Playback
from pages.lectures.slides.views import PRACTICE_PROBLEM
from pages.live.protocol import Pace
from pages.workspace.workspace import OwnLecture

ADDRESS = "https://example.org/lectures"
CHOICE = Question(kind="choice", label="Which?", options=("A", "B"), right=("B",), slips={"A": "A slip"})
NUMBER = Question(kind="number", label="How many?", value=4711)


def printed(*steps, answers=True, view="Playground"):
    lecture = Lecture("Mine", (Slide("One", view, steps, notes="A note"),))
    return handout.slide_json(Playback("mine", lecture, "session", Pace()), 0, answers)


@pytest.mark.parametrize(
    ("steps", "figures"),
    [
        ([Step("a"), Step("b")], [0, 1]),
        ([Step("a"), Step(), Step(), Step("b"), Step()], [2, 4]),
        ([Step("> Why?"), Step(), Step("b")], [0, 2]),
        ([Step("a", panels=("board",)), Step(panels=("board", "scores"))], [1]),
        ([Step("a", panels=("board",)), Step(panels=("scores",))], [0, 1]),
        ([Step("a"), Step(panels=("scores",))], [0, 1]),
    ],
)
def test_all_words_have_their_figure_and_no_panel_is_lost(steps, figures):
    parts = printed(*steps)["parts"]
    assert [part["step"] for part in parts] == figures
    assert sum(part["words"].count("<p>") for part in parts) == sum(bool(step.text) for step in steps)


@pytest.mark.parametrize("asking", ["How many leaves?", "Depth 3.\n- **How many leaves?**\nThink first."])
def test_a_question_needs_no_box_to_keep_its_answer_out(asking):
    assert "Eight" not in json.dumps(printed(Step(asking), Step("Eight"), answers=False))


@pytest.mark.parametrize("view", ["Playground", ""])
def test_answers_are_there_only_if_they_are_asked_for_and_notes_never(view):
    steps = Step("> Why?", questions=(CHOICE, NUMBER)), Step("Because")
    whole, cut = printed(*steps, view=view), printed(*steps, answers=False, view=view)
    assert [each["answer"] for each in whole["parts"][0]["questions"]] == ["B", "4711"]
    assert "Because" in json.dumps(whole)
    assert "A note" not in json.dumps(whole)
    (part,) = cut["parts"]
    assert part["room"]
    assert part["questions"][0] == {"label": "Which?", "options": ["A", "B"], "answer": ""}
    assert not any(secret in json.dumps(cut) for secret in ("4711", "Because", "A slip", "A note"))


def test_a_practice_problem_loses_its_solution_and_the_answers_that_its_view_works_out():
    (whole,), (cut,) = (printed(Step(), answers=each, view=PRACTICE_PROBLEM)["parts"] for each in (True, False))
    assert all(each["answer"] for each in whole["questions"])
    assert {each["answer"] for each in cut["questions"]} == {""}
    assert (whole["panels"], cut["panels"]) == (None, ["question"])


def test_the_lecture_as_written_has_none_of_the_visitors_changes_and_follows_an_edit():
    lecture = Lecture("Mine", (Slide("One", "Playground", (Step(settings={"tree.max_depth": 1}),)),))
    playback = Playback("mine", lecture, "session", Pace())
    playback.take(Place(0), {"set": {"tree.max_depth": 3}})
    assert playback.scene(Place(0)).settings["tree.max_depth"] == 4
    assert playback.as_written.scene(Place(0)).settings["tree.max_depth"] == 1
    playback.revise(lecture.with_slide(0, Slide("Another")))
    assert playback.as_written.lecture.slides[0].title == "Another"


def test_what_every_visitor_gets_of_a_lecture_has_no_notes():
    lecture = Lecture("Mine", (Slide("One", steps=(Step("Some words"),), notes="A note"),))
    sent = json.dumps(Playback("mine", lecture, "session", Pace()).slides_json)
    assert ("Some words" in sent, "A note" in sent) == (True, False)


def test_a_code_grows_with_its_link_until_no_link_fits():
    def noise(start, count):
        return " ".join(str(pow(7, start + n, 99991)) for n in range(count))

    slides = (Slide("Short", steps=(Step(noise(0, 80)),)), Slide("Long", steps=(Step(noise(100, 300)),)))
    item = OwnLecture("Mine", file.write(Lecture("Mine", slides)))
    supplied = handout.link_json(ADDRESS, "3", library.supplied()["3"], 6)
    alone, too_long = (handout.link_json(ADDRESS, "mine", item, position) for position in (0, 1))
    assert (supplied["href"], supplied["millimetres"]) == (f"{ADDRESS}?lecture=3&slide=7", 20)
    assert len(alone["href"]) <= handout.LONGEST_LINK
    assert 30 < alone["millimetres"] <= 43
    assert too_long is None
