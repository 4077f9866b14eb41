"""A costly frame comes in parts: the model first, and then the scores of that same setting."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from iaa_core import NeuralNetwork, RandomForest, cross_validate
from iaa_core.cache import CACHE
from iaa_core.data.generators import generate
from pages.evaluate import compare
from pages.lectures.slides import library
from pages.lectures.slides.playback import Place, Playback
from pages.live.scheduler import SCHEDULER
from pages.live.stage import whole_frame
from pages.playground import fits
from pages.playground.stage import playground_stage
from pages.workspace.formats.points import points_json
from pages.workspace.scene import Scene
from tests.pages.live.browser import UNHURRIED, Browser
from tests.pages.playground.frames import model_draft

IN_PARTS = UNHURRIED._replace(whole=0)
POINTS = generate("moons", 60)


@pytest.fixture(autouse=True)
def nothing_cached():
    CACHE.clear()


def opened(algorithm, pace=IN_PARTS, **settings):
    return Browser(scene=Scene({"algorithm": algorithm, "size": 50, **settings}), pace=pace)


def percents(frame, panel="scores"):
    html = next(each["html"] for each in frame["panels"] if each["name"] == panel)
    return re.findall(r">([\d.]+%)", html)


@pytest.mark.parametrize("algorithm", ["forest", "network"])
def test_the_boundary_comes_first_and_is_that_of_the_whole_frame(algorithm):
    browser = opened(algorithm)
    first, last = browser.frame, browser.ask(need=True, has="scores")["frame"]
    assert (first["lacks"], last["lacks"]) == ("scores", "")
    assert [first[part] for part in ("areas", "wrong", "legend")] == [
        last[part] for part in ("areas", "wrong", "legend")
    ]
    assert percents(first) == percents(last)[:1]
    CACHE.clear()
    assert last == opened(algorithm, UNHURRIED).frame


@pytest.mark.parametrize("algorithm", ["tree", "svm", "logistic", "bayes", "neighbours", "perceptron"])
def test_a_cheap_frame_is_whole(algorithm):
    assert opened(algorithm, UNHURRIED._replace(whole=0, epochs=0)).frame["lacks"] == ""


def test_a_replay_of_finished_fits_is_whole_at_once():
    browser = opened("network")
    browser.ask(need=True, has="scores")
    assert browser.set("Epoch", 7)["frame"]["lacks"] == ""


@pytest.mark.parametrize(
    ("key", "model"), [("forest", RandomForest(25)), ("network", NeuralNetwork(epochs=200))], ids=["forest", "network"]
)
def test_the_scores_are_those_of_the_library(key, model):
    expected = cross_validate(model, POINTS.xy, POINTS.labels)
    shown = re.findall(r"--score:(\d+)%", whole_frame(model_draft(POINTS, key, {})).panels[-1].content)
    assert shown == [f"{100 * score:.0f}" for score in expected.scores]


def test_a_network_shows_its_epochs_as_they_are_trained_and_no_score_before_the_last():
    browser, epochs = opened("network", IN_PARTS._replace(epochs=1e-9)), []
    while browser.frame["lacks"] == "model":
        epochs.append(int(re.match(r"Still training: epoch (\d+) of 200", browser.frame["legend"])[1]))
        assert browser.frame["panels"][0]["title"] == f"The network at epoch {epochs[-1]}"
        assert (percents(browser.frame), "nan" in str(browser.frame["panels"])) == ([], False)
        browser.ask(need=True, has="model")
    assert len(epochs) > 5
    assert epochs == sorted(set(epochs))


def test_a_network_on_its_way_is_the_one_that_so_many_epochs_give():
    steps = NeuralNetwork(epochs=100).fit_in_steps([(POINTS.xy, POINTS.labels)])
    early, later = next(steps), next(steps)
    for model in early, later:
        plain = NeuralNetwork(epochs=model.epochs).fit(POINTS.xy, POINTS.labels)
        np.testing.assert_allclose(model.predict_proba(POINTS.xy), plain.predict_proba(POINTS.xy), atol=1e-5)


def test_the_folds_of_a_setting_that_was_left_are_never_trained_or_shown():
    browser = opened("forest")
    assert any(not training.is_done for training in fits._UNDER_WAY.values())
    left = set(fits._UNDER_WAY)
    frame = browser.ask(set={"forest.max_depth": 1}, need=True, has="scores")["frame"]
    assert (frame["values"]["forest.max_depth"], frame["lacks"], len(percents(frame))) == (1, "scores", 1)
    assert left.isdisjoint(fits._UNDER_WAY)


def test_two_who_wait_for_one_fit_share_its_steps():
    one, other = (model_draft(POINTS, "network", {"epochs": epochs}) for epochs in (30, 500))
    one.step()
    other.step()
    assert (one.lacks, other.lacks) == ("scores", "model")


def test_the_folds_give_way_to_a_busy_server():
    browser = opened("forest", IN_PARTS._replace(folds=0.01))
    with SCHEDULER.serving():
        reply = browser.ask(need=True, has="scores")
    assert (reply["busy"], "frame" in reply) == (True, False)


def test_beside_a_pinned_model_no_score_is_shown_before_it_is_known():
    browser = opened("forest", **{"pinned.algorithm": "network"})
    assert len(percents(browser.frame, "pinned")) == 2
    assert browser.frame["panels"][0]["html"].count("<td>…</td>") == 2 * (1 + 5)
    assert len(percents(browser.ask(need=True, has="scores")["frame"], "pinned")) == 2 * (2 + 5)


def test_training_that_diverges_says_so_in_parts_as_it_does_whole():
    settings = {"network.rate": 10, "network.activation": "relu", "network.layers": 4}
    browser = opened("network", IN_PARTS._replace(epochs=1e-9), **settings)
    while browser.frame["lacks"]:
        browser.ask(need=True, has=browser.frame["lacks"])
    assert "diverged" in browser.frame["hint"]
    assert browser.frame["hint"] == playground_stage(browser.scene).frame().hint


def test_compare_shows_its_quick_rows_first_and_names_no_leader_until_the_end():
    browser, waiting = Browser.on(compare.TAB, Scene({"size": 50}), pace=UNHURRIED._replace(between_reports=0)), []
    while "progress" in browser.last:
        if "frame" in browser.last:
            html = browser.frame["panels"][0]["html"]
            waiting.append(re.findall(r'">([\w -]+)</span></td><td><span [^>]*>…', html))
            assert "iaa-marked" not in html
        browser.ask(need=True)
    assert waiting[-1] == ["Neural network"]
    assert ["Random forest", "Neural network"] in waiting
    assert "iaa-marked" in browser.frame["panels"][0]["html"]


def test_followers_of_a_lecture_share_frames_but_not_what_one_of_them_draws():
    lecture = library.lecture_of(library.supplied()["1"])
    place = Place(next(i for i, slide in enumerate(lecture.slides) if slide.view == "Playground"))
    one, other = (Playback("1", lecture, name, UNHURRIED) for name in ("one", "other"))
    first = one.take(place, None)()
    assert other.take(place, None)()["frame"] is first["frame"]
    edit = {"need": True, "edits": {first["drawing"]: points_json(POINTS)}}
    assert one.take(place, edit)()["frame"]["count"] == len(POINTS)
    assert other.take(place, None)()["frame"] is first["frame"]


def test_followers_who_wait_for_the_same_frame_have_it_made_once(monkeypatch):
    lecture = library.lecture_of(library.supplied()["1"])
    answers = [Playback("1", lecture, name, UNHURRIED).take(Place(0), None) for name in "abc"]
    monkeypatch.setattr(SCHEDULER, "_turn_seconds", 60)
    with ThreadPoolExecutor(3) as pool:
        with SCHEDULER.serving():
            waiting = [pool.submit(answer) for answer in answers]
            while len(SCHEDULER._waiting) < 3:
                time.sleep(0.001)
        assert len({id(each.result()["frame"]) for each in waiting}) == 1


def test_a_model_that_is_pinned_while_its_folds_are_trained_is_in_the_whole_frame():
    browser = opened("forest")
    browser.press("Pin to compare")
    assert len(percents(browser.ask(need=True, has="scores")["frame"], "pinned")) == 2 * (2 + 5)


def test_a_frame_that_follows_the_pointer_gets_its_scores_too():
    browser = opened("neighbours", **{"pinned.algorithm": "forest"})
    assert (browser.frame["hovers"], browser.frame["lacks"]) == (True, "scores")
    assert len(percents(browser.ask(need=True, has="scores")["frame"], "pinned")) == 2 * (2 + 5)
