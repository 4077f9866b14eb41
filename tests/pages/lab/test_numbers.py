"""The Lab on a table whose target is a number."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import mean_absolute_error, r2_score, root_mean_squared_error
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from iaa_core import jobs
from iaa_core.data.readers.choices import Meaning
from iaa_core.errors import DataError
from iaa_core.views.evaluation.measures import RMSE, amount, predicted_amount
from pages.lab import logbook, opening, rows
from pages.lab.fitting import train
from pages.lab.notebook import notebook
from pages.lab.notebook_plan import plan_of
from pages.lab.report import report
from pages.lab.target import NUMBER
from pages.lab.training import chosen_trial
from pages.lessons.excerpt import excerpt
from pages.workspace.formats import links
from pages.workspace.formats.opening import SHARED, beside
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from tests.pages.lab.doing import STEPS, Lab, csv_of, file_of, words

QUICK = {"folds": 3, "number.forest.n_trees": 3, "tune.number.forest.first": "max_depth"}


def houses(n=80, seed=0):
    rng = np.random.RandomState(seed)
    frame = pd.DataFrame({"area": (100 + 30 * rng.randn(n)).round(1), "age": (40 * rng.rand(n)).round(1)})
    return frame.assign(price=(2_000 * frame["area"] - 900 * frame["age"] + 20_000 * rng.randn(n)).round(2))


def mixed(n=80, seed=0):
    """With categories and gaps."""
    frame, rng = houses(n, seed), np.random.RandomState(seed + 9)
    frame.insert(2, "town", rng.choice(["Braga", "Faro", "Porto"], n))
    frame["price"] += 50_000 * (frame["town"] == "Porto")
    frame.loc[rng.rand(n) < 0.1, "age"] = frame.loc[rng.rand(n) < 0.1, "town"] = np.nan
    return frame


def shown(lab):
    frame = lab.step.stage.frame()
    assert frame.hint == ""
    return [(panel.name, panel.title, panel.content) for panel in frame.panels]


def with_task(lab, task):
    key = lab.scene.lab_table
    lab.step.scene = lab.scene.with_changed_table(key, lab.scene.workspace.tables[key].with_task(task))


def test_the_scores_of_every_step_are_scikit_learns():
    lab = Lab(csv_of(houses()))
    lab.go("tune")
    finished = lab.finished()
    trial, test = chosen_trial(lab.scene), rows.rows_for_test(lab.scene)
    X, y = trial.training.X, trial.training.y
    assert (len(y), len(test), sorted([*trial.training.rows, *test.rows])) == (64, 16, list(range(80)))
    folds = trial.scoring.folds
    cv = [(folds.training(i), held_out) for i, held_out in enumerate(folds.held_out)]

    def validated(model):
        return -cross_val_score(model, X, y, cv=cv, scoring="neg_root_mean_squared_error")

    assert finished.tested.scored.validation.scores == pytest.approx(validated(LinearRegression()))
    searched = finished.searched
    ridges = np.array([validated(make_pipeline(StandardScaler(), Ridge(stop))) for (stop,) in searched.found.stops])
    assert searched.scores.held_out == pytest.approx(ridges.mean(axis=1))
    assert searched.best_at == ridges.mean(axis=1).argmin()
    fair = [ridges[np.delete(ridges, i, axis=1).sum(axis=1).argmin(), i] for i in range(5)]
    assert searched.fair.mean == pytest.approx(np.mean(fair))

    headline, _, _, listing = finished.sections[-1].exhibits
    answers = LinearRegression().fit(X, y).predict(test.X), np.full(len(test), y.mean())
    measures = root_mean_squared_error, mean_absolute_error, r2_score
    expected = np.array([[measure(test.y, predicted) for measure in measures] for predicted in answers])
    assert headline.table()[["RMSE", "MAE", "R²"]].to_numpy() == pytest.approx(expected)
    assert f"Test RMSE {expected[0, 0]:,.0f}" in lab.test()
    worst = listing.table()
    assert worst["True"].tolist() == houses()["price"][worst["Row"] - 1].tolist()
    assert worst["Residual"].tolist() == pytest.approx(sorted(test.y - answers[0], key=abs, reverse=True))


@pytest.mark.parametrize("standardise", [True, False])
def test_least_squares_on_all_the_rows_gives_the_courses_values(exercises, standardise):
    lab = Lab(file_of(exercises / "ex1data2.txt"), standardise=standardise)
    lab.go("predict").set("Learn from", "all")
    lab.step.set("column 1", "1650")
    lab.step.set("column 2", "3")
    assert "Predicted column 3 293,081.46" in lab.panel("prediction")
    assert re.search(r"89597\.91 .* 139\.2107 × 1650 .* −8738\.019 × 3 .* Total 293,081\.46", lab.panel("sum"))
    assert "all 47 rows" in lab.notes


@pytest.mark.parametrize("regressor", NUMBER.algorithms)
def test_nothing_speaks_of_classes_and_a_record_gets_the_answer_of_its_row_in_a_file(regressor):
    lab, said = Lab(csv_of(mixed()), regressor=regressor, **QUICK), []
    for step in STEPS:
        lab.test() if step == "test" else lab.go(step)
        said += [STEPS[step].words, repr(shown(lab)), lab.notes, lab.step.stage.caption]
        said += [f"{control.label} {control.help}" for control in lab.step.stage.controls]
    finished = lab.finished()
    said += [report("Lab", finished.sections).decode().partition("<body>")[2], notebook(plan_of(finished))]
    said += [" ".join(each.table()) for section in finished.sections for each in section.exhibits if each.table]

    new = mixed(30, seed=1).drop(columns="price")
    new.loc[0] = [120.0, np.nan, "Faro"]
    for name, value in {"area": "120", "age": "", "town": "Faro"}.items():
        lab.go("predict").set(name, value)
    typed = lab.step.stage.result.answers.predicted[0]
    assert all(predicted_amount(typed) in words(content) for _, _, content in shown(lab)[:2])
    said.append(repr(shown(lab)))
    result = lab.open_to_predict(csv_of(new, "new.csv")).stage.result
    written = pd.read_csv(io.BytesIO(result.csv()))
    pd.testing.assert_frame_equal(written.drop(columns="predicted price"), new)
    assert written["predicted price"].tolist() == pytest.approx(jobs.finished(train(result.trial)).predict(new))
    assert written["predicted price"][0] == pytest.approx(typed)
    text = words(re.sub(r"<script.*?</script>", "", " ".join([*said, repr(shown(lab))]), flags=re.DOTALL))
    assert re.findall(r".{20}(?:[cC]lass|ccuracy|\b[rR]ight\b|wrong|stratif|vote|majority).{20}", text) == []


def test_a_table_keeps_a_model_and_runs_for_its_number_and_others_for_its_classes():
    lab = Lab(csv_of(houses()), regressor="number.tree", **{"number.tree.max_depth": 2})
    as_number = lab.test()
    with_task(lab, "classification")
    lab.go("train", {"lab.tree.max_depth": 5})
    assert "Test this model" in lab.go("test").labels
    as_classes = lab.test()
    assert "optimistic" not in as_classes
    lab.go("tune")
    assert ("Regression" in lab.panel("runs"), "RMSE" in lab.panel("runs")) == (False, False)
    with_task(lab, "regression")
    assert ("Test this model" in lab.go("test").labels, lab.panel("errors")) == (False, as_number)
    lab.go("tune")
    assert ("Decision tree" in lab.panel("runs"), "%" in lab.panel("runs")) == (False, False)
    key = lab.scene.lab_table
    lab.go("tune", {"lab.rows.table": "penguins"})
    assert "Regression" not in lab.panel("runs")
    lab.go("test", {"lab.rows.table": key})
    assert lab.panel("errors") == as_number
    with_task(lab, "classification")
    assert ("Test this model" in lab.go("test").labels, lab.panel("accuracy")) == (False, as_classes)


@pytest.mark.parametrize("has_test_file", [False, True])
def test_a_link_shows_every_step_as_it_was_without_the_column_that_is_set_aside(has_test_file):
    def with_names(frame):
        return frame.assign(name=[f"SECRET{i}" for i in range(len(frame))])[["name", *frame]]

    second = csv_of(with_names(mixed(12, seed=1)), "test.csv") if has_test_file else None
    lab = Lab(csv_of(with_names(mixed(40))), second, **{"predict.rows": "all"})
    lab.go("tune")
    lab.test()
    for step in ("train", "tune", "test", "predict", "take"):
        lab.go(step, {"lab.tab": STEPS[step].title})
        opened = beside(Scene(), links.open_token(links.link_token(excerpt(lab.scene, "Lab"), "Lab")), SHARED).scene
        other = Lab(scene=opened)
        other.go(step)
        assert shown(other) == shown(lab)
        assert all("name" not in table.column_names for table in opened.workspace.tables.values())


def test_copies_stay_together_and_a_test_files_copies_are_not_learnt():
    lab = Lab(csv_of(pd.concat([houses(40)] * 2)))
    training, test = rows.training_rows(lab.scene), rows.rows_for_test(lab.scene)
    assert (len(test), set(training.y) & set(test.y)) == (16, set())
    second = pd.concat([houses()[:10], houses(10, seed=1)])
    second.iloc[-1, -1] = np.nan
    lab = Lab(csv_of(houses()), csv_of(second, "test.csv"))
    assert rows.training_rows(lab.scene).rows.tolist() == list(range(10, 80))
    assert rows.rows_for_test(lab.scene).y.tolist() == second["price"][:-1].tolist()
    assert "for having no target: 1 row" in lab.notes
    assert "Learn from" not in lab.go("predict").labels


@pytest.mark.parametrize(
    ("price", "message"), [(np.nan, "“price” is empty"), ("high", "holds numbers, but"), (None, "true value")]
)
def test_a_test_file_without_true_numbers_is_refused(price, message):
    second = houses(10, seed=1)
    second = second.drop(columns="price") if price is None else second.assign(price=price)
    with pytest.raises(DataError, match=message):
        opening.with_test_file(Lab(csv_of(houses())).scene, csv_of(second, "test.csv"))


@pytest.mark.parametrize(("price", "message"), [(7.5, "7.5 in every row"), (["low", "high"] * 40, "it holds text")])
def test_a_target_that_is_constant_or_text_gets_a_message_in_every_step(price, message):
    lab = Lab(csv_of(houses()))
    spoilt = OwnTable("a.csv", csv_of(houses().assign(price=price)).source, Meaning(task="regression"))
    lab.step.scene = lab.scene.with_changed_table(lab.scene.lab_table, spoilt.with_meaning(target="price"))
    assert all(message in lab.go(step).stage.frame().hint for step in STEPS)


def test_a_target_that_varies_only_in_the_test_rows_gets_a_message_and_a_way_out():
    first, second = (set(rows.rows_for_test(Lab(csv_of(houses()), **{"rows.seed": i}).scene).rows) for i in (0, 1))
    frame = houses().assign(price=5.0)
    frame.loc[min(first - second), "price"] = 6.5
    lab = Lab(csv_of(frame).with_target("price").with_task("regression"))
    assert all("“price” is 5 in every training row" in lab.go(step).stage.frame().hint for step in STEPS)
    lab.go("split").press("Draw other test rows")
    assert "R² – " in lab.test()  # now the test rows do not vary


@pytest.mark.parametrize("regressor", NUMBER.algorithms)
@pytest.mark.parametrize("n", [3, 6])
def test_a_tiny_table_gets_through_every_step(regressor, n):
    lab = Lab(csv_of(houses(n)).with_target("price").with_task("regression"), regressor=regressor, **QUICK)
    for step in STEPS:
        lab.test() if step == "test" else lab.go(step)
        assert not re.search(r"\bnan\b|class", words(repr(shown(lab))) + lab.notes)


@pytest.mark.parametrize("unit", [1e-15, 1e15])
def test_the_best_setting_does_not_depend_on_the_targets_unit(unit):
    def best(frame):
        lab = Lab(csv_of(frame), regressor="number.neighbours")
        lab.go("tune")
        return lab.finished().searched.best, logbook.stored_runs(lab.scene.settings)[0].mean

    setting, score = best(houses())
    assert best(houses().assign(price=lambda frame: frame["price"] * unit)) == (
        setting,
        pytest.approx(score * unit, rel=1e-9, abs=0),
    )


def test_a_column_that_gives_the_number_away_is_named():
    frame = houses()
    assert "tells the target" not in Lab(csv_of(frame)).notes
    frame.insert(0, "tax", (frame["price"] ** 0.9 / 50).round(1))
    assert "“tax” tells the target" in Lab(csv_of(frame)).notes


def test_a_long_table_is_learnt_and_tested_in_full():
    lab = Lab(csv_of(houses(15_000)), regressor="number.neighbours")
    assert "On the 3,000 test rows" in lab.test()
    assert "sample" not in lab.notes
    assert logbook.stored_runs(lab.scene.settings)[0].rows == 12_000
    assert "A random 1,000 of the 3,000 test rows" in lab.panel("residuals")


def test_a_penalty_on_very_many_inputs_is_refused():
    towns = {f"town {j}": [f"t{k}" for k in np.random.RandomState(j).randint(90, size=600)] for j in range(7)}
    lab = Lab(csv_of(pd.DataFrame(towns).join(houses(600))), **{"number.linear.penalty": "lasso"})
    assert "A penalty would take too long" in lab.go("train").stage.frame().hint


def test_the_epochs_of_a_network_that_is_too_large_to_replay_are_tuned_too():
    wide = pd.DataFrame(np.random.RandomState(0).randn(12, 450).round(2)).add_prefix("x").join(houses(12))
    lab = Lab(csv_of(wide).with_target("price").with_task("regression"), regressor="number.network", folds=2)
    lab.go("tune")
    assert "Best: Epoch" in lab.panel("best")


def test_a_leaf_is_written_alike_in_the_diagram_the_rule_and_the_prediction():
    lab = Lab(csv_of(houses()), regressor="number.tree", **QUICK)
    for name, value in {"area": "120", "age": "10"}.items():
        lab.go("predict").set(name, value)
    answer = predicted_amount(lab.step.stage.result.answers.predicted[0])
    assert re.fullmatch(r"\d{3},\d{3}\.\d\d", answer)
    assert answer in lab.panel("prediction")
    assert f"then {answer}" in lab.panel("path")
    assert f"{answer} sd" in lab.panel("path-diagram")


def test_amounts_keep_their_digits():
    values = 0, 0.65432, -301.26, 65_432.1, 2_500, 3e-14, 2e15, np.nan
    assert list(map(amount, values)) == ["0", "0.6543", "−301.3", "65,432", "2,500", "3e−14", "2e+15", "–"]
    assert list(map(predicted_amount, (293_081.4643, 5.63218, 1_200.5, 3_955))) == [
        "293,081.46",
        "5.6322",
        "1,200.50",
        "3,955",
    ]
    assert RMSE.with_sd(0.65432, 0.031234) == "0.6543 ± 0.0312"
