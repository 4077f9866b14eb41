"""Conditional probability as two overlapping sets of animals, and Bayes' theorem from their overlap."""

from __future__ import annotations

from fractions import Fraction

from iaa_core.arrays import Bools
from iaa_core.bayes.theorem import Theorem
from iaa_core.controls import Choice, Control, Values
from iaa_core.data.builtin import load_table
from iaa_core.formatting import number
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, bold, formula, fraction, join, styled
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

_EVENTS = {"Live in Water": "lives in water", "Can Fly": "can fly", "Give Birth": "gives birth"}
_SHOWN = {"nothing": "P(C)", "A": "P(C | A)", "C": "P(A | C)", "overlap": "P(A, C)", "theorem": "The theorem"}
CONTROLS: tuple[Control, ...] = (
    Choice("event", "A: the animal…", "Live in Water", _EVENTS),
    Choice("shown", "Work out", "A", _SHOWN),
)


def conditional_frame(values: Values) -> Frame:
    animals, shown = load_table("animals"), values["shown"]
    a, c = (animals.X[values["event"]] == "yes").to_numpy(), (animals.y == "mammals").to_numpy()
    counted = {"A": a, "C": c, "overlap": a & c}.get(shown)

    def part(place: str, rows: Bools) -> Html:
        names = (Html("<span>{}</span>").format(name) for name in animals.aside["Name"][rows])
        faded = counted is not None and not counted[rows].all()
        return styled(f"iaa-bayes-{place} iaa-bayes-names{' iaa-bayes-faded' * faded}", *names)

    sets = styled(
        "iaa-bayes-sets",
        styled("iaa-bayes-set-c", bold("C"), ": is a mammal"),
        styled("iaa-bayes-set-a", bold("A"), f": {_EVENTS[values['event']]}"),
        part("only-c", c & ~a),
        part("both", c & a),
        part("only-a", a & ~c),
        part("neither", ~a & ~c),
    )
    lines = _arithmetic(shown, int(a.sum()), int(c.sum()), int((a & c).sum()), len(a))
    return Frame(panels=[Panel(join(sets, styled("iaa-bayes-under-sets", *lines)))])


def _arithmetic(shown: str, a: int, c: int, both: int, n: int) -> list[Html]:
    """`a`, `c` and `both` count the animals in each set and in their overlap, out of `n`."""
    if shown == "nothing":
        return [formula("P(C) = ", fraction(c, n), " = ", bold(number(c / n)))]
    if shown in ("A", "C"):
        size = a if shown == "A" else c
        shares = fraction(f"{both}/{n}", f"{size}/{n}")
        parts = _SHOWN[shown], fraction("P(A, C)", f"P({shown})"), shares, fraction(both, size)
        return [formula(join(*parts, bold(number(both / size)), between=" = "))]
    if shown == "overlap":
        return [
            formula(
                f"{_SHOWN[name]} P({name}) = {both}/{size} × {size}/{n} = ",
                bold(f"{both}/{n}"),
            )
            for name, size in (("A", a), ("C", c))
        ]
    posterior = Theorem(Fraction(both, c), Fraction(c, n), Fraction(a, n)).posterior
    numbers = fraction(f"{both}/{c} × {c}/{n}", f"{a}/{n}")
    return [formula("P(C | A) = ", numbers, " = ", bold(number(float(posterior))))]


TAB = Tab(
    "Conditional probability",
    "figures.conditional",
    "To condition on an event is to count only the cases in which it happens. **Choose what to work out.**",
    Sheet(conditional_frame, CONTROLS),
    code=[Theorem.both, Theorem.posterior],
)
