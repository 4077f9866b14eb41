"""The theorem, on the meningitis example."""

from __future__ import annotations

from iaa_core.bayes.theorem import Theorem
from iaa_core.views.bayes.theorem import Words, everyone, population_table, those_with_the_sign
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, note

WORDS = Words("meningitis", "stiff neck")


def population_frame(theorem: Theorem) -> Frame:
    reading = note("The evidence leaves only the marked row. The posterior is its first number over its last.")
    return Frame(
        panels=[
            Panel(join(population_table(theorem, WORDS), reading), "The same, in people", "people"),
            Panel(everyone(theorem, WORDS), "Everyone", "everyone"),
            Panel(those_with_the_sign(theorem, WORDS), "Only those with a stiff neck"),
        ]
    )
