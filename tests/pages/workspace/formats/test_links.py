import base64
import gzip
import json
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from iaa_core import DataError, read_dataset
from iaa_core.data.builtin import TABLES, load_table
from iaa_core.data.points import Points
from pages.lessons.excerpt import excerpt
from pages.playground.stage import playground_stage
from pages.svm import choosing_c, hinge
from pages.workspace.formats import links
from pages.workspace.formats.packing import LARGEST_FILE
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable

FROZEN = Path(__file__).parent / "frozen"
DRAWN = Points(np.array([[0.1, -2.0], [1e-9, 1 / 3], [4.0, 4.0]]), np.array([0, 2, 2]), ("<b>", "é", "=1+1"))


def token_of(document):
    text = document if isinstance(document, bytes) else json.dumps(document).encode()
    return base64.urlsafe_b64encode(zlib.compress(text)).decode()


def document(**changes):
    return json.loads((FROZEN / "version-1.iaa").read_text("utf-8")) | changes


def test_the_frozen_version_1_link_opens_whole():
    scene, page = links.open_token((FROZEN / "version-1.link").read_text().strip())
    assert (page, scene.settings["svm.tab"], scene.algorithm.key) == ("SVM", "C", "svm")
    assert playground_stage(scene).values["svm.C"] == 20
    assert scene.points.xy.tolist() == [[0.1, -2.0], [1e-9, 1 / 3], [4.0, 4.0]]
    assert (scene.points.labels.tolist(), scene.points.classes) == ([0, 2, 2], ("<b>", "é", "=1+1"))


def test_the_frozen_version_1_file_opens_whole():
    scene, page = links.open_file((FROZEN / "version-1.iaa").read_bytes())
    table = scene.table
    assert (page, table.name, table.y.name, table.y.tolist()) == (
        "Playground",
        "pets.csv",
        "kind",
        ["cat", "dog", "dog"],
    )
    np.testing.assert_array_equal(table.X["weight"], [4.5, 30, np.nan])
    assert table.X["coat"].cat.categories.tolist() == ["short", "long"]
    assert table.X["coat"].cat.codes.tolist() == [1, -1, 0]
    assert table.aside["name"].tolist() == ["Tom", "Rex", "Ada"]
    assert scene.points.xy.tolist() == [[4.5, 25], [30, 60], [10, 40]]
    assert scene.points.axes == ("weight", "height")
    assert playground_stage(scene).values["tree.max_depth"] is None
    assert len(scene.with_settings({"source": "xor", "size": 50, "noise": 0.1, "seed": 3}).points) == 1


def test_every_released_key_and_stop_still_opens():
    for key, values in json.loads((FROZEN / "version-1-settings.json").read_text()).items():
        for value in values:
            assert links.open_token(token_of(document(settings={key: value}))).scene.settings[key] == value
        scene = Scene({"algorithm": key.partition(".")[0], key: values[-1]})
        assert playground_stage(scene).values[key] == values[-1]


@given(st.lists(st.tuples(st.floats(-1e100, 1e100), st.floats(-5, 5), st.integers(0, 1)), max_size=30))
def test_drawn_points_come_back_exactly(rows):
    table = np.array(rows).reshape(-1, 3)
    points = Points(table[:, :2], table[:, 2].astype(np.intp))
    scene = Scene({"source": "blank"}).with_drawing("blank", points)
    assert links.open_token(links.link_token(scene, "Playground")).scene.points.digest == points.digest


@pytest.mark.parametrize("name", [*TABLES, "vote.arff", "titanic_train.csv", "Raisin_Dataset.xlsx"])
def test_tables_come_back_equal_with_their_edits(name, request):
    table = load_table(name) if name in TABLES else read_dataset(request.getfixturevalue("samples") / name)
    scene = Scene().with_table(OwnTable.of_dataset(table))
    opened = links.open_file(links.scene_file(scene.with_drawing(scene.origin.key, DRAWN), "Trees")).scene
    pd.testing.assert_frame_equal(opened.table.X, table.X)
    assert (opened.table.y.tolist(), opened.table.notes) == (table.y.tolist(), table.notes)
    assert opened.table.aside.shape[1] == table.aside.shape[1]
    assert opened.points.digest == DRAWN.digest


def test_a_scene_too_large_for_a_link_goes_in_a_file():
    rng = np.random.default_rng(0)
    scene = Scene({"source": "blank"})
    for key in [*map(str, range(5)), "blank"]:
        scene = scene.with_drawing(key, Points(rng.uniform(-5, 5, (5000, 2)), rng.integers(0, 2, 5000)))
    assert links.link_token(scene, "Playground") is None
    file = links.scene_file(scene, "Playground")
    assert file.startswith(b"\x1f\x8b")
    assert links.open_file(file).scene.points.digest == scene.points.digest


def test_a_link_leaves_out_what_is_not_on_show():
    scene = Scene({"large": True}).with_table(OwnTable.of_dataset(load_table("iris"))).with_source("moons")
    scene = scene.with_settings({"svm.tab": "C"})
    origin = choosing_c.TAB.stage(scene).origin.key
    for key in "blank", scene.origin.key, hinge.TAB.stage(scene).origin.key, origin:
        scene = scene.with_drawing(key, DRAWN)
    opened = links.open_token(links.link_token(excerpt(scene, "SVM"), "SVM")).scene
    assert (list(opened.workspace.items), "large" in opened.settings) == ([origin], False)


def test_a_scene_file_is_told_from_a_table_whatever_its_name():
    files = [(FROZEN / name).read_bytes() for name in ("version-1.iaa", "version-2.iaa")]
    for content in files:
        assert links.is_scene_file("download.txt", content)
        assert links.is_scene_file("a.gz", gzip.compress(content))
    tables = b'[{"format": "iaa-scene", "class": 1}]', b"format,class\niaa-scene,1\n", b"\x1f\x8b damaged"
    assert not any(links.is_scene_file("a.json", content) for content in (*tables, *map(gzip.compress, tables)))


SKETCH = {"x": [0], "y": [0], "labels": [0], "classes": ["A"], "axes": ["x", "y"], "view": [0, 1, 0, 1]}


def sketch(**changes):
    return token_of(document(sketches={"blank": SKETCH | changes}))


@pytest.mark.parametrize(
    ("token", "cause"),
    [
        ("", "cut short"),
        ("é!", "damaged"),
        (token_of(document())[:-20], "cut short"),
        ("A" * 8000, "longer than 7,000"),
        (token_of(b" " * 3_000_000), "more than 1 MB"),
        (token_of(b"[" * 100_000), "damaged"),
        (token_of([1]), "does not hold a scene"),
        (token_of(document(version=3)), "version 3"),
        (token_of(document(page="Nowhere")), "no page"),
        (token_of(document(settings={"tree.max_depth": 999})), "“Max depth” cannot be 999"),
        (token_of(document(settings={"size": 10**9})), "“Size” cannot be"),
        (token_of(document(settings={"algorithm": ["x"]})), "“Algorithm” cannot be"),
        (token_of(document(settings={"a.b.c": "\ud800"})), "Unicode"),
        (token_of(document(table={"features": 3})), "damaged"),
        (token_of(document(sketches={"\ud800": SKETCH})), "damaged"),
        (token_of(document(version=2, tables={})), "“drawings” is missing"),
        (sketch(x=[float("nan")]), "not a usable number"),
        (sketch(x=[10**400]), "damaged"),
        (sketch(labels=[7]), "no valid class"),
        (sketch(view=[1, 1, 0, 1]), "not a rectangle"),
        (sketch(classes=[1]), "Each item of “classes” must be text"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_link_names_its_cause(token, cause):
    with pytest.raises(DataError, match=cause):
        links.open_token(token)


def test_a_file_that_unpacks_to_something_huge_is_refused():
    with pytest.raises(DataError, match="more than 40 MB"):
        links.open_file(gzip.compress(bytes(LARGEST_FILE + 1), 1))
