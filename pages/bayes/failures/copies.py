"""On a table: naive Bayes counts a copied column's evidence again."""

from __future__ import annotations

from iaa_core.bayes.naive import learn_likelihoods, log_products
from iaa_core.controls import Control, Slider, Values
from iaa_core.data.dataset import Dataset
from iaa_core.views import palette
from iaa_core.views.bayes.worked import factor_table, probability_text, worked_posterior
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, stats
from pages.bayes.failures.experiment import MOST_ADDED, copy_controls, experiment, posterior_with
from pages.bayes.tables import TABLE
from pages.lessons.tab import Tab


def table_controls(data: Dataset) -> list[Control]:
    tip = "Each is a random coin that shows heads in about half the rows of each class."
    return [*copy_controls(data), Slider("coins", "Irrelevant columns", 0, range(MOST_ADDED + 1), help=tip)]


def table_frame(data: Dataset, values: Values) -> Frame:
    trial, column = experiment(data), int(values["column"])
    X, record = trial.widened(column, values["copies"], values["coins"])
    model = trial.naive.unfitted().fit(X, trial.y)
    explanation = model.explain(record)
    added = range(MOST_ADDED + 1)
    copied = [posterior_with(data, trial.naive, column, n, 0) for n in added]
    tossed = [posterior_with(data, trial.naive, column, 0, n) for n in added]
    series = [
        Series(added, copied, "copies", palette.CONTRAST),
        Series(added, tossed, "irrelevant columns", palette.ACCENT, "dashed"),
    ]
    posterior = Axis(f"P({model.classes_[trial.label]} | record)", (min(0.5, *copied, *tossed), 1))
    figures = stats(
        ("Original table", probability_text(copied[0])),
        ("Now", probability_text(explanation.posterior[trial.label])),
    )
    return Frame(
        panels=[
            Panel(
                join(factor_table(model, explanation), worked_posterior(model, explanation, trial.label)), "One record"
            ),
            Panel(
                join(figures, Chart(series, Axis("columns added", whole=True), posterior, height=220).html()),
                "Confidence",
                "confidence",
            ),
        ],
        notes=trial.notes,
    )


TAB = Tab(
    "On a table",
    "bayes.copies",
    "**Copy a column**: its evidence counts again, so the model becomes too sure. An irrelevant column gives each "
    "class about the same factor, so little happens.",
    TABLE.sheet(table_frame, table_controls),
    code=[learn_likelihoods, log_products],
    inputs=TABLE.inputs,
)
