"""What a student takes away from the Lab: the report, the single files and the notebook."""

import io
import runpy
import sys
import zipfile
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from iaa_core.cache import CACHE
from iaa_core.catalog import ALGORITHMS
from iaa_core.data.writing import table_csv
from pages.lab import bundle
from pages.lab.report import report
from pages.lab.target import NUMBER
from pages.lab.training import chosen_trial
from pages.lectures.slides import capture
from pages.live import budget
from pages.workspace.conclusions import Conclusions
from tests.kernels import started
from tests.pages.lab.doing import STEPS, Lab, csv_of, file_of, words
from tests.pages.lab.test_numbers import mixed
from tests.pages.lectures.test_capture import Place, picture, reopened

QUICK = {"folds": 3, "forest.n_trees": 10}
NOTHING_WRITTEN = Conclusions("", "", "", "")
ODD = '</script><img src=x onerror="a()">{0}$x$'


class Elements(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


def odd_table(target):
    rng, y = np.random.RandomState(0), np.arange(60) % 2
    kinds = np.where(rng.rand(60) < 0.2 + 0.6 * y, f"={ODD}", "plain")
    columns = {f"a{ODD}": (y + rng.randn(60)).round(2), f"b{ODD}": kinds}
    columns[target] = np.array([f"={ODD}", "other"])[y] if target == "class" else (9 * y + rng.randn(60)).round(2)
    return csv_of(pd.DataFrame(columns), f"{ODD}.csv").with_target(target)


@pytest.mark.parametrize("algorithm", [*ALGORITHMS, *NUMBER.algorithms])
def test_users_text_stays_text_in_the_report_and_in_every_file(algorithm):
    lab = Lab(
        odd_table("class" if algorithm in ALGORITHMS else f"={ODD}"), algorithm=algorithm, regressor=algorithm, **QUICK
    )
    assert chosen_trial(lab.scene).setup.algorithm.key == algorithm
    lab.go("tune")
    sections = lab.finished().sections
    exhibits = [exhibit for section in sections for exhibit in section.exhibits]
    page = report(ODD, sections).decode()
    elements = Elements(page).found
    assert [attributes for _, attributes in elements if {"src", "onerror"} & set(attributes)] == []
    assert {attributes["href"] for _, attributes in elements if "href" in attributes} == {"data:,"}
    assert [tag for tag, _ in elements].count("script") == 1 + sum(bool(exhibit.figure) for exhibit in exhibits)
    assert f"a{ODD}" in words(page.partition("<body>")[2])
    for exhibit in exhibits:
        if exhibit.table:
            cells = pd.read_csv(io.BytesIO(table_csv(exhibit.table())), header=None, dtype=str).stack().dropna()
            assert not cells.str.startswith("=").any()
        if exhibit.svg:
            assert "<img" in "".join(ElementTree.fromstring(exhibit.svg()).itertext())
        if exhibit.figure:
            assert "<img" not in repr(exhibit.figure().to_plotly_json())


def test_the_report_has_the_pages_numbers_and_says_if_the_tested_model_is_not_the_best_found():
    lab = Lab()
    lab.go("train")
    scores = lab.panel("scores")
    lab.go("tune")
    accuracy, text = lab.test(), words(report("Lab", lab.finished().sections).decode().partition("<body>")[2])
    assert (scores in text, accuracy in text, "The tested model is another one" in text) == (True, True, True)
    step = lab.go("tune")
    step.press(next(label for label in step.labels if label.startswith("Use the best")))
    assert "That is the model that was tested." in lab.finished().sections[2].sentences


def unpacked(lab, folder, written=NOTHING_WRITTEN):
    with zipfile.ZipFile(io.BytesIO(bundle.everything(lab.finished(), written))) as archive:
        archive.extractall(folder)


def printed_by_script(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    runpy.run_path("model.py")
    return capsys.readouterr().out


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_script_in_the_zip_gives_the_pages_test_score(samples, algorithm, tmp_path, monkeypatch, capsys):
    balance = ["none", "weights", "oversample", "undersample"][len(algorithm) % 4]
    lab = Lab(file_of(samples / "titanic_train.csv"), algorithm=algorithm, balance=balance, **QUICK)
    unpacked(lab, tmp_path)
    assert float(printed_by_script(tmp_path, monkeypatch, capsys).split()[-1]) == lab.finished().tested.score


@pytest.mark.parametrize("balance", ["none", "weights", "oversample"])
@pytest.mark.parametrize("most", [100, 1_000])
def test_the_script_has_the_pages_sample_and_its_roc_area(balance, most, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(budget, "lab_rows", lambda size, model: most)
    CACHE.clear()
    lab = Lab(balance=balance, measure="roc_auc", **{"tree.max_depth": 2})
    unpacked(lab, tmp_path)
    tested = lab.finished().tested
    CACHE.clear()
    area = tested.scored.trial.measure.of(tested.test.y, *tested.answers)
    assert float(printed_by_script(tmp_path, monkeypatch, capsys).split()[-1]) == area


def test_the_zip_of_a_search_and_a_second_file_with_a_new_class_has_all_that_it_needs(samples, tmp_path):
    rows = pd.read_csv(samples / "penguins.csv")
    second = rows[::5].iloc[:, ::-1].assign(species=lambda frame: ["Emperor", *frame["species"][1:]])
    lab = Lab(csv_of(rows.drop(second.index), "a.csv"), csv_of(second, "b.csv"), algorithm="logistic", folds=3)
    step = lab.go("tune")
    step.press(next(label for label in step.labels if label.startswith("Use the best")))
    unpacked(lab, tmp_path, Conclusions("", "", ODD, f"It works.\n{ODD}"))
    tested, page = lab.finished().tested, (tmp_path / "report.html").read_text("utf-8")
    assert f"By {ODD}" in words(page.partition("<body>")[2])
    assert words(page).endswith(f"5. Conclusions It works. {ODD} Made with IAA Playground.")
    said = pd.read_csv(tmp_path / "results" / "test predictions.csv")
    assert said["species"].tolist() == second["species"].tolist()
    assert (said["species"] == said["predicted species"]).mean() == tested.score
    with started(sys.executable) as kernel:
        kernel.run((tmp_path / "notebook.ipynb").read_text("utf-8"), tmp_path, draw=False)
        assert kernel.value("[len(X_train), len(X_test)]") == [len(rows) - len(second), len(second)]
        assert kernel.value("search.score(X_test, y_test)") == pytest.approx(tested.score, abs=0.02)


@pytest.mark.parametrize(("second", "drawn"), [("none", "<svg"), ("min_samples_leaf", "<table")])
def test_a_slide_of_a_search_starts_with_its_picture(second, drawn):
    lab = Lab(tab="3. Tune", **{"tune.tree.second": second})
    slide = capture.slide_of_page("Lab", lab.scene, capture.title_of("Lab", lab.scene))
    assert (slide.title, slide.steps[0].panels) == ("Tune", ("picture", "best"))
    assert drawn in lab.go("tune").stage.plot.panel.content


@pytest.mark.parametrize("step", ["train", "tune", "test", "take"])
def test_a_slide_of_a_step_has_the_labs_table_and_its_test_file(samples, step):
    first = file_of(samples / "iris.arff")
    lab = Lab(first, csv_of(first.dataset.X.assign(**{"class": first.dataset.y})[::7], "test.csv"))
    lab.go("tune")
    lab.test()
    scene = lab.scene.with_source("moons").with_settings({"lab.tab": STEPS[step].title})
    slide = capture.slide_of_page("Lab", scene, "A title")
    on_slide, on_page = picture(slide.view, reopened(slide).scene(Place(0))), picture(slide.view, scene)
    assert on_slide[1][:2] == on_page[1][:2] != []  # the table of runs stays behind


@pytest.mark.parametrize("step", ["train", "tune", "test", "take"])
def test_a_slide_of_a_step_keeps_a_number_as_a_number(step):
    lab = Lab(csv_of(mixed(40)))
    lab.go("tune")
    lab.test()
    scene = lab.scene.with_settings({"lab.tab": STEPS[step].title})
    slide = capture.slide_of_page("Lab", scene, "A title")
    on_slide, on_page = picture(slide.view, reopened(slide).scene(Place(0))), picture(slide.view, scene)
    assert on_slide[1][:2] == on_page[1][:2]
    assert "RMSE" in repr(on_slide[1][:2])
