"""The slides' figures about Bayes and about judging a model, against the syllabus, scikit-learn and sums by hand."""

import html
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from sklearn import linear_model, metrics, naive_bayes

from iaa_core.controls import Choice, Slider, Switch
from iaa_core.data.builtin import TABLES, load_table
from iaa_core.data.dataset import Dataset
from iaa_core.data.points import Points
from iaa_core.evaluation.sweeps import ErrorCurve
from iaa_core.views.evaluation.errors import error_chart
from pages.bayes import figures as bayes
from pages.bayes import theorem
from pages.bayes.failures import marginals
from pages.bayes.figures import (
    changes,
    combinations,
    conditional,
    counting,
    factors,
    imaginary_rows,
    income,
    most_probable,
    word_counts,
)
from pages.evaluate import figures as evaluation
from pages.evaluate import learning_curve, overfitting
from pages.evaluate.figures import data_matrix, growing, hypothesis, measured, precision, purposes
from pages.evaluate.study import study_of_points
from pages.workspace.scene import Scene
from tests.pages.stages import finished_stage

TABS = [*bayes.TABS, *evaluation.TABS]
TABLE = "bayes.data.table"
OTTER = {"bayes.record.2-d141a8b1": "sometimes", "bayes.record.3-f52c72c0": "yes"}


def plain(markup):
    return " ".join(re.sub("[●▲■\ufe0e]", "", html.unescape(re.sub(r"<[^>]*>", " ", markup))).split())


def text(figure, name="diagram", shared=(), **own):
    settings = dict(shared) | {f"{figure.TAB.key}.{key}": value for key, value in own.items()}
    panel = next(each for each in finished_stage(figure.TAB, Scene(settings)).frame().panels if each.name == name)
    return plain(f"{panel.title} {panel.content}")


@pytest.mark.parametrize("tab", TABS, ids=lambda tab: tab.key)
def test_a_figure_is_drawn_at_the_values_of_its_own_controls(tab):
    for control in finished_stage(tab, Scene()).shown:
        if control.key.startswith(tab.key) and isinstance(control, Choice | Slider | Switch):
            values = list(getattr(control, "options", None) or getattr(control, "stops", (False, True)))
            for value in values if len(values) < 10 else (values[0], values[-1]):
                assert finished_stage(tab, Scene({control.key: value})).frame().panels


@pytest.mark.parametrize("figure", [data_matrix, factors, most_probable, imaginary_rows], ids=lambda each: each.TAB.key)
@pytest.mark.parametrize("table", [*TABLES, "points"])
def test_a_figure_takes_any_table_or_says_what_it_needs(figure, table):
    frame = figure.TAB.stage(Scene({TABLE: table})).frame()
    assert frame.panels or "needs a categorical attribute" in frame.hint


@pytest.mark.parametrize("draw", [growing.TAB, marginals.TAB], ids=lambda tab: tab.key)
@pytest.mark.parametrize("n", [0, 1, 2, 3, 6])
def test_a_board_with_few_points_is_drawn_or_says_why_not(draw, n):
    points = Points(np.arange(2.0 * n).reshape(n, 2) / 4, np.arange(n) % 2)
    scene = Scene({"bayes.marginals.alone": True})
    frame = draw.stage(scene.with_drawing(draw.stage(scene).origin.key, points)).frame()
    assert frame.panels or frame.hint


def test_the_data_matrix_names_one_example():
    shown = text(data_matrix, "matrix", {TABLE: "iris"}, row=100)
    assert "m = 150 examples n = 4 features" in shown
    assert "x (100) = (5.7, 2.8, 4.1, 1.3) y (100) = versicolor" in shown


@pytest.mark.parametrize(("m", "n"), [(1, 1), (20_000, 3), (30, 900)])
def test_the_data_matrix_shows_a_window_of_any_table(m, n):
    X = pd.DataFrame(np.full((m, n), np.nan), columns=[f"<b>{j}" for j in range(n)])
    X["<b>0"] = pd.Categorical(["<script>"] * (m - 1) + [None])
    data = Dataset(X, pd.Series(np.arange(m), name="target"))
    last = {control.key: control.stops[-1] for control in data_matrix.matrix_controls(data)}
    content = data_matrix.matrix_frame(data, "", last).panels[0].content
    assert last["row"] == m
    assert content.count("<td>") <= 9 * 8
    assert "<script>" not in content
    assert f"y ({m}) =" in plain(content)
    assert "target" in plain(content)


@pytest.mark.parametrize(("lesson", "across"), [(overfitting, "Max depth"), (learning_curve, "Training rows")])
def test_a_slide_gets_the_curves_of_a_plotly_chart_as_its_first_panel(lesson, across):
    stage = finished_stage(lesson.TAB, Scene())
    assert f"against {across}" in replace(stage, figure_in_frame=True).frame().panels[0].content
    assert "curves" not in [panel.name for panel in stage.frame().panels]


def test_the_settings_under_an_error_chart_are_text():
    curve = ErrorCurve(np.array([[0.2, 0.2], [np.nan, np.nan]]), np.array([[0.3, 0.1], [np.nan, np.nan]]))
    drawn = error_chart(curve, ["<i>", "no limit"], "Depth").html()
    assert "&lt;i&gt;" in drawn
    assert "nan" not in drawn


def test_the_new_penguin_is_classified_by_the_rules():
    assert "Chinstrap predicted" in text(purposes, "prediction")
    assert "Gentoo predicted" in text(purposes, "prediction", new=[45, 220])
    assert text(purposes, "rules").count("then") == 3


def test_the_hypothesis_counts_its_mistakes_and_learns_as_scikit_learn_does():
    iris = load_table("iris")
    X, y = iris.X.iloc[50:, 2:].to_numpy(), (iris.y[50:] == "virginica").to_numpy()
    assert f"{((X[:, 0] > 6) != y).sum()} of 100" in text(hypothesis, "rule")
    oracle = linear_model.LogisticRegression(tol=1e-10).fit(X, y)
    (b,), (w,) = oracle.intercept_, oracle.coef_
    assert f"−{-b:.2f} + {w[0]:.2f} x 1 + {w[1]:.2f} x 2" in text(hypothesis, "rule", chosen="learnt")


@pytest.mark.parametrize("measure", ["accuracy", "precision", "recall"])
def test_the_measures_are_those_of_scikit_learn(measure):
    study = study_of_points(growing.EXAMPLES["Noisy moons"])
    called = (study.X[:, 0] > 1).astype(int)
    content = precision.precision_frame(study, called, {"positive": "1", "measure": measure}).panels[0].content
    expected = getattr(metrics, f"{measure}_score")(study.labels, called)
    assert float(plain(content).split()[-1]) == pytest.approx(expected, abs=5e-4)


def test_the_held_out_error_is_hidden_and_then_falls_and_rises():
    asked = text(growing, "curves", told=False)
    assert "Cross-validation error ?" in asked
    assert asked.count("Cross-validation") == 1
    errors = [re.findall(r"error ([\d.]+)%", text(growing, "curves", max_depth=depth)) for depth in (1, 5, None)]
    training, held_out = np.array(errors, dtype=float).T
    assert training[0] > training[1] > training[2] == 0
    assert held_out[0] > held_out[1] < held_out[2]


def test_the_most_accurate_family_changes_with_the_data():
    def best(data):
        shown = text(measured, "measured", {"evaluate.rows.data": data}, shown=1)
        return np.array(re.findall(r"([\d.]+)% ±", shown), dtype=float).argmax()

    assert best("wine") != best("noisy")


@pytest.mark.parametrize(
    ("shown", "ending"),
    [("nothing", "7 / 20 = 0.35"), ("A", "2 / 5 = 0.4"), ("C", "2 / 7 = 0.286"), ("theorem", "= 0.4")],
)
def test_two_of_the_five_animals_in_water_are_among_the_seven_mammals(shown, ending):
    assert text(conditional, shown=shown).endswith(ending)


def test_meningitis_is_asked_and_then_answered():
    asked, told = text(theorem, question=True, told=False), text(theorem, question=True)
    assert ("0.0002" in asked, "1 of these" in asked) == (False, False)
    assert ("= 0.0002" in told, "1 of these 5,000" in told) == (True, True)
    assert "= 0.1 " in text(theorem, question=True, one_in=100, prior="0.02")


def test_dividing_by_the_evidence_gives_the_posterior():
    shown = text(most_probable, "bars", fact="Live in Water = yes")
    assert "2/7 × 7/20 = 0.1 " in shown
    assert "0.15 ÷ 0.25 = 0.6" in shown
    terms = text(most_probable, "terms", {TABLE: "weather"}, fact="Outlook = sunny")
    assert "P(x | y) 3/5 2/9 ÷ Evidence P(x) 5/14 5/14 = Posterior P(y | x) 0.6 0.4" in terms


def test_most_combinations_have_no_animal():
    seen = len(load_table("animals").X.drop_duplicates())
    assert f"Boxes to count 24 Empty boxes {24 - seen}" in text(combinations, "together")
    assert "Boxes to count 9 Empty boxes 0" in text(combinations, "alone")


def test_the_animal_is_classified_one_line_at_a_time():
    assert not re.search(r"\d", text(factors, shown=0))
    assert [text(factors, shown=n).count("?") for n in range(6)] == [13, 11, 9, 7, 5, 3]


@pytest.mark.parametrize(("smoothing", "posterior"), [("none", "0.885"), ("laplace", "0.8"), ("m-estimate", "0.767")])
def test_the_animal_has_the_posterior_of_the_syllabus(smoothing, posterior):
    assert text(factors, smoothing=smoothing).endswith(f"= {posterior} Classed as mammals .")


def test_one_zero_rules_the_otter_out_until_it_is_smoothed():
    assert text(factors, shared=OTTER).endswith("= 0 Classed as non-mammals .")
    mammals, others = 7 / 20 * 7 / 9 * 7 / 9 * 1 / 10 * 6 / 9, 13 / 20 * 2 / 15 * 11 / 15 * 5 / 16 * 10 / 15
    assert f"= {mammals / (mammals + others):.3f}" in text(factors, shared=OTTER, smoothing="laplace")


def test_imaginary_rows_are_shared_among_the_values():
    assert "sometimes 0 + 3·1/3 / 7 + 3 = 0.1" in text(imaginary_rows, fact="Live in Water = sometimes")


def test_the_tax_probabilities_are_asked_and_then_counted():
    asked = text(counting, answers=0)
    assert (asked.count("?"), "✓" in asked, "/" in asked) == (4, False, False)
    assert [text(counting, answers=n).count("✓") for n in range(1, 5)] == [7, 3, 4, 0]
    assert re.findall(r"\d+/\d+", text(counting)) == ["7/10", "3/10", "4/7", "0/3"]


def test_the_incomes_have_the_bells_of_the_syllabus():
    heights = norm.pdf(95, [110, 90], np.sqrt([2975, 25]))
    assert text(income).endswith("No 110 2975 {:.3g} Yes 90 25 {:.3g}".format(*heights))


def test_the_words_multiply_as_in_scikit_learn():
    oracle = naive_bayes.MultinomialNB(alpha=1e-12).fit(word_counts.MESSAGES.to_numpy(), word_counts.CLASSES)
    products = np.exp(oracle.predict_joint_log_proba([[2, 1, 1]])[0])
    assert "product {:.3g} {:.3g} Classed as spam".format(*products) in text(word_counts)


def test_naive_bayes_only_guesses_between_the_same_bells():
    assert "50% of the points right" in text(marginals, "bells", alone=True)


def test_only_a_copy_moves_the_posterior_far_and_a_network_is_not_fooled():
    def moved(name="pushes", **change):
        before, now = re.findall(r"(?:before|now) ([\d.]+)", text(changes, name, **change))
        return abs(float(now) - float(before))

    assert max(moved(wrong=True), moved(missing=True), moved(coin=True), moved("network", copies=2)) < 0.03
    assert moved(copies=2) > 0.1
