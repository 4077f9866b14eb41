"""A tree's arithmetic as one would write it by hand: impurity, the gain of a split, and the way of one record."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from iaa_core.arrays import Floats
from iaa_core.data.schema import Attribute
from iaa_core.formatting import number, percent
from iaa_core.trees.impurity import IMPURITIES, TOLERANCE, entropy, first_best, gain, gain_ratio
from iaa_core.trees.node import Node, NodePath
from iaa_core.trees.prediction import Trace, trace
from iaa_core.trees.wording import Wording, count_text, gain_name, impurity_name, threshold_text
from iaa_core.views.markup import Html, chip, formula, fraction, join, note, paragraph

NAMES = {"entropy": "Entropy", "gini": "Gini", "error": "Error"}
_MOST_TERMS = 8
_MOST_LINES = 12
_MOST_LIT = 40
_LONGEST_RULE = 500  # a test of a category may list thousands of values
_MOST_PARTS = 4  # of a record that divides at one test


def impurity_arithmetic(counts: ArrayLike, measure: str, name: str = "") -> Html:
    """One line, such as “Gini = 1 − (1/6)² − (5/6)² = 0.278”. `measure` is "entropy", "gini" or "error"."""
    counts = np.asarray(counts, dtype=float)
    total, value = counts.sum(), number(float(IMPURITIES[measure](counts)))
    title = f"{NAMES[measure]}({name})" if name else NAMES[measure]
    if total == 0:
        return formula(f"{title} = 0, for there are no rows")
    listed = counts if len(counts) <= 4 else counts[counts > 0]
    shares = [_share(count, total) for count in listed[:_MOST_TERMS]]
    more = " − …" if len(listed) > _MOST_TERMS else ""
    if measure == "entropy":
        terms = join(*(join(" − ", p, " log₂ ", p) for p in shares), more)
    elif measure == "gini":
        terms = join(" 1", *(join(" − (", p, ")²") for p in shares), more)
    else:
        terms = join(" 1 − ", _share(counts.max(), total))
    return formula(f"{title} =", terms, " =\xa0", _bold(value))


def split_arithmetic(
    children: ArrayLike, names: Sequence[str], criterion: str, parent: ArrayLike | None = None, charge: float = 0.0
) -> Html:
    """Each branch's impurity, their weighted mean, the gain and, for the criterion "gain-ratio", the ratio.

    `children` is (classes, branches), with `names` for the branches. `parent` is needed only if some of its rows lack
    the attribute. `charge` is what C4.5 takes off the gain of a threshold.
    """
    children, measure = np.asarray(children, dtype=float), impurity_name(criterion)
    known, sizes = children.sum(axis=1), children.sum(axis=0)
    total = float(known.sum() if parent is None else np.sum(parent))
    lacking = total - sizes.sum() if total - sizes.sum() > 1e-7 else 0.0
    impurities, before = IMPURITIES[measure](children), IMPURITIES[measure](known)
    after = sizes @ impurities / sizes.sum()
    gained = round(float(sizes.sum() / total * gain(children, IMPURITIES[measure])), 12)
    shown = np.flatnonzero(sizes > 0)[:_MOST_TERMS]
    more = " + …" if np.count_nonzero(sizes) > _MOST_TERMS else ""

    lines = [impurity_arithmetic(known, measure, "rows with a value" if lacking else "node")]
    lines += [impurity_arithmetic(children[:, v], measure, names[v]) for v in shown[:4]]
    parts = operands(impurities[shown].tolist(), lambda *each: sizes[shown] @ each / sizes.sum())
    terms = [join(_share(sizes[v], sizes.sum()), f" · {part}") for v, part in zip(shown, parts, strict=True)]
    lines.append(formula("Weighted mean = ", join(*terms, between=" + "), more, " = ", _bold(number(after))))
    drop = join(*operands([float(before), after], lambda a, b: (a - b) * sizes.sum() / total), between=" − ")
    drop = join(_share(sizes.sum(), total), " · (", drop, ")") if lacking else drop
    lines.append(formula(f"{gain_name(criterion)} = ", drop, " = ", _bold(number(gained))))
    if charge:
        less = " − ".join(operands([gained, charge], lambda a, b: a - b))
        lines.append(formula(f"Net gain = gain − charge = {less} = ", _bold(number(gained - charge))))
    if criterion == "gain-ratio":
        groups = np.append(sizes[sizes > 0], [lacking] if lacking else [])
        information = entropy(groups)
        listed = ", ".join(map(count_text, groups[:_MOST_TERMS])) + (", …" if len(groups) > _MOST_TERMS else "")
        ratio = number(float(gain_ratio(np.array(gained - charge), information)))
        lines.append(formula(f"Split information = Entropy({listed}) = {number(float(information))}"))
        quotient = fraction(*operands([gained - charge, float(information)], lambda a, b: a / (b or 1)))
        lines.append(formula("Gain ratio = ", quotient, " = ", _bold(ratio)))
    return join(*lines)


def charge_arithmetic(name: str, gained: float, charge: float, rows: float) -> Html:
    """Why C4.5 takes something off the gain of a number, how much it takes from this one, and what is left."""
    choices = f"{round(2 ** (charge * rows)):,}"
    less = " − ".join(operands([gained, charge], lambda a, b: a - b))
    return join(
        Html('<p class="iaa-trees-heading">{}</p>').format(f"C4.5's charge on {name}"),
        note(
            "A number has many thresholds, so one of them may have a high gain by chance. "
            "So C4.5 takes log₂(t) / n off the gain. Here t counts the allowed ways to cut the number, and n the rows."
        ),
        formula("Charge = ", fraction(f"log₂ {choices}", count_text(rows)), " = ", _bold(number(charge))),
        formula(f"Net gain = {less} = ", _bold(number(gained - charge))),
    )


def operands(values: Sequence[float], calculate: Callable[..., float]) -> list[str]:
    """The values, to the fewest digits from which a reader's calculator gets the result as it is printed."""
    result = number(round(calculate(*values), 12))
    for digits in range(3, 9):
        texts = [number(value, digits) for value in values]
        if number(round(calculate(*(float(text.replace("−", "-")) for text in texts)), 12)) == result:
            return texts
    return [number(value) for value in values]


def lit_path(path: Trace) -> dict[NodePath, str]:
    """For a `Diagram`: the first nodes that a record passes, each with the share of it that does if it is divided."""
    passed = list(path.passed.items())[:_MOST_LIT]
    return {node.path: f"{percent(share, 0)} of it" if share < 1 else "" for node, share in passed}


def trace_steps(wording: Wording, record: Floats, labels: Sequence[int] = ()) -> Html:
    """The tests that one encoded record (see `data.schema`) meets, the rule that it ends at, and its class.

    `labels` gives each class its place in the palette, if that is not its position.
    """
    path = trace(wording.tree, record)
    winner = first_best(path.shares)
    verdict = chip(labels[winner] if len(labels) else winner, wording.classes[winner])
    tied = np.count_nonzero(path.shares >= path.shares[winner] - TOLERANCE) > 1
    return join(
        tests_and_rules(wording, record, path),
        paragraph("Class: ", _bold(verdict), f", with probability {number(path.shares[winner])}."),
        note("Classes tie here, and a tie goes to the first in order.") if tied else "",
    )


def tests_and_rules(wording: Wording, record: Floats, path: Trace) -> Html:
    """The tests are numbered until a blank divides the record. Each part then has an item of its own."""
    tests = [node for node in path.passed if node.split]
    told = tests[:_MOST_LINES]
    steps = [Html("<li>{}</li>").format(step) for step in _steps(wording, record, path, told, wording.tree)]
    ends = sorted(path.ended.items(), key=lambda end: -end[1])
    several = len(ends) > 1
    rules = [formula(f"{percent(share)}: " if several else "", _rule(wording, node)) for node, share in ends[:6]]
    return join(
        Html("<ol>{}</ol>").format(join(*steps)) if steps else paragraph("The tree is a single leaf: it asks nothing."),
        note(f"… and {len(tests) - len(told):,} more tests.") if len(tests) > len(told) else "",
        *rules,
        note(f"… and {len(ends) - len(rules):,} more rules.") if len(ends) > len(rules) else "",
    )


def _rule(wording: Wording, node: Node) -> str:
    rule = wording.rule(node)
    return rule if len(rule) <= _LONGEST_RULE else f"{rule[: _LONGEST_RULE // 2]} … then {wording.answer(node)}"


def _steps(wording: Wording, record: Floats, path: Trace, told: Sequence[Node], node: Node) -> list[Html]:
    """One path from this node down, through the tests to be `told`. If it divides, the last step lists its parts."""
    steps: list[Html] = []
    while node.split and node in told:
        attribute, value = wording.tested(node), record[node.split.attribute]
        outcomes = zip(node.children, wording.outcomes(node, brief=not attribute.is_numeric), strict=True)
        taken = [(child, text) for child, text in outcomes if child in path.passed]
        if math.isnan(value):
            parts = [
                join(
                    f"{percent(path.passed[child])} goes to “{text}”.",
                    *_steps(wording, record, path, told, child),
                    between=" ",
                )
                for child, text in taken[:_MOST_PARTS]
            ]
            parts += [join(f"… and {len(taken) - len(parts):,} more.")] if len(taken) > len(parts) else []
            listed = Html("<ul>{}</ul>").format(join(*map(Html("<li>{}</li>").format, parts)))
            divides = "the record divides as the training rows did" if path.passed[node] == 1 else "it divides again"
            return [*steps, join(f"{attribute.name} is blank, so {divides}:", listed)]
        steps.append(join(_step(attribute, value, taken, "majority" if wording.classes else "mean")))
        if not taken:
            break
        node = taken[0][0]
    return steps


def _step(attribute: Attribute, value: float, taken: Sequence[tuple[Node, str]], answer: str) -> str:
    """A test of a value that is known. `taken` holds the child that it leads to and that child's outcome, if any."""
    if attribute.categories is None:
        return f"{attribute.name} is {threshold_text(value)}, which is {taken[0][1]}."
    given = attribute.categories[int(value)] if value >= 0 else "a new value"
    if not taken:
        return f"{attribute.name} is {given}, which no training row here had: the node's {answer} decides."
    if taken[0][0].weight == 0:
        return f"{attribute.name} is {given}. That branch is empty, so it takes its parent's {answer}."
    return f"{attribute.name} is {given}" + ("." if taken[0][1].startswith("=") else f", which is {taken[0][1]}.")


def _share(part: float, whole: float) -> Html:
    return fraction(count_text(part), count_text(whole))


def _bold(content: object) -> Html:
    return Html("<strong>{}</strong>").format(content)
