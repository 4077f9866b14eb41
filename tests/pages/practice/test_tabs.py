"""The Practice page's tabs, without a browser."""

import json

import pytest

from iaa_core.errors import DataError
from iaa_core.practice.homework.answer_key import tells_methods_apart
from iaa_core.practice.kinds import KINDS, make_problem
from pages.lectures.slides import capture, library
from pages.live.protocol import Pace
from pages.practice import figure as practice
from pages.practice.teaching import TITLES, teaching_slides
from pages.workspace.formats import links
from pages.workspace.scene import Scene
from tests.pages.apps import app_at, replies, saved_files, visitor_of
from tests.pages.live.browser import Browser


def opened(settings=None, **address):
    app = app_at("Practice", Scene(settings or {}), Pace(between_reports=30, before_pause=0))
    app.query_params.update(address)
    return app.run()


def workspace(app):
    assert not app.exception
    return visitor_of(app).scene.workspace


def named(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def check(app, *answers):
    for box, answer in zip(app.text_input, answers, strict=True):
        box.set_value(answer)
    named(app.button, "Check").click().run()
    return workspace(app).record.outcome("impurity", 3)


def frame(app):
    return replies(app)[0]["frame"]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_leads_to_its_slides_and_some_slide_leads_to_it(kind):
    lectures = {key: library.lecture_of(item).slides for key, item in library.supplied().items()}
    addresses = [each.address for each in teaching_slides(kind)]
    assert [lectures[each["lecture"]][int(each["slide"]) - 1].title for each in addresses] == TITLES[kind]
    assert kind in {slide.practice for slides in lectures.values() for slide in slides}


def test_checking_one_part_at_a_time_is_no_mistake_and_nor_is_reading_the_solution_afterwards():
    app = opened(kind="impurity", seed="3")
    assert check(app, "0.971", "", "what?") is None
    assert check(app, "0.971", "0.48", "0.4") == "alone"
    named(app.toggle, "Show the worked solution").set_value(True).run()
    assert check(app, "0.5", "0.48", "0.4") == "alone"


@pytest.mark.parametrize("help_taken", ["wrong answer", "hint", "solution"])
def test_help_is_recorded(help_taken):
    app = opened(kind="impurity", seed="3")
    if help_taken == "hint":
        named(app.button, "Show a hint").click().run()
    elif help_taken == "solution":
        named(app.toggle, "Show the worked solution").set_value(True).run()
    assert check(app, "0.673" * (help_taken == "wrong answer"), "", "") == "unsolved"
    assert check(app, "0.971", "0.48", "0.4") == "helped"


def test_hints_come_one_at_a_time_and_the_next_problem_starts_without():
    app, hints = opened(kind="impurity", seed="3"), make_problem("impurity", 3).hints()

    def on_show():
        return [hint in "".join(element.proto.body for element in app.get("html")) for hint in hints]

    for count in range(len(hints)):
        assert on_show() == [i < count for i in range(len(hints))]
        app.button(key="iaa-hint").click().run()
    assert all(on_show())
    assert app.button(key="iaa-hint").disabled
    named(app.button, "Next problem").click().run()
    assert not any(on_show())


def test_the_address_of_a_problem_wins_over_the_tab_that_was_open():
    app = opened({"practice.tab": "homework"}, kind="bayes", seed="7")
    assert named(app.number_input, "Problem number").value == 7
    assert not workspace(app).homework


@pytest.mark.parametrize(
    "stored", [7, {"topics": [], "problems": [["gone", 1]]}, {"topics": 3, "problems": []}, {"problems": None}]
)
def test_a_damaged_round_gives_way_to_a_new_one(stored):
    app = opened({"round": stored}, tab="round")
    named(app.button, "Start a round").click().run()
    assert named(app.button, "Check")


def test_homework_is_kept_once_it_is_used_and_new_homework_keeps_the_class_but_not_the_phrase():
    app = opened(tab="homework")
    shown = named(app.text_input, "Secret phrase").value
    assert not workspace(app).homework
    named(app.button, "Sheets").click().run()
    (first,) = workspace(app).homework.values()
    assert first.phrase == shown
    assert "30 sheets with 3 problems" in frame(app)["panels"][0]["html"]
    named(app.text_area, "Class list").set_value("Name\n<b>Ana</b>").run()
    assert "to “&lt;b&gt;Ana&lt;/b&gt;”" in frame(app)["panels"][0]["html"]
    assert "If it is a heading" in frame(app)["notes"][0]
    named(app.button, "New homework").click().run()
    old, new = workspace(app).homework.values()
    assert (old.phrase, old.class_list, new.name) == (first.phrase, new.class_list, "Homework 2")
    assert named(app.text_input, "Secret phrase").value == new.phrase != old.phrase
    files = saved_files(app)
    assert list(files) == ["Homework 1 sheets.html"]
    assert b"<!doctype html>" in files["Homework 1 sheets.html"]


def test_a_plan_that_cannot_be_met_says_why_and_offers_no_files():
    app = opened(tab="homework")
    assert not named(app.button, "Moodle XML").disabled
    named(app.multiselect, "Kinds of problem").set_value([]).run()
    assert frame(app)["hint"] == "Choose at least one kind of problem."
    assert named(app.button, "Moodle XML").disabled


def test_a_phrase_is_not_lost_by_a_slip_of_the_hand():
    app = opened(tab="homework")
    first = named(app.text_input, "Secret phrase").value
    named(app.text_input, "Secret phrase").set_value(" ").run()
    assert named(app.text_input, "Secret phrase").value == first
    named(app.text_input, "Secret phrase").set_value("abc").run()
    assert "phrase is short" in frame(app)["notes"][0]
    named(app.button, "Go back to the phrase before").click().run()
    assert [plan.phrase for plan in workspace(app).homework.values()] == [first]


def test_too_many_versions_get_a_message():
    app = opened(tab="homework")
    named(app.number_input, "Number of versions, if there is no list").set_value(600).run()
    assert "from 1 to 500" in frame(app)["hint"]


def test_a_slide_is_made_only_of_the_problem_on_screen():
    app = opened(tab="round")
    for _ in ("a round is offered", "the homework tab"):
        with pytest.raises(DataError, match="Open a problem first"):
            capture.title_of("Practice", visitor_of(app).scene)
        app.query_params["tab"] = "homework"
        app.run()
    app.query_params["tab"] = "round"
    named(app.run().button, "Start a round").click().run()
    scene = visitor_of(app).scene
    settings = capture.slide_of_page("Practice", scene, capture.title_of("Practice", scene)).steps[0].settings
    assert (settings["practice.problem.kind"], settings["practice.problem.seed"]) == scene.settings["round"][
        "problems"
    ][0]


def marks(app):
    return [text for element in app.markdown if "✓" in (text := element.value) or "✗" in text]


def settings(app):
    return json.loads(json.dumps(dict(visitor_of(app).scene.settings)))


def test_a_mark_goes_when_its_answer_is_changed():
    app = opened(kind="impurity", seed="3")
    check(app, "0.971", "0.48", "0.4")
    assert (len(marks(app)), len(app.success)) == (3, 1)
    app.text_input[1].set_value("99").run()
    assert (len(marks(app)), len(app.success)) == (2, 0)
    app = opened(kind="perceptron", seed="3")
    app.radio[0].set_value("+1")
    named(app.button, "Check").click().run()
    assert marks(app)
    assert not marks(app.radio[0].set_value("−1").run())


def test_answers_marks_and_hints_outlive_a_reload_and_a_new_round_and_are_in_no_link():
    app = opened(kind="hinge", seed="3")
    app.pills[0].set_value(["P", "S"])
    app.text_input[0].set_value("12345")
    named(app.button, "Check").click().run()
    app.text_input[1].set_value("0,5").run()
    app.button(key="iaa-hint").click().run()
    in_a_round = opened(settings(app), tab="round")
    named(in_a_round.button, "Start a round").click().run()
    again = opened(settings(in_a_round), kind="hinge", seed="3")
    assert [box.value for box in (*again.pills, *again.text_input)] == [["P", "S"], "12345", "0,5"]
    assert (len(marks(again)), again.button(key="iaa-hint").label) == (2, "Next hint")
    shared = links.open_token(links.link_token(visitor_of(again).scene, "Practice")).scene
    assert "12345" not in str(shared.settings)


@pytest.mark.parametrize("draft", [7, {"answers": [1], "hints": "2"}, {"answers": [[[]], {}, 3], "hints": 99}])
def test_a_damaged_draft_gives_empty_boxes(draft):
    app = opened({"round": {"drafts": {"hinge 3": draft}}}, kind="hinge", seed="3")
    assert [box.value for box in (*app.pills, *app.text_input)] == [[], "", ""]


def is_fair(kind, seed):
    return tells_methods_apart(make_problem(kind, int(seed)).parts())


def test_the_page_deals_only_problems_that_tell_slips_apart_but_an_address_keeps_its_own():
    def on_show(app):
        return named(app.selectbox, "Kind of problem").value, named(app.number_input, "Problem number").value

    assert not any(is_fair(*problem) for problem in [("bayes", 1), ("bayes", 7), ("bayes", 8), ("metrics", 35)])
    app = opened(kind="bayes", seed="7")
    assert on_show(app) == on_show(opened(settings(app))) == ("bayes", 7)
    assert is_fair(*on_show(named(app.button, "Next problem").click().run()))
    other_kind = named(opened(kind="impurity", seed="35").selectbox, "Kind of problem").set_value("metrics").run()
    for dealt in (other_kind, opened(kind="bayes"), opened(settings(app), kind="metrics", start="35")):
        assert is_fair(*on_show(dealt))
    assert (on_show(dealt)[1] > 35, list(dealt.query_params)) == (True, ["kind", "start"])  # so that Back leaves
    assert list(named(dealt.button, "Next problem").click().run().query_params) == ["kind", "seed"]


def test_a_slide_deals_only_problems_that_tell_slips_apart():
    tab = Browser.on(practice.TAB, Scene({practice.KIND: "bayes", practice.SEED: 7}))
    assert is_fair("bayes", tab.stage.shown[0].sets[practice.SEED])


def test_the_phrase_is_masked_and_is_nowhere_else_on_the_page():
    app = opened(tab="homework")
    box = named(app.text_input, "Secret phrase")
    assert box.proto.type == box.proto.PASSWORD
    others = [element for element in app.main if hasattr(element, "proto") and element is not box]
    assert not any(box.value in str(element.proto) for element in others)


def test_a_heading_and_a_cell_with_a_line_break_are_pointed_out():
    app = opened(tab="homework")
    named(app.text_area, "Class list").set_value('Name\tRole\n"Alfa\nUm"\tStudent\nBeta\tStudent').run()
    heading, broken = frame(app)["notes"]
    assert ("“Name Role”" in heading, "“Alfa Um Student”" in broken) == (True, True)
    assert "3 sheets" in frame(app)["panels"][0]["html"]
