"""The meningitis question: what is given, the people with a stiff neck, and then the answer."""

from __future__ import annotations

from fractions import Fraction

from iaa_core.bayes.theorem import Theorem
from iaa_core.controls import Control, Slider, Switch, Values
from iaa_core.formatting import number
from iaa_core.views.bayes.theorem import Words, those_with_the_sign, worked_theorem
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import formula, stats
from pages.bayes.figures.common import UNKNOWN, styled
from pages.bayes.theorem import WORDS
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

_ONE_IN = (50_000, 10_000, 5_000, 1_000, 500, 100, 50, 20)
CONTROLS: tuple[Control, ...] = (
    Slider("one_in", "Prior P(M)", _ONE_IN[0], _ONE_IN, names={n: f"1/{n:,}" for n in _ONE_IN}),
    Switch("told", "Show the answer", True),
)
_LIKELIHOOD, _EVIDENCE, _PEOPLE = Fraction(1, 2), Fraction(1, 20), 100_000


def stiff_neck_frame(values: Values) -> Frame:
    theorem, told = Theorem(_LIKELIHOOD, Fraction(1, values["one_in"]), _EVIDENCE), values["told"]
    given = stats(("P(S | M)", number(float(_LIKELIHOOD))), ("P(M)", f"1/{values['one_in']:,}"), ("P(S)", _EVIDENCE))
    answer = worked_theorem(theorem, Words("M", "S")) if told else formula("P(M | S) = ", UNKNOWN)
    crowd = those_with_the_sign(theorem, WORDS, _PEOPLE, told)
    heading = styled("heading", f"Those with a stiff neck, out of {_PEOPLE:,} people")
    return Frame(panels=[Panel(styled("question", given, answer, heading, styled("people", crowd)))])


TAB = Tab(
    "A stiff neck",
    "figures.stiff-neck",
    "M is meningitis, and S is a stiff neck. **Make the illness more common**, and the posterior grows with it.",
    Sheet(stiff_neck_frame, CONTROLS),
    code=[Theorem.both, Theorem.posterior],
)
