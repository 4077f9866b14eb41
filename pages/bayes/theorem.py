"""The theorem, on the meningitis example."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.bayes.theorem import Theorem
from iaa_core.controls import Text, Values
from iaa_core.data.typed import typed_number
from iaa_core.errors import DataError
from iaa_core.views.bayes.theorem import Words, everyone, population_table, those_with_the_sign, worked_theorem
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, note
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

WORDS = Words("meningitis", "stiff neck")
CONTROLS = [
    Text("likelihood", "Likelihood: P(stiff neck | meningitis)", "0.5"),
    Text("prior", "Prior: P(meningitis)", "1/50,000"),
    Text("evidence", "Evidence: P(stiff neck)", "1/20"),
]


def theorem_frame(values: Values) -> Frame:
    """A field that cannot be read keeps the example's value."""
    numbers, notes = [], []
    for control in CONTROLS:
        try:
            numbers.append(typed_number(values[control.key]))
        except DataError as error:
            numbers.append(typed_number(control.default))
            notes.append(f"{error} For now the {control.key} is taken as {control.default}.")
    try:
        return replace(population_frame(Theorem(*numbers)), notes=notes)
    except DataError as error:
        return Frame(hint=" ".join([*notes, str(error)]))


def population_frame(theorem: Theorem) -> Frame:
    reading = note(
        "Only the people in the marked row have a stiff neck. The posterior is that row's first number divided by its "
        "last."
    )
    return Frame(
        panels=[
            Panel(
                Html('<div class="iaa-bayes-theorem">{}</div>').format(worked_theorem(theorem, WORDS)), name="theorem"
            ),
            Panel(join(population_table(theorem, WORDS), reading), "The same, as numbers of people", "people"),
            Panel(everyone(theorem, WORDS), "Everyone", "everyone"),
            Panel(those_with_the_sign(theorem, WORDS), "Only those with a stiff neck"),
        ]
    )


TAB = Tab(
    "The theorem",
    "bayes.theorem",
    "Meningitis causes a stiff neck half the time. Yet a stiff neck hardly ever means meningitis, because the illness "
    "is so rare. **Change the prior** to make it more common: type 0.01, 1/100 or 1%.",
    Sheet(theorem_frame, CONTROLS),
    code=[Theorem.both, Theorem.posterior],
)
