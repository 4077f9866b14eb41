import numpy as np

from iaa_core.controls import Slider
from iaa_core.data.points import Points
from iaa_core.errors import FitError
from iaa_core.views.frame import Frame
from pages.live.scheduler import SCHEDULER
from pages.live.stage import Board, Sheet
from pages.workspace.formats.points import points_from_json, points_json
from tests.pages.live.browser import UNHURRIED, Browser

THREE = Points(np.array([[0.0, 0], [1, 1], [2, 0]]), np.array([0, 1, 1]))
SLOW_MACHINE = UNHURRIED._replace(costly=-1)


def test_a_fresh_view_gets_points_and_a_frame_and_later_only_what_it_lacks():
    browser = Browser()
    assert len(points_from_json(browser.last["points"])) == browser.last["frame"]["count"] == 200
    reply = browser.ask(set={"tree.max_depth": 0}, need=True)
    assert "points" not in reply
    assert reply["frame"]["values"]["tree.max_depth"] == 0
    assert browser.scene.settings == {"tree.max_depth": 1}
    assert "frame" not in browser.ask(set={"tree.max_depth": 4}, need=False)


def test_an_edit_that_crosses_a_change_of_data_stays_with_its_own_data():
    browser = Browser()
    moons = browser.last["drawing"]
    reply = browser.ask(set={"source": "iris"}, edits={moons: points_json(THREE)}, need=True)
    assert reply["frame"]["count"] == len(points_from_json(reply["points"])) == 150
    assert browser.ask(set={"source": "moons"}, need=True)["frame"]["count"] == 3
    assert len(points_from_json(browser.ask(edits={moons: None}, need=True)["points"])) == 200


def test_unsound_points_are_refused_and_the_browser_is_put_right():
    browser = Browser()
    bad = points_json(Points(np.array([[np.nan, 0.0]]), np.array([0])))
    reply = browser.ask(edits={browser.last["drawing"]: bad}, need=True)
    assert len(points_from_json(reply["points"])) == 200


def test_frames_sent_ahead_equal_the_frames_asked_for_and_change_nothing():
    browser = Browser()
    ahead = browser.ask(ahead={"key": "tree.max_depth", "stops": [0, 5]})["ahead"]
    assert ahead["done"] == [0, 5]
    assert browser.scene.settings == {}
    assert ahead["frames"] == [browser.ask(set={"tree.max_depth": stop}, need=True)["frame"] for stop in (0, 5)]


def test_work_ahead_gives_way_to_another_visitors_request():
    browser = Browser()
    with SCHEDULER.serving():
        assert browser.ask(ahead={"key": "tree.max_depth", "stops": [0]})["ahead"] == {"frames": [], "done": []}


def test_a_costly_slider_is_computed_ahead_only_once():
    browser = Browser()
    browser.conversation.pace = SLOW_MACHINE
    assert len(browser.ask(ahead={"key": "tree.max_depth", "stops": [0, 1]})["ahead"]["frames"]) == 1
    assert browser.ask(ahead={"key": "tree.max_depth", "stops": [1]})["ahead"] == {"frames": [], "done": [1]}


def test_nothing_is_computed_ahead_after_a_costly_frame():
    assert Browser(pace=SLOW_MACHINE).ask(ahead={"key": "tree.max_depth", "stops": [0]})["ahead"] == {
        "frames": [],
        "done": [0],
    }


def test_epochs_are_still_sent_ahead_after_a_costly_fit():
    browser = Browser(pace=SLOW_MACHINE)
    browser.ask(set={"algorithm": "network"}, need=True)
    browser.conversation.pace = UNHURRIED
    assert len(browser.ask(ahead={"key": "network.epochs", "stops": [0, 1, 2]})["ahead"]["frames"]) == 3


def test_the_ghost_is_the_drawing_before_the_whole_gesture():
    def render(points, values, earlier):
        return Frame(legend=str(earlier and len(earlier)))

    browser = Browser(
        lambda scene: Board(render, [], {"Three": THREE}, mine=False, ghost=True).stage(scene, "lesson.tab")
    )
    for stroke, count, ghost in ((1, 2, "3"), (1, 1, "3"), (2, 3, "1")):
        edit = points_json(Points(THREE.xy[:count], THREE.labels[:count]))
        assert browser.ask(edits={"lesson.tab/Three": edit}, stroke=stroke, need=True)["frame"]["legend"] == ghost


def test_a_failure_leaves_the_view_standing(caplog):
    def render(values):
        raise FitError("It diverged.") if values["n"] == 1 else ZeroDivisionError

    browser = Browser(lambda scene: Sheet(render, [Slider("n", "n", 1, (1, 2))]).stage(scene, "lesson.tab"))
    assert browser.last["frame"]["hint"] == "It diverged."
    assert not caplog.records
    assert "points are safe" in browser.ask(set={"lesson.tab.n": 1}, need=True)["frame"]["hint"]
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
