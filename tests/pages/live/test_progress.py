"""Long work in a live view: slices, the pause, and work that the visitor has left."""

from iaa_core.controls import Button, Choice, Slider
from iaa_core.errors import FitError
from iaa_core.views.frame import Frame
from pages.lessons.tab import Tab
from pages.live.stage import Sheet, Work
from pages.workspace.scene import Scene
from tests.pages.live.browser import UNHURRIED, Browser

STEP_BY_STEP = UNHURRIED._replace(between_reports=-1)
DATA = Choice("data", "Data", "a", dict.fromkeys(["a", "b", "diverges", "fault"], ""))


def slow_tab(steps):
    """Its work takes three steps, each of which is noted in `steps`."""

    def view(scene):
        name = f"{DATA.value(scene.settings)}{scene.settings.get('seed', '')}"

        def job():
            for share in (0.25, 0.5, 1.0):
                steps.append(name)
                yield share
            if name in ("diverges", "fault"):
                raise FitError("It diverged.") if name == "diverges" else ZeroDivisionError
            return Sheet(lambda values: Frame(legend=f"{name} {values['n']}"), [Slider("n", "n", 1, (1, 2, 3))])

        return Work("Training", job())

    def inputs(scene):
        return [DATA, Button("again", "Reshuffle", sets={"seed": scene.settings.get("seed", 0) + 1})]

    return Tab("Slow", "slow", "", view, code=[], inputs=inputs)


def test_each_request_does_one_slice_and_the_controls_work_meanwhile():
    browser = Browser.on(slow_tab(steps := []), pace=STEP_BY_STEP)
    assert browser.last["progress"] == {"share": 0.25, "text": "Training… 25%"}
    assert ("frame" in browser.last, browser.labels) == (False, ["Data", "Reshuffle"])
    assert browser.set("Data", "b")["progress"]["share"] == 0.25
    assert browser.ask(need=True)["progress"]["share"] == 0.5
    assert browser.ask(need=True)["frame"]["legend"] == "b 1"
    assert steps == ["a", "b", "b", "b"]


def test_the_finished_views_own_controls_do_not_repeat_the_work():
    browser = Browser.on(slow_tab(steps := []))
    assert browser.set("n", 1)["frame"]["legend"] == "a 2"
    assert browser.ask(ahead={"key": "slow.n", "stops": [2]})["ahead"]["frames"][0]["legend"] == "a 3"
    assert len(steps) == 3


def test_a_change_to_the_view_is_stored_even_if_it_comes_with_a_change_of_data():
    browser = Browser.on(slow_tab([]))
    assert browser.ask(set={"data": "b", "slow.n": 2}, need=True)["frame"]["legend"] == "b 3"


def test_a_press_counts_once_however_often_it_is_sent_and_voids_earlier_frames():
    browser = Browser.on(slow_tab([]))
    revision, press = browser.last["revision"], browser.control("Reshuffle")["press"]
    for _ in range(2):
        assert browser.set("Reshuffle", press)["frame"]["legend"] == "a1 1"
    assert browser.last["revision"] != revision
    assert browser.press("Reshuffle")["frame"]["legend"] == "a2 1"


def test_long_work_pauses_until_it_is_asked_to_go_on():
    browser = Browser.on(slow_tab(steps := []), pace=STEP_BY_STEP._replace(before_pause=-1))
    assert "paused at 25%" in browser.frame["panels"][0]["html"]
    browser.ask(need=True)
    assert len(steps) == 1
    browser.conversation.pace = UNHURRIED
    assert browser.press("Keep going")["frame"]["legend"] == "a 1"
    assert "Keep going" not in browser.labels


def test_failed_work_says_why_and_leaves_the_controls(caplog):
    browser = Browser.on(slow_tab([]), Scene({"data": "diverges"}))
    assert browser.frame["hint"] == "It diverged."
    assert "try another setting" in browser.set("Data", "fault")["frame"]["hint"]
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
    assert browser.set("Data", "a")["frame"]["legend"] == "a 1"
