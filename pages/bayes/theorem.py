"""The theorem, on the meningitis example."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from iaa_core.bayes.theorem import Theorem
from iaa_core.controls import Slider, Switch, Text, Values, resolve, within
from iaa_core.data.typed import typed_number
from iaa_core.errors import DataError
from iaa_core.formatting import number
from iaa_core.practice.marking import Number
from iaa_core.practice.shared_slips import NO_PRIOR, NOT_DIVIDED, other_way_round
from iaa_core.views.bayes.theorem import Words, everyone, population_table, those_with_the_sign, worked_theorem
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import formula, join, note, stats, styled
from pages.bayes.figures.common import UNKNOWN
from pages.lessons.tab import Focus, Tab
from pages.live.stage import Sheet
from pages.workspace.scene import Scene

_KEY = "bayes.theorem"
WORDS = Words("meningitis", "stiff neck")
_ONE_IN, _PEOPLE = (50_000, 10_000, 5_000, 1_000, 500, 100, 50, 20), 100_000
_ASKED = {"question": [True]}
_FIELDS = [
    Text("likelihood", "Likelihood: P(stiff neck | meningitis)", "0.5"),
    Text("prior", "Prior: P(meningitis)", "1/50,000", when={"question": [False]}),
    Text("evidence", "Evidence: P(stiff neck)", "1/20"),
]
CONTROLS = [
    *_FIELDS,
    Switch("question", "Ask it as a question", False, help="M is meningitis, and S is a stiff neck."),
    Slider("one_in", "Prior P(M)", _ONE_IN[0], _ONE_IN, names={n: f"1/{n:,}" for n in _ONE_IN}, when=_ASKED),
    Switch("told", "Show the answer", True, when=_ASKED),
]


def _numbers(values: Values) -> tuple[list[Fraction], list[str]]:
    """A field that cannot be read keeps the example's value, and gets a note."""
    numbers, notes = [], []
    if values["question"]:
        values = {**values, "prior": f"1/{values['one_in']}"}
    for control in _FIELDS:
        try:
            numbers.append(typed_number(values[control.key]))
        except DataError as error:
            numbers.append(typed_number(control.default))
            notes.append(f"{error} For now the {control.key} is taken as {control.default}.")
    return numbers, notes


def theorem_frame(values: Values) -> Frame:
    numbers, notes = _numbers(values)
    try:
        theorem = Theorem(*numbers)
        frame = question_frame(theorem, values["told"]) if values["question"] else population_frame(theorem)
        return replace(frame, notes=notes)
    except DataError as error:
        return Frame(hint=" ".join([*notes, str(error)]))


def population_frame(theorem: Theorem) -> Frame:
    reading = note(
        "Only the people in the marked row have a stiff neck. The posterior is that row's first number divided by its "
        "last."
    )
    return Frame(
        panels=[
            Panel(styled("iaa-bayes-theorem", worked_theorem(theorem, WORDS)), name="theorem"),
            Panel(join(population_table(theorem, WORDS), reading), "The same, as numbers of people", "people"),
            Panel(everyone(theorem, WORDS), "Everyone", "everyone"),
            Panel(those_with_the_sign(theorem, WORDS), "Only those with a stiff neck"),
        ]
    )


def question_frame(theorem: Theorem, told: bool) -> Frame:
    prior = f"1/{theorem.prior.denominator:,}"
    given = stats(("P(S | M)", number(float(theorem.likelihood))), ("P(M)", prior), ("P(S)", theorem.evidence))
    answer = worked_theorem(theorem, Words("M", "S")) if told else formula("P(M | S) = ", UNKNOWN)
    heading = styled("iaa-bayes-heading", f"Those with a stiff neck, out of {_PEOPLE:,} people")
    crowd = styled("iaa-bayes-people", those_with_the_sign(theorem, WORDS, _PEOPLE, told))
    return Frame(panels=[Panel(styled("iaa-bayes-question", given, answer, heading, crowd))])


def _asks(scene: Scene) -> list[Number]:
    values = resolve(CONTROLS, within(_KEY, scene.settings))
    theorem, (condition, sign) = Theorem(*_numbers(values)[0]), ("M", "S") if values["question"] else WORDS
    slips = [
        (theorem.likelihood, other_way_round(sign, condition)),
        (theorem.likelihood / theorem.evidence, NO_PRIOR),
        (theorem.both, NOT_DIVIDED),
        (theorem.prior, "That is the prior. It does not use what we know about the stiff neck."),
    ]
    return [Number(f"P({condition} | {sign})", float(theorem.posterior), [(float(p), slip) for p, slip in slips])]


TAB = Tab(
    "The theorem",
    _KEY,
    "Meningitis causes a stiff neck half the time. Yet a stiff neck hardly ever means meningitis, because the illness "
    "is so rare. **Change the prior** to make it more common: type 0.01, 1/100 or 1%.",
    Sheet(theorem_frame, CONTROLS),
    code=[Theorem.both, Theorem.posterior],
    asks=_asks,
    focus=Focus(controls=(".one_in", ".told", ".likelihood", ".prior", ".evidence")),
)
