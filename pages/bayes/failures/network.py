"""Belief network: a model that sees which attribute depends on which is not fooled by copies."""

from __future__ import annotations

from iaa_core.bayes import BeliefNetwork
from iaa_core.bayes.network import conditional_information, maximum_spanning_tree
from iaa_core.controls import Control, Picked, Values
from iaa_core.data.dataset import Dataset
from iaa_core.views.bayes.network import network_svg, probability_table, table_title
from iaa_core.views.bayes.worked import probability_text
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, note, table
from pages.bayes.failures.experiment import NETWORK, copy_controls, experiment, posterior_with
from pages.bayes.tables import TABLE
from pages.lessons.tab import Tab


def network_controls(data: Dataset) -> list[Control]:
    return [*copy_controls(data), Picked("node", "Chosen attribute", "")]


def network_frame(data: Dataset, values: Values) -> Frame:
    trial, column, copies = experiment(data), int(values["column"]), values["copies"]
    X, _ = trial.widened(column, copies, 0)
    network = NETWORK.unfitted().fit(X, trial.y)
    chosen = {str(j): j for j in network.parents_}.get(values["node"], X.shape[1] - 1)
    rows = [
        [name, *(probability_text(posterior_with(data, model, column, n, 0)) for n in (0, copies))]
        for name, model in (("Naive Bayes", trial.naive), ("Belief network", NETWORK))
    ]
    header = [f"P({network.classes_[trial.label]} | record)", "Original table", "With the copies"]
    reading = "Given its parent, a copy is certain: its factor is 1, and it changes nothing. "
    details = join(
        probability_table(network, chosen),
        note("Choose an attribute in the diagram to see its table."),
        table(header, rows),
        note(reading if copies else "", f"The network uses the m-estimate with m = {NETWORK.m}."),
    )
    return Frame(
        panels=[
            Panel(
                network_svg(network, str(data.y.name), "node", chosen), "Bold arrows: dependence, in bits", zoom=True
            ),
            Panel(details, table_title(network, chosen), "confidence"),
        ],
        notes=trial.notes,
    )


TAB = Tab(
    "Belief network",
    "bayes.copies",
    "A belief network lets each attribute depend on one other as well as on the class. **Add copies**: it finds each "
    "one's original, and counts the evidence only once.",
    TABLE.sheet(network_frame, network_controls),
    code=[BeliefNetwork._fit, conditional_information, maximum_spanning_tree],
    inputs=TABLE.inputs,
)
