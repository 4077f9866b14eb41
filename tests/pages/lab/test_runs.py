"""The record of runs, and what the Lab says when the test rows are used again."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from iaa_core.jobs import finished
from iaa_core.stored import json_text
from pages.lab import logbook, rows, tuning
from pages.lab.training import chosen_trial
from pages.lessons.excerpt import excerpt
from pages.workspace.editing import Edits
from pages.workspace.formats import links
from pages.workspace.formats.opening import beside
from pages.workspace.scene import Scene
from tests.pages.lab.doing import STEPS, Lab, csv_of, file_of
from tests.pages.stages import finished_stage

JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 2) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=6,
)


def test_testing_one_model_twice_is_fair_but_a_second_model_is_warned_of():
    lab = Lab()
    assert "optimistic" not in lab.test() + lab.test()
    lab.go("test", {"lab.tree.max_depth": 1})
    assert "already been used on 1 other model" in lab.panel("ready")
    assert "have been used on 2 models" in lab.test()
    lab.go("train", {"lab.tree.max_depth": 3})
    assert "have been used on 2 models" in lab.test()
    assert "have been used on 2 models" in lab.finished().sections[-1].exhibits[0].panel.content


def test_drawing_other_test_rows_does_not_wipe_the_slate():
    lab = Lab()
    lab.test()
    lab.go("split").press("Draw other test rows")
    assert "on 1 other set of test rows" in lab.test()
    lab.go("split").set("Table", "iris")
    assert "optimistic" not in lab.test()


def test_a_run_can_be_kept_and_gone_back_to():
    lab = Lab(algorithm="neighbours", **{"neighbours.k": 9})
    kept = chosen_trial(lab.scene).identity
    lab.go("train").press("Add to your runs")
    assert not lab.step.control("It is in your runs")["enabled"]
    lab.go("tune", {"lab.algorithm": "tree", "lab.neighbours.k": 1}).set("Chosen run", "1")
    assert [run.how for run in logbook.stored_runs(lab.scene.settings)] == ["Kept", "Tuned"]
    lab.step.press("Go back to run 1")
    assert chosen_trial(lab.scene).identity == kept


def test_runs_outlast_a_new_split_and_an_edit_and_lead_back_to_their_own_split(samples):
    table = file_of(samples / "Heart.csv")
    lab = Lab(table, algorithm="bayes")
    score = lab.test()
    lab.go("split").press("Draw other test rows")
    lab.go("tune", {"lab.algorithm": "neighbours"}).set("Chosen run", "1")
    assert "Naive Bayes 13 columns · Smoothing: Laplace · Priors: From data 242 Tested on other rows" in lab.panel(
        "runs"
    )
    lab.step.press("Go back to run 1")
    assert ("Test this model" in lab.go("test").labels, lab.panel("accuracy")) == (False, score)
    edited = lab.scene.with_changed_table(lab.scene.source, table.with_edits(Edits(deleted=(0,))))
    lab = Lab(scene=edited)
    lab.go("tune")
    assert "From data 242 Tested on other rows" in lab.panel("runs")


def test_the_tested_model_comes_back_after_work_on_another_table():
    lab = Lab(algorithm="bayes")
    score = lab.test()
    lab.go("train", {"lab.rows.table": "iris"}).set("Algorithm", "tree")
    lab.go("take", {"lab.rows.table": "penguins"})
    assert lab.panel("accuracy") == score
    lab.go("take", {"lab.algorithm": "tree"}).press("Go back to the tested model: Naive Bayes")
    assert lab.panel("accuracy") == score


def test_each_table_has_its_own_test_file_and_settings(samples):
    first = file_of(samples / "diabetes.arff")
    frame = first.dataset.X.assign(**{"class": first.dataset.y})
    lab = Lab(csv_of(frame[:600]), csv_of(frame[600:], "test.csv"), **{"tree.max_depth": 2, "folds": 3})
    own, before = lab.scene.lab_table, chosen_trial(lab.scene).settings
    lab.go("split").set("Table", "iris")
    assert lab.panel("split").startswith("Training rows 120 Test rows 30")
    assert chosen_trial(lab.scene).settings == chosen_trial(Lab(**{"rows.table": "iris"}).scene).settings
    assert "upload" not in json.dumps(
        links.open_token(links.link_token(excerpt(lab.scene, "Lab"), "Lab")).scene.settings
    )
    lab.go("split").set("Table", own)
    assert lab.panel("split").startswith("Training rows 600 Test rows 168")
    assert chosen_trial(lab.scene).settings == before


def test_a_second_search_from_the_winner_does_not_raise_its_fair_score(samples):
    lab = Lab(file_of(samples / "diabetes.arff"))
    step = lab.go("tune")
    (first,) = logbook.stored_runs(lab.scene.settings)
    step.set("Parameter", "min_samples_split")
    second = finished(tuning.searching(lab.scene, *tuning.last_search(lab.scene, chosen_trial(lab.scene)), []))
    assert (second.best, second.fair.mean > first.mean) == ((2,), True)
    assert [run.mean for run in logbook.stored_runs(lab.scene.settings)] == [first.mean]


def test_a_full_record_drops_its_oldest_run_but_keeps_those_that_were_tested():
    lab = Lab()
    lab.test()
    scene, (tested,) = lab.scene, logbook.stored_runs(lab.scene.settings)
    for i in range(logbook.MOST_RUNS + 4):
        scene = scene.with_settings(logbook.with_run(scene, tested._replace(model=str(i), tests={})))
    assert [run.model for run in logbook.stored_runs(scene.settings)] == [tested.model, *map(str, range(5, 64))]


@pytest.fixture(scope="module")
def done():
    lab = Lab(**{"rows.table": "iris"})
    lab.go("tune")
    lab.test()
    return json.dumps(lab.scene.settings)


@given(st.data())
def test_a_damaged_record_from_a_link_breaks_no_step(done, data):
    settings = json.loads(done)
    places = [settings["lab.runs"], *settings["lab.runs"], settings["lab.tune.last.tree"]]
    place = data.draw(st.sampled_from(places))
    place[data.draw(st.integers(0, len(place) - 1))] = data.draw(JSON)
    settings["lab.tune.stopped"] = data.draw(JSON)
    for step in ("tune", "test", "take"):
        stage = finished_stage(STEPS[step], Scene(settings))
        assert stage.frame().panels
    assert stage.result.sections


@pytest.mark.parametrize("carrier", ["link", "file"])
def test_a_lab_opens_whole_in_another_browser(samples, carrier):
    first = file_of(samples / "iris.arff")
    frame = first.dataset.X.assign(**{"class": first.dataset.y})
    lab = Lab(first, csv_of(frame[::7], "test.csv"))
    lab.open_to_predict(csv_of(first.dataset.X[:3], "new.csv"))
    lab.go("tune")
    lab.test()
    lab.go("test", {"lab.tree.max_depth": 1})
    score = lab.test()
    if carrier == "link":
        opened = links.open_token(
            links.link_token(excerpt(lab.scene.with_settings({"lab.tab": "5. Predict"}), "Lab"), "Lab")
        )
    else:
        opened = links.open_file(links.scene_file(lab.scene, "Lab"))
    other = Lab(scene=beside(Scene().with_table(csv_of(frame[:60], "mine.csv")), opened).scene)
    assert rows.file_for_test(other.scene).name == "test.csv"
    assert "Test this model" not in other.go("test").labels
    assert (other.panel("accuracy"), "used on 2 models" in score) == (score, True)
    assert len(other.finished().searched.found.stops) > 1
    assert len(other.go("predict").stage.result.numbers()) == 3


def test_a_link_from_another_page_neither_carries_a_lab_nor_costs_the_visitor_theirs():
    lecturer, student = Lab(algorithm="svm"), Lab(algorithm="bayes", **{"rows.table": "iris"})
    lecturer.test()
    score = student.test()
    opened = links.open_token(
        links.link_token(excerpt(lecturer.scene.with_settings({"folds": 3}), "Evaluate"), "Evaluate")
    )
    assert (opened.scene.settings["folds"], [key for key in opened.scene.settings if "lab." in key]) == (3, [])
    student = Lab(scene=beside(student.scene, opened).scene)
    assert ("Test this model" in student.go("test").labels, student.panel("accuracy")) == (False, score)


@pytest.mark.parametrize("damage", [{}, {"lab.runs": 7}, {"lab.runs": [[], [{}]]}])
def test_a_link_from_another_lab_adds_its_runs_to_the_visitors(damage):
    lecturer, student = Lab(algorithm="svm"), Lab(algorithm="bayes")
    lecturer.test()
    student.test()
    opened = links.open_token(links.link_token(lecturer.scene.with_settings(damage), "Lab"))
    scene = beside(beside(student.scene, opened).scene, opened).scene
    names = [run.algorithm for run in logbook.stored_runs(scene.settings)]
    assert (chosen_trial(scene).setup.algorithm.key, names[-1], len(names)) == ("svm", "Naive Bayes", 2 - len(damage))


def test_the_settings_and_runs_of_an_earlier_release_still_name_their_models():
    settings = json.loads(Path(__file__).with_name("earlier_settings.json").read_text("utf-8"))
    lab = Lab(scene=Scene(settings))
    assert "Test this model" not in lab.go("test").labels
    assert lab.finished().searched is not None
    for now, was in zip(json.loads(json_text(lab.scene.settings["lab.runs"])), settings["lab.runs"], strict=True):
        assert now[:3] + now[4:8] == was[:3] + was[4:8]
        assert (was[3].items() <= now[3].items(), now[8:10], now[10]) == (True, pytest.approx(was[8:10]), was[10])
