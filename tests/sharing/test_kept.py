import io

import numpy as np
import pandas as pd
import pytest

from iaa_core import read_dataset
from iaa_core.data.dataset import Dataset
from iaa_core.data.generators import generate
from iaa_core.scene import Scene
from iaa_core.sharing.kept import MOST_CELLS, packed_table, restored
from iaa_core.views.wire import points_json

DRAWN = generate("xor", 30)
ON_UPLOAD = '{"source": "upload", "folds": 3}'


def comes_back_with_its_edits(table):
    key = Scene().with_upload(table).origin.key
    scene, remark = restored(Scene(), ON_UPLOAD, {key: points_json(DRAWN)}, packed_table(table))
    assert (scene.table.digest, scene.table.name, scene.table.notes) == (table.digest, table.name, table.notes)
    assert (scene.points.digest, remark) == (DRAWN.digest, "")


@pytest.mark.parametrize("classes", ["abab", "1212", ["0.5", "1", "0.5", "1"], ["true", "1", "true", "1"]])
@pytest.mark.parametrize(("target", "bins"), [("y", None), ("u", 2), ("kind", None)])
def test_a_table_comes_back_with_the_points_edited_on_it(classes, target, bins):
    text = "u,v,kind,y\n1.5,-0.0,p,{}\n2.5,,q,{}\n3.5,1e-9,,{}\n4.5,7,p,{}\n".format(*classes)
    comes_back_with_its_edits(read_dataset(io.BytesIO(text.encode()), target, bins=bins))


def test_so_does_every_course_file(samples):
    for name in pd.read_csv(samples / "MANIFEST.tsv", sep="\t")["file"]:
        comes_back_with_its_edits(read_dataset(samples / name))


@pytest.mark.parametrize("rows", [MOST_CELLS // 10, MOST_CELLS // 10 + 1], ids=["bytes", "cells"])
def test_a_large_table_is_not_kept(rows):
    numbers = np.random.default_rng(0).random((rows, 9)) * (rows == MOST_CELLS // 10)
    assert packed_table(Dataset(pd.DataFrame(numbers).add_prefix("x"), pd.Series([0] * rows, name="y"))) == ""


@pytest.mark.parametrize("table", ["", "not base64", "AAAA"])
def test_edits_outlive_a_table_that_was_not_kept(table):
    kept = {"upload/digest/x/y": points_json(DRAWN), "blank": {"xy": "?"}}
    scene, remark = restored(Scene(), ON_UPLOAD, kept, table)
    assert (scene.points.digest, scene.settings["folds"]) == (DRAWN.digest, 3)
    assert "points that you edited" in remark


def test_the_loss_of_a_table_is_said_once():
    scene, remark = restored(Scene(), ON_UPLOAD, {}, "")
    assert "open it again" in remark
    assert scene.settings == {"source": "moons", "folds": 3}
