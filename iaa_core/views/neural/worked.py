"""A neuron's arithmetic, written out as a student would."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from iaa_core.formatting import number
from iaa_core.neural.rule import Neuron, Update
from iaa_core.views.markup import Html, bold, formula, join, note, paragraph

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def indexed(letter: str, count: int) -> list[str]:
    """x₁, x₂, …"""
    return [letter + str(i + 1).translate(_SUBSCRIPTS) for i in range(count)]


def short(value: float, digits: int = 3) -> str:
    """A number without the dust that binary fractions leave where paper has a zero."""
    return number(round(value, 12), digits)


def bracketed(text: str) -> str:
    """A number that follows an operator: in brackets if it is negative."""
    return f"({text})" if text.startswith("−") else text


def factor(value: float) -> str:
    return bracketed(short(value))


def signed(output: int) -> str:
    return "+1" if output > 0 else "−1"


def products(left: Iterable[str], right: Iterable[str]) -> str:
    """a·b + c·d + …"""
    return " + ".join(f"{bracketed(a)}·{bracketed(b)}" for a, b in zip(left, right, strict=True))


def weighted_sum(neuron: Neuron, names: Sequence[str]) -> str:
    """Σ wᵢxᵢ − t with the neuron's numbers and the inputs' names."""
    return sum_text(neuron.weights, -neuron.threshold, names)


def sum_text(w: Iterable[float], b: float, names: Sequence[str]) -> str:
    """Such as 1.4·x − 2·y + 3."""
    terms = [*zip(w, (f"·{name}" for name in names), strict=True), (b, "")]
    text = " ".join(f"{'−' if value < 0 else '+'} {number(abs(value))}{name}" for value, name in terms)
    return text[2:] if text[0] == "+" else "−" + text[2:]


def perceptron_update(update: Update) -> Html:
    """The sum, the output and each new weight, for an update made by `Neuron.learn`."""
    before, after, error = update.before, update.after, update.target - update.output
    terms = products(map(short, before.weights), map(short, update.x))
    lines = [
        formula(
            f"Σ wᵢxᵢ − t = {terms} − {factor(before.threshold)} = ",
            bold(short(update.total)),
        ),
        paragraph(
            f"That is {'above' if update.output > 0 else 'not above'} 0, so ŷ = {signed(update.output)}. ",
            f"The target is y = {signed(update.target)}, so y − ŷ = ",
            bold(number(error)),
            "." if error else ": nothing changes.",
        ),
    ]
    step = f"{number(update.rate)}·{factor(error)}"
    names = indexed("w", len(update.x))
    for name, old, x, new in zip(names, before.weights, update.x, after.weights, strict=True):
        lines.append(formula(f"{name} ← {short(old)} + {step}·{factor(x)} = ", bold(short(new))))
    lines.append(formula(f"t ← {short(before.threshold)} − {step} = ", bold(short(after.threshold))))
    return join(*lines, note("The rule: wᵢ ← wᵢ + η(y − ŷ)xᵢ and t ← t − η(y − ŷ), where η is the learning rate."))
