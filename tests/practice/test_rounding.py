"""A student who has the right method, and rounds on the way, as the sheets and the page allow."""

import math
import random
import re
from decimal import ROUND_HALF_UP, Decimal

import pytest
from numpy.random import RandomState

from iaa_core.practice.choosing import tells_slips_apart
from iaa_core.practice.homework.answer_key import Accepted, also_right
from iaa_core.practice.kinds import KINDS, make_problem
from iaa_core.practice.marking import Number
from tests.practice.students import SOLVERS, entropy, gain, gini, numbers, read
from tests.practice.test_students import Written, public


def on_paper(value, decimals=3):
    return float(Decimal(f"{float(value):.12f}").quantize(Decimal(10) ** -decimals, ROUND_HALF_UP))


def typed(answer):
    return f"{on_paper(answer):.3f}" if abs(answer) >= 0.1 else f"{answer:#.3g}"


def solve_impurity(problem, r):
    counts = [int(n) for n in read(problem)[1][0][1:]]
    return [entropy(counts, "", r), gini(counts, "", r), 1 - r(max(counts) / sum(counts))]


def solve_split(problem, r):
    text, rows = read(problem)
    tests = [
        [[sum(row[j] == value and row[-1] == c for row in rows) for c in ("no", "yes")] for value in values]
        for j, values in enumerate(sorted({row[j] for row in rows}) for j in range(3))
    ]
    return [None, max(gain(branches, gini if "Gini" in text else entropy, "", r) for branches in tests)]


def solve_theorem(problem, r):
    prior, hit, false_alarm = (n / 100 for n in numbers(read(problem)[0]))
    both = r(prior * hit)
    evidence = r(both + r((1 - prior) * false_alarm))
    return [evidence, both / evidence]


def solve_bayes(problem, r, last=None):
    """`last` rounds the whole products, if they are rounded in another way than the rest."""
    text, rows = read(problem)
    record = re.findall(r"= (\w+)", re.search(r"record (.*?)\?", text)[1])

    def product(label, added):
        own = [row for row in rows if row[-1] == label]
        factors = [
            r((sum(row[j] == value for row in own) + added) / (len(own) + added * len({row[j] for row in rows})))
            for j, value in enumerate(record)
        ]
        return (last or r)(r(len(own) / len(rows)) * r(math.prod(factors)))

    products = [(product("yes", added), product("no", added)) for added in (0, 1)]
    return [yes / (yes + no) for yes, no in products]


def solve_margin(problem, r):
    return [None, 2 / r(2 / problem.parts[1].value)]


def solve_metrics(problem, r):
    _, actual, flagged, caught = numbers(read(problem)[0])[:4]
    precision, recall = r(caught / flagged), r(caught / actual)
    return [precision, recall, r(2 * r(precision * recall)) / r(precision + recall)]


ROUNDING_SOLVERS = SOLVERS | {
    "impurity": solve_impurity,
    "split": solve_split,
    "theorem": solve_theorem,
    "bayes": solve_bayes,
    "margin": solve_margin,
    "metrics": solve_metrics,
}


def answered(written, answers):
    return [
        (part, typed(answer)) for part, answer in zip(written.parts, answers, strict=True) if isinstance(part, Number)
    ]


def test_products_that_are_rounded_to_three_decimals_are_right():
    for written in public("bayes"):
        for part, text in answered(written, solve_bayes(written, float, last=on_paper)):
            assert part.mark(text) == ("right", ""), written
    laplace = make_problem("bayes", 8).parts()[1]
    assert [laplace.mark(text).verdict for text in ("0.892", "0.897", "0.88", "0.854")] == ["right"] * 2 + ["wrong"] * 2


@pytest.mark.parametrize("kind", ROUNDING_SOLVERS)
def test_rounding_on_the_way_is_right(kind):
    """At every step, to three or four decimals. In a problem that is dealt, at any of the steps too."""
    rng = random.Random(0)
    for seed, written in enumerate(public(kind)):
        ways = [on_paper, lambda value: on_paper(value, 4)]
        ways += [lambda value: rng.choice([value, on_paper(value)])] * tells_slips_apart(kind, seed)
        for r in ways:
            for part, text in answered(written, ROUNDING_SOLVERS[kind](written, r=r)):
                assert part.mark(text) == ("right", ""), (seed, part.label, text)


@pytest.mark.parametrize("kind", ["theorem", "bayes", "metrics"])
def test_an_answer_key_accepts_rounding_on_the_way(kind):
    rng = RandomState(0)
    for written in (Written(KINDS[kind].make(rng, homework=True)) for _ in range(100)):
        for part, text in answered(written, ROUNDING_SOLVERS[kind](written, r=on_paper)):
            assert any(each.holds(Decimal(text)) for each in (Accepted.around(part.value), *also_right(part))), written
