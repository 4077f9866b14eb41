"""A question from its asking to its reveal, and what the phones may know before that."""

import json
import re
from dataclasses import replace

import msgspec
import pytest

from iaa_core.practice.kinds import KINDS, make_problem
from iaa_core.practice.marking import AllOf, OneOf
from pages.lectures.slides import file, library, questions
from pages.lectures.slides.lecture import Lecture, Question, Slide, Step
from pages.lectures.slides.playback import Playback, slide_digest
from pages.lectures.slides.views import VIEWS
from pages.live.protocol import Pace
from pages.shell import session
from pages.shell.visitor import Visitor
from pages.workspace.class_results import CountedQuestion
from pages.workspace.scene import Scene
from tests.pages.classroom.hall import (
    CHOICE,
    NUMBER,
    SECRET,
    Lecturer,
    asking,
    counts_of,
    in_a_loop,
    name_of,
    posted,
    setting_of,
)

SUPPLIED = {
    slide.title: replace(slide, steps=slide.steps[: step + 1])
    for item in library.supplied().values()
    for slide in library.lecture_of(item).slides
    for step in range(len(slide.steps))
    if questions.asks(slide, step)
}
LINES = SUPPLIED["Many lines separate the same points"]
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def visitor(monkeypatch):
    visitor = Visitor(Scene())
    monkeypatch.setattr(session, "visitor_with", {visitor.secret: visitor}.get)
    return visitor


async def ask(visitor, **request):
    return await posted("/api/lecturer", visitor.secret, request)


def with_first_step(slide, **change):
    return replace(slide, steps=(replace(slide.steps[0], **change),))


def right_answer(part):
    if isinstance(part, AllOf):
        return [part.options.index(option) for option in part.right]
    return part.options.index(part.right[0]) if isinstance(part, OneOf) else repr(float(part.value))


@in_a_loop
async def test_two_votes_stand_side_by_side_with_their_slips():
    lecturer = Lecturer()
    await lecturer.begin(asking(CHOICE, NUMBER))
    await lecturer.answers([[0, "0,56"], [0, "13/16"], [1, None], [None, "7"]])
    await lecturer.change(vote=1)
    await lecturer.answers([[1, "81.25%"], [0, None]])
    reply = await lecturer.change(stage="revealed")
    assert reply["outcome"]["counted"] == reply["counted"]
    choice, number = reply["counted"]["parts"]
    assert (choice["answered"], number["answered"]) == ([3, 2], [3, 1])
    assert [list(row.values()) for row in choice["rows"] + number["rows"]] == [
        ["Gini", False, "That is CART's.", [2, 1]],
        ["Gain", True, "", [1, 1]],
        ["Error", False, "", [0, 0]],
        ["0.8125", True, "", [1, 1]],
        ["0.56", False, "You took ln.", [1, 0]],
        ["Others, too high", False, "", [1, 0]],
    ]
    own = [(await lecturer.look(phone))["view"]["own"] for phone in ("phone 1", "phone 2", "a latecomer")]
    assert own[0] == [{"given": "Gini", "right": False, "slip": "That is CART's."}, None]
    assert own[1:] == [None, None]  # a phone's result is that of the last vote


@in_a_loop
async def test_only_the_newest_answer_to_the_open_vote_counts():
    lecturer = Lecturer()
    await lecturer.begin(asking(CHOICE))
    for number, option in (2, 1), (2, 1), (3, 2), (1, 0):
        await lecturer.answer("Ana", [option], number)
    await lecturer.server.post("poll", "Rui", {"ballot": "earlier.0", "answer": [9, [0]]})
    await lecturer.change(stage="revealed")
    await lecturer.answer("Ana", [1], 4)
    await lecturer.lead()
    assert lecturer.votes == [{name_of("Ana"): [3, [2]]}, {}]
    assert counts_of(lecturer.counted) == [{"Gini": [0], "Gain": [0], "Error": [1]}]


@in_a_loop
async def test_nothing_that_is_sent_before_the_reveal_depends_on_the_right_answer():
    async def sent(*parts):
        lecturer = Lecturer()
        replies = [await lecturer.begin(asking(*parts))]
        for change in {"stage": "frozen"}, {"stage": "open", "vote": 1}, {"stage": "closed"}:
            replies += [(await lecturer.answer("Ana", [1, "0.5625"])).json, await lecturer.change(**change)]
        assert replies[-1].pop("counted")["parts"][0]["answered"] == [1, 1]
        replies += [await lecturer.look("Ana")]
        return json.dumps(replies).replace(lecturer.known["epoch"], "")

    assert await sent(CHOICE, NUMBER) == await sent(replace(CHOICE, right=(), slips={}), Question(kind="number"))


@pytest.mark.parametrize("title", SUPPLIED)
@in_a_loop
async def test_a_supplied_question_can_be_put_to_the_room(title):
    slide, lecturer = SUPPLIED[title], Lecturer()
    playback = Playback("", Lecture("", (slide,)), "", Pace())
    place = playback.nearest(0, len(slide.steps))
    parts = questions.asked(slide, place.step, playback.scene(place))
    screen = (await lecturer.begin(setting_of(slide)))["screen"]
    assert (await lecturer.look("Ana"))["view"]["screen"] == screen
    is_tap = [part["kind"] == "tap" for part in screen["parts"]]
    await lecturer.answers(
        [[[0.5, 0.5] if tap else right_answer(part) for tap, part in zip(is_tap, parts, strict=True)]]
    )
    counted = msgspec.convert((await lecturer.change(stage="revealed"))["counted"], CountedQuestion)
    for tap, part in zip(is_tap, counted.parts, strict=True):
        assert [row.counts for row in part.rows if (row.right or tap) and any(row.counts)] == [(1,)]
        assert not [row.slip for row in part.rows if row.slip and json.dumps(row.slip)[1:-1] in json.dumps(screen)]


@pytest.mark.parametrize("kind", KINDS)
@in_a_loop
async def test_a_practice_problem_can_be_put_to_the_room(visitor, kind):
    lecturer, problem = Lecturer(), make_problem(kind, 4711)
    await lecturer.begin((await ask(visitor, type="problem", kind=kind, seed="4711")).json["setting"])
    view = (await lecturer.look("Ana"))["view"]
    assert view["screen"]["figure"] == {"panels": [problem.question()]}
    assert "4711" not in json.dumps(view)
    await lecturer.answers([[right_answer(part) for part in problem.parts()]] * 2)
    reply = await lecturer.change(stage="revealed")
    for part in msgspec.convert(reply["counted"], CountedQuestion).parts:
        assert sum(row.counts[0] for row in part.rows if row.right) == 2
    assert problem.solution() in reply["outcome"]["solution"]


@in_a_loop
async def test_a_tap_is_counted_by_its_place_on_the_board():
    lecturer = Lecturer()
    left, right, bottom, top = questions.board_on_show(LINES, 0, Scene())
    top_left = questions.Box(left, (left + right) / 2, (bottom + top) / 2, top)
    await lecturer.begin(setting_of(with_first_step(LINES, questions=(Question(kind="tap", box=top_left),))))
    taps = [[0.1, 0.9], [0.45, 0.55], [0.9, 0.9], [0.1, 0.1], [0.9, 0.1]]
    await lecturer.answers([[tap] for tap in taps])
    reply = await lecturer.change(stage="revealed")
    assert counts_of(reply["counted"]) == [{"Inside the green box": [2], "Outside the green box": [3]}]
    assert reply["outcome"]["taps"] == [[taps]]


@pytest.mark.parametrize(
    "slide",
    [
        with_first_step(LINES, panels=(), questions=(Question(kind="view"),)),
        with_first_step(SUPPLIED["From gain to gain ratio"], questions=(Question(kind="tap"),)),
    ],
)
@in_a_loop
async def test_a_tap_without_a_picture_is_refused_when_it_is_asked(slide):
    with pytest.raises(AssertionError, match="A tap needs"):
        await Lecturer().begin(setting_of(slide))


@in_a_loop
async def test_a_legend_that_the_slide_hides_is_not_sent():
    slide, lecturer = with_first_step(SUPPLIED["Can a perceptron compute XOR?"], questions=(CHOICE,)), Lecturer()
    assert "3 of 4 right" in VIEWS[slide.view].stage(Scene(slide.steps[0].settings)).frame().legend
    reply = await lecturer.begin(setting_of(with_first_step(slide, panels=("board",))))
    assert "3 of 4 right" not in json.dumps([reply, await lecturer.look("Ana")])


@in_a_loop
async def test_following_a_lecturers_own_lecture_gives_only_the_answers_that_have_been_shown():
    steps = Step("> Which?", questions=(CHOICE, NUMBER)), Step("It is the second.")
    lecturer, slides = Lecturer(), (Slide("One", steps=steps), Slide("Two", steps=steps, notes="Secret"))
    lecturer.lecture = {"name": "Trees", "text": file.write(Lecture("Trees", slides))}

    async def followed(*told):
        lecturer.decide(on_show={"lecture": "lecture~mine", "slide": 1, "stamp": "a", "told": told})
        await lecturer.lead()
        reply = (await lecturer.server.post("follow", "Ana", {})).json
        assert reply["address"]["slide"] == 2
        return reply["record"]["text"]

    for told in [], [slide_digest(replace(slides[0], title="One, before an edit"))]:
        assert not re.search("right|CART|8125|5625|took|second|Secret", await followed(*told))
    one, two = file.read(await followed(slide_digest(slides[0]))).slides
    assert (one, len(two.steps)) == (slides[0], 1)
    lecturer.decide(on_show=None)
    await lecturer.lead()
    assert (await lecturer.server.post("follow", "Ana", {})).status == 409


@in_a_loop
async def test_what_a_phone_types_reaches_the_lecturer_only_if_it_is_a_number():
    lecturer = Lecturer()
    await lecturer.begin(asking(Question(kind="number")))
    await lecturer.answers([["rude"], ["1 rude"], ["√rude"], ["nan"], ["1e300"], ["1/0"], ["0,5"], ["sqrt(4)"]])
    reply = await lecturer.change(stage="revealed")
    assert "rude" not in json.dumps(reply)
    assert counts_of(reply["counted"]) == [{"0.5": [1], "2": [1]}]


@in_a_loop
async def test_a_lecturers_words_make_no_markup(visitor):
    lecturer, text = Lecturer(), f"{MARKUP} [a](javascript:b) ![c](d) $\\text{{{MARKUP}}}$"
    await lecturer.begin((await ask(visitor, type="own", text=text, options=[MARKUP, "No"])).json["setting"])
    screen = (await lecturer.look("Ana"))["view"]["screen"]
    assert set(re.findall(r"<(\w+)", screen["html"])) <= {"p", "span", "math", "mtext"}
    assert screen["parts"][0]["options"] == [MARKUP, "No"]
    assert (await lecturer.change(stage="revealed"))["counted"]["text"].startswith(MARKUP)


@in_a_loop
async def test_zero_does_not_pass_for_a_lecturers_small_number(visitor):
    lecturer = Lecturer()
    await lecturer.begin((await ask(visitor, type="own", text="P?", options=[], right="0,0002")).json["setting"])
    await lecturer.answers([["0"], ["1/5000"], ["0.01"]])
    counted = (await lecturer.change(stage="revealed"))["counted"]
    assert counts_of(counted) == [{"0.0002": [1], "Others, too high": [1], "Others, too low": [1]}]


@in_a_loop
async def test_an_invitation_has_the_code_that_its_secret_leads(visitor):
    made = (await ask(visitor, type="start", page="https://example.edu/~/+/join")).json
    assert made["invitation"]["link"] == f"https://example.edu/~/+/join?code={made['code']}"
    assert made["invitation"]["address"] == "example.edu/join"
    server, request = Lecturer().server, {"plan": {"number": 0}}
    replies = [await server.post("lead", secret, request, made["code"]) for secret in (SECRET, made["secret"])]
    assert [reply.status for reply in replies] == [403, 200]


@pytest.mark.parametrize(
    "sent",
    [
        {"type": "start", "page": "https://[example.edu"},
        {"type": "start", "page": "https://example.edu/" + "😀" * 1500},
        {"type": "start", "page": "https://example.edu/\ud800"},
        {"type": "own", "text": "\ud800", "options": []},
        {"type": "own", "text": "Which?", "options": ["a", "\ud800"]},
        {"type": "own", "text": "Which?", "options": [], "right": "\ud800"},
        {"type": "own", "text": " ", "options": []},
        {"type": "own", "text": "Which?", "options": ["a"]},
        {"type": "own", "text": "Which?", "options": ["a", "a"]},
        {"type": "own", "text": "Which?", "options": ["a", "b"], "right": "c"},
        {"type": "problem", "kind": "\ud800"},
        {"type": "problem", "kind": "split", "seed": "9" * 99},
        {"type": "slide", "edition": "old", "slide": 0, "step": 0},
        {"type": "board", "points": {"xy": 1}},
    ],
)
@in_a_loop
async def test_what_cannot_be_asked_is_refused_with_a_reason(visitor, sent):
    status, reply = await ask(visitor, **sent)
    assert status in (400, 409, 422)
    assert reply["refused"]
