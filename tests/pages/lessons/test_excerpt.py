"""A link, Share's file and a slide show what their page showed, and hold nothing else.

Everything that is not on show carries the word SECRET, or a number that starts with 7654.
"""

import base64
import io
import json
import re
import zlib
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from iaa_core.catalog import ALGORITHMS
from iaa_core.controls import Choice, Slider, Switch, Text
from iaa_core.data.generators import generate
from iaa_core.practice.homework.plan import HomeworkPlan
from pages.lab import logbook
from pages.lab.training import chosen_trial
from pages.lectures.slides import capture, data
from pages.lectures.slides.views import finished_stage
from pages.lessons.contents import entries, open_tab
from pages.lessons.excerpt import excerpt, used_by_page
from pages.playground.stage import playground_stage
from pages.workspace.editing import Edits
from pages.workspace.formats import links
from pages.workspace.formats.opening import SHARED, beside
from pages.workspace.scene import DATA_KEYS, TABLE_SETTINGS, Scene
from pages.workspace.table import OwnTable
from pages.workspace.workspace import OwnLecture
from tests.pages.lab.doing import STEPS, Lab, csv_of

MARKER = re.compile(r"SECRET|(?<![\d.a-f])7654\d\d\.5", re.IGNORECASE)
TABS = [entry for entry in entries() if entry.page != "Lab"]


def people(rows=48, seed=0):
    random = np.random.RandomState(seed)
    u, v, w = random.normal(size=(3, rows)).round(2)
    return pd.DataFrame(
        {
            "SECRET mail": [f"SECRET{seed}.{i}@example.org" for i in range(rows)],
            "u": u,
            "sort": random.choice(["p", "q", "r"], rows),
            "v": v,
            "w": w,
            "class": np.where(u + v + random.normal(size=rows) > 0, "yes", "no"),
        }
    )


def workbook():
    """It has a title, another sheet, a deleted row, a cell that was typed over, and a column set aside by choice."""
    book, frame = io.BytesIO(), people().assign(**{"SECRET pay": 765400.5 + np.arange(48)})
    frame.loc[[3, 5], "sort"] = "SECRET deleted", "SECRET old"
    with pd.ExcelWriter(book) as writer:
        frame.to_excel(writer, sheet_name="SECRET sheet", index=False, startrow=2)
        writer.sheets["SECRET sheet"]["A1"] = "SECRET title"
        people(9).assign(sort="SECRET").to_excel(writer, sheet_name="SECRET other", index=False)
    table = OwnTable.of_file("people.xlsx", book.getvalue()).with_target("class").with_role("SECRET pay", "aside")
    return table.with_edits(Edits({5: {2: "p"}}, deleted=(3,)))


def secret_table():
    return csv_of(
        people(30, 1).rename(columns=lambda name: f"SECRET {name}").assign(**{"SECRET sort": "SECRET"}), "SECRET"
    )


@pytest.fixture(scope="module")
def busy():
    """The scene of somebody who has worked on every page, with data that is not to leave."""
    lab = Lab(secret_table())
    lab.go("tune")
    lab.test()
    scene = lab.scene
    for entry in entries():
        scene = scene.with_settings(entry.settings)
        stage = entry.tab.stage(scene)
        typed = [each.key for each in stage.controls if isinstance(each, Text) and ".record." in each.key]
        scene = scene.with_settings(dict.fromkeys(typed, "SECRET typed"))
    scene = scene.with_settings({"x": "SECRET u", "y": "SECRET v", "data.columns.column": "SECRET mail"})
    for key in scene.origin.key, "blank", "moons/200/0.2/1", "svm.price/SECRET":
        scene = scene.with_drawing(f"{key}~1", replace(generate("xor", 9), classes=("SECRET", "B"))).showing(
            key, f"{key}~1"
        )
    workspace, _ = scene.workspace.with_new(OwnLecture("SECRET", "SECRET"))
    workspace, plan = workspace.with_new(HomeworkPlan("SECRET", "SECRET", (("gini", 1),), "SECRET", 1))
    record = workspace.record.after("SECRET", 1, solved=True, now=0)
    return Scene({**scene.settings, "homework": plan}, replace(workspace, record=record)).with_table(workbook())


def all_text(document):
    """With the files inside it unpacked."""
    sources = [table["source"] for table in json.loads(document)["tables"].values()]
    assert not any(source["file"] for source in sources)
    return document.decode()


def leaving(scene, page):
    """The text of the link, of the file, and of the link that has no room for the data."""
    shown = excerpt(scene, page)
    tokens = links.link_token(shown, page), links.link_token(links.without_data(used_by_page(scene, page)), page)
    documents = [zlib.decompress(base64.urlsafe_b64decode(token + "===")) for token in tokens]
    return " ".join(map(all_text, [*documents, links.scene_file(shown, page)]))


def in_a_slide(scene, page):
    (step, *_) = capture.slide_of_page(page, scene, "").steps
    records = [zlib.decompress(base64.b64decode(text)) for text in step.data.values()]
    assert not any(table.source.is_file for table in data.workspace_of(step.data).tables.values())
    return repr([step.settings, list(step.data), records])


def received(scene, page):
    """In a browser that has work of its own."""
    mine = Scene().with_table(csv_of(people(20, 5), "mine.csv"))
    return beside(mine, links.open_token(links.link_token(excerpt(scene, page), page)), SHARED).scene


def picture(scene, page):
    view = page if page == "Playground" else f"{page}/{open_tab(page, scene.settings).title}"
    stage = finished_stage(view, scene if page == "Playground" else open_tab(page, scene.settings).on_show(scene))
    frame = stage.frame()
    panels = {(i, panel.name): re.sub(r"[\d.]+ ms", "", panel.content) for i, panel in enumerate(frame.panels)}
    figure = stage.plot and stage.plot.figure.to_json()
    return {"points": stage.points and stage.points.digest, "hint": frame.hint, "figure": figure, **panels}


def same_picture(scene, page, but=()):
    """Only the panels in `but` may list a column that is set aside."""
    ours, theirs = picture(scene, page), picture(received(scene, page), page)
    assert list(ours) == list(theirs)
    for part, content in ours.items():
        if not (part[1] in but and MARKER.search(content)):
            assert theirs[part] == content, part


def shuffled(scene, stage_of, random, skip=()):
    """With each control at a random one of its first values."""
    for control in stage_of(scene).controls:
        if isinstance(control, Slider | Choice | Switch) and control.key not in (*DATA_KEYS, *TABLE_SETTINGS, *skip):
            values = list(getattr(control, "stops", None) or getattr(control, "options", (False, True)))[:6]
            scene = scene.with_settings({control.key: values[random.randint(len(values))]})
    return scene


def with_a_point_moved(scene, origin):
    points = scene.edited(origin)
    return scene.with_drawing(scene.drawing_key(origin.key), replace(points, xy=np.vstack([[0, 0], points.xy[1:]])))


@pytest.mark.parametrize("own_data", [False, True], ids=["as it opens", "on my points"])
@pytest.mark.parametrize("entry", TABS, ids=lambda entry: f"{entry.page}/{entry.tab.title}")
def test_a_tab_arrives_as_it_was_and_nothing_else_does(busy, entry, own_data):
    random = np.random.RandomState(zlib.crc32(entry.tab.key.encode()) + own_data)
    scene = shuffled(busy, playground_stage, random, ["algorithm"]).with_settings({"evaluate.folds.seed": 3})
    for other in [each for each in TABS if each.page == entry.page != "Evaluate"] + [entry]:
        scene = shuffled(scene, other.tab.stage, random, [f"{other.tab.key}.data", "algorithm"])
    if own_data:
        scene = scene.with_settings(
            {f"{entry.tab.key}.data": "My points"} | dict.fromkeys(TABLE_SETTINGS[:4], "points")
        )
    scene = entry.tab.on_show(scene.with_settings(entry.settings))
    if (stage := entry.tab.stage(scene)).editable and random.randint(2):
        scene = with_a_point_moved(scene, stage.origin)
    same_picture(scene, entry.page, but=["rows"])
    text = leaving(scene, entry.page) + in_a_slide(scene, entry.page)
    assert MARKER.findall(text) == []
    assert not (own_data and "sort" in text)


@pytest.mark.parametrize("page", ["SVM", "Neural", "Practice"])
def test_a_page_that_shows_no_table_sends_none(busy, page):
    assert links.open_token(links.link_token(excerpt(busy, page), page)).scene.workspace.items == {}
    assert MARKER.findall(leaving(busy, page)) == []


AXES = [("v", "u"), ("u", "u"), ("Principal component 1", "Principal component 2"), ("u", "Principal component 1")]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_board_sends_its_points_and_no_other_column(busy, algorithm):
    random = np.random.RandomState(zlib.crc32(algorithm.encode()))
    for x, y in AXES[:2] if random.randint(2) else AXES[2:]:
        scene = busy.with_settings({"algorithm": algorithm, "x": x, "y": y, "pinned.algorithm": "bayes"})
        scene = shuffled(scene, playground_stage, random, ["algorithm"])
        scene = with_a_point_moved(scene, scene.origin) if random.randint(3) == 0 else scene
        same_picture(scene, "Playground")
        text = leaving(scene, "Playground") + in_a_slide(scene, "Playground")
        assert (MARKER.findall(text), "sort" in text) == ([], False)
        sent = excerpt(scene, "Playground").workspace
        assert [len(table.cells.names) for table in sent.tables.values()] + [3] * len(sent.drawings) == [3]


def test_the_board_sends_neither_the_numbers_of_a_cut_class_nor_an_erased_point():
    frame = people().drop(columns="class").assign(pay=765400.5 + np.arange(48))
    scene = Scene({"x": "u", "y": "v"}).with_table(csv_of(frame).with_target("pay").with_cut(3))
    table = received(scene, "Playground").own_table
    assert (table.name, table.cells.names, table.dataset.y.nunique()) == ("table.csv", ["u", "v", "pay"], 3)
    assert "765401.5" not in leaving(scene, "Playground")
    erased = scene.with_drawing(
        scene.origin.key, replace(scene.points, xy=scene.points.xy[5:], labels=scene.points.labels[5:])
    )
    there = received(erased, "Playground")
    assert (there.points.digest, list(there.own_tables.values())) == (erased.points.digest, ["mine.csv"])


def test_the_data_page_sends_every_row_of_the_columns_in_use(busy):
    scene = busy.with_changed_table(busy.source, busy.own_table.with_edits(Edits(added=({1: "1.5"},))))
    ours, theirs = scene.own_table.reading, received(scene, "Data").own_table.reading
    expected = pd.DataFrame(ours.values.columns).drop(columns=["SECRET mail", "SECRET pay"])
    pd.testing.assert_frame_equal(pd.DataFrame(theirs.values.columns), expected)
    assert (len(expected), theirs.dataset.digest) == (48, ours.dataset.digest)
    assert MARKER.findall(leaving(scene, "Data") + in_a_slide(scene, "Data")) == []


def test_every_course_file_gives_the_same_rows_to_its_receiver(samples):
    for name in pd.read_csv(samples / "MANIFEST.tsv", sep="\t")["file"]:
        scene = Scene({"bayes.tab": "Count"}).with_table(OwnTable.of_file(name, (samples / name).read_bytes()))
        for page in "Data", "Bayes":
            table = links.open_file(links.scene_file(excerpt(scene, page), page)).scene.table
            assert (table.digest, table.aside.shape[1]) == (scene.table.digest, 0), (name, page)
        assert excerpt(scene, "Playground").points.digest == scene.points.digest, name


@pytest.fixture(scope="module", params=["a share", "a test file", "a cut class"])
def lab(request, busy):
    """It has runs on two splits, an unticked column, a search and a test."""
    table = busy.own_table.with_target("w").with_cut(3) if request.param == "a cut class" else busy.own_table
    scene = busy.with_changed_table(busy.source, table).with_settings({"lab.rows.table": busy.source})
    lab = Lab(scene=scene, **{"rows.seed": 2})
    lab.go("train").press("Add to your runs")
    second = (
        None if request.param == "a share" else csv_of(people(16, 2).assign(**{"SECRET more": "SECRET"}), "test.csv")
    )
    lab = Lab(test_file=second, scene=lab.scene, **{"rows.seed": 0})
    lab.go("train").set("Columns", [1, 2, 3])
    lab.go("tune")
    lab.test()
    lab.open_to_predict(csv_of(people(5, 3).drop(columns=["class", "w"]), "SECRET until step 5"))
    return lab.scene


@pytest.mark.parametrize("step", STEPS)
def test_a_step_of_the_lab_arrives_as_it_was_and_nothing_else_does(lab, step):
    if step == "predict":
        lab = replace(lab, workspace=lab.workspace.renamed(lab.settings["lab.rows.new"], "new.csv"))
    scene = lab.with_settings({"lab.tab": STEPS[step].title})
    same_picture(scene, "Lab", but=["columns", "rows"])
    assert MARKER.findall(leaving(scene, "Lab") + in_a_slide(scene, "Lab")) == []
    if step == "predict":
        ours, theirs = (
            Lab(scene=each).go("predict").stage.result.numbers() for each in (scene, received(scene, "Lab"))
        )
        assert theirs.astype("str").equals(ours.drop(columns="SECRET mail").astype("str"))


def test_the_receiver_of_a_lab_has_its_search_and_can_go_back_to_a_run(lab):
    ours, theirs = Lab(scene=lab), Lab(scene=received(lab.with_settings({"lab.tab": STEPS["tune"].title}), "Lab"))
    assert theirs.finished().searched.best_score == ours.finished().searched.best_score
    shown = logbook.runs_on(chosen_trial(lab).training, lab.settings)
    for run, copy in zip(shown, logbook.stored_runs(theirs.scene.settings), strict=True):
        before, after = (
            chosen_trial(lab.with_settings(run.settings)),
            chosen_trial(theirs.scene.with_settings(copy.settings)),
        )
        assert (after.whole.columns, after.whole.rows.tolist()) == (before.whole.columns, before.whole.rows.tolist())


def test_a_typed_record_goes_only_from_the_step_that_shows_it(lab):
    lab = Lab(scene=lab)
    lab.go("predict", {"lab.rows.new": "typed"}).set("u", "765400.5")
    on_predict = lab.scene.with_settings({"lab.tab": STEPS["predict"].title})
    same_picture(on_predict, "Lab")
    assert "765400.5" in leaving(on_predict, "Lab")
    assert MARKER.findall(leaving(lab.scene.with_settings({"lab.tab": STEPS["test"].title}), "Lab")) == []


def test_free_text_goes_if_the_model_counts_its_words():
    frame = people()
    frame["message"] = [
        f"{'buy it now' if y == 'yes' else 'see you soon'} dear friend{'abcdefg'[i % 7]} {'xyz' * i}"
        for i, y in enumerate(frame["class"])
    ]
    lab = Lab(csv_of(frame).with_role("message", "aside"), algorithm="bayes", tab=STEPS["test"].title)
    assert "buy it now" not in leaving(lab.scene, "Lab")
    lab.go("train").set("Count the words of message", True)
    assert "100" in lab.test()
    same_picture(lab.scene, "Lab")
    text = leaving(lab.scene, "Lab")
    assert ("buy it now" in text, MARKER.findall(text)) == (True, [])


@pytest.mark.parametrize(("page", "test_file"), [("Lab", False), ("Lab", True), ("Evaluate", False)])
def test_rows_that_differ_only_in_a_column_that_stays_behind_are_split_as_they_were(page, test_file):
    frame = pd.concat([people(24)] * 3, ignore_index=True)
    frame["SECRET mail"] = [f"SECRET person number {'x' * (i % 64 + 1)}" for i in range(72)]
    frame.loc[64:] = frame[:8].to_numpy()  # these are real copies
    lab = Lab(csv_of(frame[:48] if test_file else frame), csv_of(frame[48:], "test.csv") if test_file else None)
    lab.test()
    scene = lab.scene.with_settings({"lab.tab": STEPS["test"].title})
    same_picture(scene, page)
    assert MARKER.findall(leaving(scene, page)) == []


def test_the_labs_settings_for_other_tables_neither_leave_nor_are_lost_to_a_link():
    mine = Lab(csv_of(people()), **{"rows.share": 35, "record.0-0": "SECRET"}).scene
    key, away = mine.source, mine.with_settings({"lab.rows.table": "iris"})
    assert MARKER.findall(leaving(away, "Lab")) == []
    linked = beside(away, links.open_token(links.link_token(excerpt(Scene(), "Lab"), "Lab"))).scene
    assert linked.with_settings({"lab.rows.table": key}).settings["lab.rows.share"] == 35
