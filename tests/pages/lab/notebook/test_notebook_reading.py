"""A notebook gets the table that the app has: from the visitor's file, or else from its own cells, saying why."""

import gzip

import numpy as np
import pytest

from iaa_core.bayes import NaiveBayes
from pages.lab.notebook import notebook
from pages.workspace.editing import Edits
from pages.workspace.table import OwnTable
from tests.pages.lab.notebook.notebook_plans import course_files, opened, plan_of
from tests.pages.lab.notebook.notebook_runner import run_here


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_same_table(own):
    """Run the notebook beside the file, as far as its split, and compare the class and every column that it uses."""
    plan = plan_of(own, NaiveBayes(), k=0)
    with open(own.name, "wb") as file:
        file.write(own.source.content)
    run = run_here(notebook(plan), until="test_rows")
    assert not run.error, run.error
    for name in (plan.target, *plan.columns):
        found, wanted = run.values["table"][name], plan.table.frame[name]
        if wanted.dtype.kind == "f":
            np.testing.assert_allclose(np.array(found, dtype=float), wanted, 1e-12)
        else:
            assert found == wanted.astype(object).where(wanted.notna(), None).tolist()
    return run


def test_every_course_file_gives_the_apps_table(samples):
    runs = {path.name: assert_same_table(opened(path)) for path in course_files(samples)}
    copied = {name for name, run in runs.items() if "FILE" not in run.values}
    assert copied == {name for name in runs if name.endswith((".arff", ".mat")) or name == "heart_scale"}
    assert all("because pandas cannot read" in runs[name].words for name in copied)


def lines(row, header="size,colour,class"):
    """A file of 30 rows. `row` makes a line from a size, a colour and a class."""
    rows = (row(1000.5 + 37 * i, ("red", "blue", "green")[i % 3], ("yes", "no")[i % 2]) for i in range(30))
    return "\n".join([header, *rows]) + "\n"


PLAIN = lines("{},{},{}".format)
ODD_FILES = {
    "a title and a blank line": ("Survey of 2024\n\n" + PLAIN).encode(),
    "semicolons and decimal commas": PLAIN.replace(",", ";").replace(".", ",").encode(),
    "thousands": lines('"{:,}",{},{}'.format).encode(),
    "units": lines("{} kg,{},{}".format).encode(),
    "spaces": lines("{} , {} , {}".format).encode(),
    "capitals": PLAIN.replace("red", "Red", 2).encode(),
    "missing marks": PLAIN.replace("1037.5", "?").replace("green", "?", 1).replace(",no", ",", 1).encode(),
    "a category called None": PLAIN.replace("red", "None").encode(),
    "no header": PLAIN.partition("\n")[2].encode(),
    "UTF-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "Windows letters": PLAIN.replace("red", "açaí").encode("cp1252"),
    "gzip": gzip.compress(PLAIN.encode(), mtime=0),
}


@pytest.mark.parametrize("name", ODD_FILES)
def test_an_odd_file_is_read_as_the_app_read_it(name):
    run = assert_same_table(OwnTable.of_file("odd.csv", ODD_FILES[name]))
    assert run.values["FILE"] == "odd.csv"


def test_a_class_that_is_cut_from_numbers_is_cut_in_the_same_places():
    run = assert_same_table(OwnTable.of_file("a.csv", PLAIN.encode()).with_target("size").with_meaning(bins=3))
    assert (run.values["FILE"], len(run.values["CLASSES"])) == ("a.csv", 3)


def test_a_file_that_pandas_reads_in_another_way_is_copied_into_the_notebook():
    run = assert_same_table(OwnTable.of_file("wide.csv", PLAIN.replace("1", "\N{FULLWIDTH DIGIT ONE}").encode()))
    assert "FILE" not in run.values
    assert "because pandas does not read this file in the same way" in run.words


def test_an_edited_table_is_copied_into_the_notebook():
    run = assert_same_table(OwnTable.of_file("a.csv", PLAIN.encode()).with_edits(Edits(deleted=(0,))))
    assert len(run.values["y"]) == 29
    assert "because you edited the table" in run.words


def test_a_file_of_another_length_stops_the_notebook(tmp_path):
    text = notebook(plan_of(OwnTable.of_file("a.csv", PLAIN.encode()), NaiveBayes()))
    (tmp_path / "a.csv").write_text(PLAIN + "5,red,no\n")
    assert run_here(text).error.endswith("AssertionError: This is not the table that the page used.\n")
