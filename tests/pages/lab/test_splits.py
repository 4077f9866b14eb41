"""Splitting by a group or in time order, and a lab that a lecturer sets."""

import sys

import numpy as np
import pandas as pd
import pytest

from iaa_core.jobs import finished
from pages.lab import authoring, logbook, rows, set_lab
from pages.lab.fitting import train_and_score
from pages.lab.notebook import notebook
from pages.lab.notebook_plan import plan_of
from pages.lab.training import chosen_trial
from pages.lessons.excerpt import excerpt
from pages.workspace.formats import links
from pages.workspace.formats.opening import beside
from pages.workspace.scene import Scene
from tests.kernels import printed, started
from tests.pages.lab.doing import STEPS, Lab, csv_of
from tests.pages.lab.notebook.plans import write

DAYS = pd.Timestamp("2019-12-20") + pd.to_timedelta(np.random.RandomState(0).permutation(120) // 2, "D")


def visits(**more):
    """Thirty patients come four times each. Their rows tell who they are, but nothing about a new patient."""
    random, who = np.random.RandomState(1), np.arange(120) % 30
    X = pd.DataFrame((random.randn(30, 3)[who] + 0.01 * random.randn(120, 3)).round(3), columns=list("abc"))
    X["patient"] = [f"secret{i}@example.org" for i in who]
    table = csv_of(X.assign(**more, **{"class": np.where(who % 2, "ill", "well")}))
    for name in ("patient", *more):
        table = table.with_role(name, "aside")
    return table


def received(scene, mine=None):
    opened = links.open_token(links.link_token(excerpt(scene, "Lab"), "Lab"))
    return beside(mine or Scene(), opened).scene


def sides(scene):
    trial = chosen_trial(scene)
    folds = [trial.training.rows[part].tolist() for part in trial.scoring.folds.held_out]
    return trial.training.rows.tolist(), rows.rows_for_test(scene).rows.tolist(), folds


def test_a_split_by_patient_does_not_flatter_a_model_that_only_recognises_patients():
    scores = {}
    for split in ("random", "group"):
        lab = Lab(visits(), algorithm="neighbours", **{"neighbours.k": 1, "rows.split": split})
        scores[split] = finished(train_and_score(chosen_trial(lab.scene))).validation.mean
    assert scores["random"] > 0.9 > 0.7 > scores["group"]
    _, test, folds = sides(lab.scene)
    assert sum(len({row % 30 for row in part}) for part in (test, *folds)) == 30
    assert (lab.step.value("Group"), len(test)) == ("patient", 24)


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y %H:%M", "%d %b %Y", "%Y%m%d", "%Y/%m/%d"]
)
def test_dates_in_any_usual_form_give_the_same_split_in_time_order(form):
    lab = Lab(visits(day=DAYS.strftime(form)), **{"rows.split": "time", "rows.time": "day"})
    training, test, folds = sides(lab.scene)
    assert (training + test, len(test)) == (np.argsort(DAYS, kind="stable").tolist(), 24)
    assert sum(folds, []) == training[16:]  # noqa: RUF017


def test_dates_that_can_be_read_in_two_ways_wait_for_a_choice():
    days = pd.to_datetime([f"2020-{1 + i % 12}-{1 + i // 12}" for i in range(120)])
    lab = Lab(visits(day=days.strftime("%d/%m/%Y")), **{"rows.split": "time"})
    assert "may be in March or in April" in lab.step.stage.frame().hint
    lab.step.set("Time", "day\tday first")
    assert sides(lab.scene)[1] == np.argsort(days)[-24:].tolist()
    assert sides(received(lab.scene)) == sides(lab.scene)


def test_a_cell_that_is_no_date_counts_as_missing_and_is_counted():
    lab = Lab(visits(day=["not known", *DAYS.strftime("%d/%m/%Y")[1:]]), **{"rows.split": "time"})
    assert (lab.step.value("Time"), sides(lab.scene)[0][0], "cannot be read, in 1 row" in lab.notes) == ("day", 0, True)


def test_the_report_has_the_real_share_and_the_notebook_runs_without_folds(tmp_path):
    table = csv_of(visits().dataset.X.assign(site=[*"n" * 80, *"s" * 40], **{"class": visits().dataset.y}))
    done = Lab(table, balance="oversample", **{"rows.split": "group", "rows.group": "site"}).finished()
    assert "The test rows are 33% of its rows." in done.sections[0].sentences
    write(plan := plan_of(done), tmp_path)
    with started(sys.executable) as kernel:
        assert "Baseline" in printed(kernel.run(notebook(plan), tmp_path, draw=False))


def test_a_lab_that_is_opened_puts_the_students_other_lab_on_the_shelf():
    first = Lab(csv_of(visits().dataset.X.assign(y=[*"ab"] * 60)), algorithm="bayes", instructions="Week 1").scene
    second = received(set_lab.for_students(Lab(visits(), instructions="Week 2").scene), first)
    back = second.with_settings({"lab.rows.table": first.lab_table})
    assert list(map(set_lab.instructions_of, (second, back))) == ["Week 2", "Week 1"]
    assert chosen_trial(back).identity == chosen_trial(first).identity


def test_no_other_column_takes_the_place_of_a_group_that_is_gone():
    lab = Lab(visits(), **{"rows.split": "group", "rows.group": "ward"})
    assert "choose a column under Group" in lab.go("train").stage.frame().hint
    lab.go("split").set("Group", "patient")
    assert "Training rows 96" in lab.panel("split")


def test_a_class_that_only_the_future_has_keeps_the_others_names():
    frame = pd.DataFrame({"x": [0.5, 9.5] * 20 + [20.5] * 5, "class": [*"bc" * 20, *"a" * 5]})
    lab = Lab(csv_of(frame.assign(x=frame.x + np.random.RandomState(0).rand(45))), **{"rows.split": "time"})
    assert "right on 4 of the 9 test rows" in lab.test()
    assert [lab.go(step).stage.frame().hint for step in STEPS] == [""] * 6


@pytest.mark.parametrize("settings", [{"rows.split": "group"}, {"rows.split": "time"}])
def test_a_link_keeps_the_split_and_the_runs_without_the_column_that_is_set_aside(settings):
    lab = Lab(visits(day=DAYS.strftime("%Y-%m-%d")), **settings)
    lab.go("tune")
    score, other = lab.test(), Lab(scene=received(lab.scene))
    sent = links.scene_file(excerpt(lab.scene, "Lab"), "Lab")
    assert (b"secret" in sent, b"2020-" in sent, sides(other.scene)) == (False, False, sides(lab.scene))
    assert ("Test this model" in other.go("test").labels, other.panel("accuracy")) == (False, score)


def test_a_lab_that_is_set_opens_at_step_1_without_the_lecturers_work_and_keeps_the_students():
    lecturer = Lab(visits(), algorithm="svm", instructions="Beat 60%.", **{"rows.split": "group", "rows.share": 30})
    lecturer.go("tune")
    lecturer.test()
    given = set_lab.for_students(authoring.with_conclusions(lecturer.scene, text="The answer"))
    student = Lab(scene=received(given))
    assert student.scene.settings["lab.tab"] == STEPS["split"].title
    assert (set_lab.instructions_of(student.scene), sides(student.scene)) == ("Beat 60%.", sides(lecturer.scene))
    assert (logbook.stored_runs(student.scene.settings), student.scene.workspace.conclusions) == ([], {})
    assert chosen_trial(student.scene).setup.algorithm.key == "tree"
    student.go("tune")
    again = Lab(scene=received(given, authoring.with_conclusions(student.scene, author="A", text="Mine")))
    assert authoring.conclusions_of(again.scene)[1][2:] == ("A", "Mine")
    assert (len(again.scene.workspace.tables), again.finished().searched is not None) == (1, True)


def test_conclusions_belong_to_their_table_and_travel_in_the_file_of_all_work():
    scene = authoring.with_conclusions(Lab(visits()).scene, author="A", text="Mine")
    scene = links.open_file(links.scene_file(scene.with_settings({"lab.rows.table": "iris"}), "Lab")).scene
    assert authoring.conclusions_of(scene)[1][2:] == ("A", "")
    (written,) = scene.workspace.conclusions.values()
    assert authoring.conclusions_of(authoring.with_lab_of(scene, written))[1].text == "Mine"
