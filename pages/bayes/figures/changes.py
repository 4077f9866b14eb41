"""How the posterior of one animal moves when the table is spoilt: by a wrong label, a gap, a coin or a copy."""

from __future__ import annotations

from iaa_core.bayes import BeliefNetwork, NaiveBayes
from iaa_core.bayes.naive import learn_likelihoods, log_products
from iaa_core.controls import Control, Slider, Switch, Values
from iaa_core.data.builtin import load_table
from iaa_core.views import layout
from iaa_core.views.bayes.network import network_dot
from iaa_core.views.bayes.worked import probability_text, push_chart
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, note, stats, styled
from pages.bayes.failures.experiment import NETWORK, experiment, posterior_with
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

CONTROLS: tuple[Control, ...] = (
    Switch("wrong", "Call the python a mammal", False),
    Switch("missing", "Leave Have Legs blank", False),
    Switch("coin", "Add a coin toss", False),
    Slider("copies", "Copies of Give Birth", 0, range(3)),
)


def changes_frame(values: Values) -> Frame:
    animals = load_table("animals")
    trial = experiment(animals)
    X, record = trial.widened(list(trial.X).index("Give Birth"), values["copies"], int(values["coin"]))
    y = trial.y.mask((animals.aside["Name"] == "python") & values["wrong"], "mammals")
    record |= {"Have Legs": None} if values["missing"] else {}

    def before_and_now(model: NaiveBayes | BeliefNetwork) -> Html:
        before = posterior_with(animals, model, column=0, copies=0, coins=0)
        now = model.predict_proba([record])[0, trial.label]
        name = f"P({model.classes_[trial.label]} | record)"
        return stats((f"{name} before", probability_text(before)), (f"{name} now", probability_text(now)))

    naive, network = trial.naive.unfitted().fit(X, y), NETWORK.unfitted().fit(X, y)
    pushes = styled(
        "iaa-bayes-pushes",
        before_and_now(naive),
        push_chart(naive, naive.explain(record)),
        note("A bar says how many times larger this factor is for one class than for the other."),
    )
    graph = join(
        before_and_now(network),
        layout.inline_svg(network_dot(network, str(y.name)), "The belief network"),
        styled("iaa-bayes-question", note("A solid arrow is a dependence. Its number is its strength, in bits.")),
    )
    return Frame(panels=[Panel(pushes, "Naive Bayes", "pushes"), Panel(graph, "A belief network", "network")])


TAB = Tab(
    "Changing the animals' table",
    "figures.changes",
    "A wrong label, a gap or a coin toss changes little here. **Add a copy**, and naive Bayes becomes too sure.",
    Sheet(changes_frame, CONTROLS),
    code=[learn_likelihoods, log_products, BeliefNetwork._fit],
)
