"""The notebook of a number is run beside its file, and its figures are compared with the page's."""

import pandas as pd
import pytest

from iaa_core.views.models.regressors import own_weights
from pages.lab import rows
from pages.lab.exhibits.numbers import errors_of
from pages.lab.notebook import notebook
from pages.lab.notebook_plan import plan_of
from tests.pages.lab.doing import Lab, csv_of, file_of
from tests.pages.lab.notebook.notebook_runner import run_here, run_notebooks, sources
from tests.pages.lab.test_numbers import QUICK, houses, mixed

ODD = '"""\\ $x$ {0} <b>'
LASSO = {"number.linear.penalty": "lasso", "number.linear.strength": 1e5}
CASES = {  # the table, a test file, the settings, and how far apart the errors may be, as a share of the page's
    "least squares": (mixed(), None, {}, 0),
    "ridge": (mixed(), mixed(20, 1), {"number.linear.penalty": "ridge", "standardise": False}, 0),
    "copies": (pd.concat([houses(), houses()[:25]]), None, {}, 0),
    "a sample": (houses(4_000), None, {}, 0),
    "odd names": (mixed().replace("Faro", ODD).rename(columns={"age": ODD, "price": f"price {ODD}"}), None, {}, 0),
    "only categories": (mixed()[["town", "price"]], None, {}, 0),
    "rare values": (
        houses(400).assign(town=[f"t{i % 110}" for i in range(400)])[["town", "area", "price"]],
        None,
        {},
        0.1,
    ),
    "lasso": (houses(), None, LASSO, 0.02),
    "neighbours": (mixed(), None, {"regressor": "number.neighbours"}, 1e-6),
    "tree": (houses(), None, {"regressor": "number.tree", "number.tree.min_samples_leaf": 5}, 0.05),
    "forest": (mixed(300), None, {"regressor": "number.forest", "number.forest.n_trees": 15}, 0.2),
    "network": (mixed(300), None, {"regressor": "number.network", "number.network.epochs": 60}, 0.2),
}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    labs, files = [], {}
    for name, (frame, second, settings, _) in CASES.items():
        table = csv_of(frame, f"{name}.csv").with_target(frame.columns[-1])
        test_file = None if second is None else csv_of(second, f"{name} test.csv")
        lab = Lab(table, test_file, **{**QUICK, "tune.number.network.first": "layers", **settings})
        lab.go("tune")
        labs.append(lab.finished())
        files |= {each.name: each.source.content for each in (table, test_file) if each}
    texts = [notebook(plan_of(finished)) for finished in labs]
    return dict(
        zip(CASES, zip(labs, run_notebooks(texts, tmp_path_factory.mktemp("lab"), files), strict=True), strict=True)
    )


@pytest.mark.parametrize("name", CASES)
def test_it_repeats_the_pages_errors_or_says_why_they_differ(runs, name):
    (finished, run), distance = runs[name], CASES[name][-1]
    assert (run.error, run.warnings) == ("", [])
    assert run.words.count("Unlike the page") == bool(distance) != run.words.count("expect the same errors")
    scored, (model, baseline) = finished.tested.scored, errors_of(finished.tested)
    ours = [scored.training_score, scored.validation.mean, model.rmse, model.mae, finished.searched.best_score[0]]
    here, on_page, mean = run.values["results"].values()
    theirs = [run.values["training_rmse"], run.values["validation_rmse"], here["RMSE"], here["MAE"]]
    assert [*theirs, min(run.values["search_rmses"])] == pytest.approx(ours, rel=distance or 1e-9)
    assert list(on_page.values()) == pytest.approx([model.rmse, model.mae, model.r2], rel=1e-5)
    assert list(mean.values()) == pytest.approx([baseline.rmse, baseline.mae, baseline.r2])
    if not distance:
        assert run.values["search_rmses"] == pytest.approx(finished.searched.scores.held_out)
    if "intercept" in run.values and name != "rare values":
        intercept, theta = own_weights(scored.trained.model)
        assert [run.values["intercept"], *run.values["weights"]] == pytest.approx([intercept, *theta], rel=1e-5)


def test_it_is_short_and_has_only_stock_parts(runs):
    program = "\n".join(sources(runs["least squares"][1].text, "code"))
    assert all(part in program for part in ("pd.read_csv", "Pipeline(", "KFold(3)", "PredictionErrorDisplay"))
    assert ("class " in program, len(program.splitlines()) < 125) == (False, True)


def test_it_reads_a_file_with_decimal_commas(samples, tmp_path):
    path = samples / "winequality-red-decimal-comma.csv"
    finished = Lab(file_of(path).with_task("regression")).finished()
    (run,) = run_notebooks([notebook(plan_of(finished))], tmp_path, {path.name: path.read_bytes()})
    assert (run.error, "pd.read_csv" in run.text) == ("", True)
    assert run.values["results"]["here"]["RMSE"] == pytest.approx(finished.tested.score)
    assert run.values["validation_rmse"] == pytest.approx(finished.tested.scored.validation.mean)


def test_it_takes_a_category_that_only_test_rows_have(tmp_path, monkeypatch):
    frame = mixed()
    frame.loc[rows.training_rows(Lab(csv_of(frame)).scene).rows, "town"] = None
    lab = Lab(csv_of(frame))
    lab.go("train").set("Columns", [0, 1, 2])
    finished = lab.finished()
    monkeypatch.chdir(tmp_path)
    frame.to_csv("table.csv", index=False)
    run = run_here(notebook(plan_of(finished)), until="results")
    assert (run.error, run.values["categories"]) == ("", ["town"])
    assert run.values["results"]["here"]["RMSE"] == pytest.approx(finished.tested.score)
