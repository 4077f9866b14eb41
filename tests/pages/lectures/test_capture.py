"""A slide that is made of a screen shows what that screen showed, and holds no other work of the visitor's."""

import re
from dataclasses import replace

import numpy as np
import pytest

from iaa_core.catalog import ALGORITHMS
from iaa_core.errors import DataError
from pages.lectures.slides import capture, data, file, library
from pages.lectures.slides.lecture import Lecture, Step
from pages.lectures.slides.playback import Place, Playback
from pages.lectures.slides.views import finished_stage
from pages.lessons.contents import entries
from pages.live.protocol import Pace
from pages.workspace.editing import Edits
from pages.workspace.formats.points import points_json
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable


def table(name="mine.csv", seed=0):
    rows = np.random.RandomState(seed).randint(0, 50, (40, 2))
    lines = [f"{u},{v},{'ab'[u % 2]},{'<b>' if u + v > 50 else 'low'}" for u, v in rows]
    return OwnTable.of_file(name, "\n".join(["u,v,w,class", *lines]).encode())


def drawn_on(scene):
    points = scene.points
    return scene.with_drawing(scene.origin.key, replace(points, xy=points.xy[3:], labels=points.labels[3:]))


def reopened(slide):
    """As another browser has it, after the lecture was saved as a file."""
    item = library.from_file("a.toml", file.write(Lecture("Mine", (slide,))).encode())
    return Playback("mine", library.lecture_of(item), "session", Pace())


def picture(view, scene):
    stage = finished_stage(view, scene)
    frame = stage.frame()
    panels = [re.sub(r"[\d.]+ ms", "", panel.content) for panel in frame.panels]
    return stage.points and stage.points.digest, panels, frame.legend, frame.hint


SCENES = {"as it opens": Scene, "on a table": lambda: drawn_on(Scene({"folds": 3}).with_table(table()))}


@pytest.mark.parametrize("start", SCENES)
@pytest.mark.parametrize("entry", list(entries()), ids=lambda entry: f"{entry.page}/{entry.tab.title}")
def test_a_slide_of_any_tab_shows_what_the_tab_showed(entry, start):
    scene = entry.tab.on_show(SCENES[start]().with_settings(entry.settings))
    if start == "on a table":
        scene = scene.with_settings({f"{entry.tab.key}.data": "My points", "trees.grow.method": "cart"})
    on_page = picture(f"{entry.page}/{entry.tab.title}", scene)
    slide = capture.slide_of_page(entry.page, scene, "A title")
    assert picture(slide.view, reopened(slide).scene(Place(0))) == on_page


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_slide_of_the_playground_shows_what_it_showed(algorithm):
    settings = {"algorithm": algorithm, "tree.max_depth": None, "pinned.algorithm": "svm", "pinned.svm.C": 100.0}
    scene = SCENES["on a table"]().with_settings(settings)
    slide = capture.slide_of_page("Playground", scene, "A title")
    assert picture("Playground", reopened(slide).scene(Place(0))) == picture("Playground", scene)


def test_a_slide_of_the_data_page_lists_its_table_and_one_of_practice_hides_the_solution():
    slide = capture.slide_of_page("Data", Scene().with_table(table()), "")
    assert "&lt;b&gt;" in "".join(picture(slide.view, reopened(slide).scene(Place(0)))[1])
    slide = capture.slide_of_page("Practice", Scene({"practice.problem.kind": "margin"}), "")
    assert ["solution" in slide.panels_at(step) for step in (0, 1)] == [False, True]
    assert reopened(slide).scene(Place(0, 1)).settings["practice.problem.kind"] == "margin"


def test_a_slide_holds_only_the_data_that_it_shows():
    edited = table().with_edits(Edits(deleted=(0, 1)))
    scene = Scene().with_table(table("secret.csv", 1)).with_table(edited)
    (kept,) = data.workspace_of(capture.slide_of_page("Playground", scene, "").steps[0].data).tables.values()
    assert (kept.name, len(kept.without_edits().dataset.y), kept.cells.names) == ("mine.csv", 38, ["u", "v", "class"])
    assert capture.slide_of_page("Trees", scene.with_settings({"trees.tab": "Impurity"}), "").data == []


def test_a_table_that_many_slides_show_is_written_once():
    slide = capture.slide_of_page("Playground", Scene().with_table(table()), "")
    ((_, packed),) = slide.data
    assert file.write(Lecture("Mine", (slide,) * 3)).count(packed) == 1


def test_a_table_that_is_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(data, "MOST_CELLS", 100)
    with pytest.raises(DataError, match=r"100 cells, and “mine\.csv” has more"):
        capture.slide_of_page("Data", Scene().with_table(table()), "")


def test_a_step_starts_from_the_one_before_as_the_lecturer_left_it():
    slide = capture.slide_of_page("Playground", Scene(), "")
    playback = reopened(slide.with_step(1, Step(settings={"tree.max_depth": 5})))
    first = playback.take(Place(0, 0), None)()
    fewer = points_json(drawn_on(Scene()).points)
    request = {"set": {"folds": 0}, "edits": {first["drawing"]: fewer}}
    playback.take(Place(0, 0), request)()
    second = playback.scene(Place(0, 1))
    assert (second.settings["folds"], second.settings["tree.max_depth"], len(second.points)) == (2, 5, 197)

    playback.take(Place(0, 1), {"set": {"tree.min_samples_leaf": 3}})()
    kept = playback.as_changed(playback.lecture.slides[0], Place(0, 1))
    assert kept.steps[1].settings == {"tree.max_depth": 5, "tree.min_samples_leaf": 4}

    playback.revise(playback.lecture.with_slide(0, replace(playback.lecture.slides[0], title="New words")))
    assert len(playback.scene(Place(0, 1)).points) == 197
    playback.reset(0)
    assert len(playback.scene(Place(0, 1)).points) == 200


def test_a_setting_that_its_control_cannot_take_names_the_slide():
    slide = capture.slide_of_page("SVM", Scene({"svm.tab": "C"}), "The cost")
    reply = reopened(slide.with_step(0, Step(settings={"svm.price.C": -4}))).take(Place(0), None)()
    assert reply["remark"] == "Slide 1 (“The cost”): “C” cannot be -4 here, so it is reset."


def test_a_drawing_that_is_kept_on_a_later_step_is_hidden_until_then():
    playback = reopened(capture.slide_of_page("Playground", Scene(), "").with_step(1, Step("Now fewer.")))
    reply = playback.take(Place(0, 1), None)()
    edits = {reply["drawing"]: points_json(drawn_on(Scene()).points)}
    playback.take(Place(0, 1), {"edits": edits})()
    kept = reopened(playback.as_changed(playback.lecture.slides[0], Place(0, 1)))
    assert [len(kept.scene(Place(0, step)).points) for step in (0, 1)] == [200, 197]


def test_another_view_keeps_the_words_and_the_lecturers_table():
    slide = capture.slide_of_page("Playground", Scene().with_table(table()), "").with_step(1, Step("An answer"))
    grown = capture.with_view(slide, "Trees/Grow")
    assert "&lt;b&gt;" in "".join(picture(grown.view, reopened(grown).scene(Place(0)))[1])
    assert capture.with_view(grown, "Playground") == slide
