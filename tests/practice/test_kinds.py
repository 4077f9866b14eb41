"""Each solver works as a student would, from the text of the question, and with none of the project's maths."""

import hashlib
import math
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from numpy.random import RandomState

from iaa_core.errors import DataError
from iaa_core.practice.kinds import KINDS, checked_kind, checked_seed, make_problem
from iaa_core.practice.marking import AllOf, Number
from tests.practice.frozen import frozen_answer
from tests.practice.students import SOLVERS


def numbers(html):
    return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", html.striptags().replace("−", "-"))]


def rows(html):
    return [re.findall("<td>(.*?)</td>", row) for row in re.findall("<tr>(<td>.*?)</tr>", html)]


def entropy(counts, log=math.log2):
    return -sum(n / sum(counts) * log(n / sum(counts)) for n in counts)


def gini(counts):
    return 1 - sum((n / sum(counts)) ** 2 for n in counts)


def solve_impurity(problem, log=math.log2):
    counts = [int(n) for n in rows(problem.question())[0][1:]]
    return [entropy(counts, log), gini(counts), 1 - max(counts) / sum(counts)]


def solve_split(problem, weighted=True):
    question = problem.question()
    table, measure, gains = rows(question), gini if "Gini" in question else entropy, {}
    for j, name in enumerate(re.findall('"col">(.*?)<', question)[:-1]):
        branches = [Counter(row[-1] for row in table if row[j] == value) for value in {row[j] for row in table}]
        after = np.average([measure(b.values()) for b in branches], weights=[b.total() ** weighted for b in branches])
        gains[name] = measure(Counter(row[-1] for row in table).values()) - after
    best = max(gains.values())
    return [{name for name, gain in gains.items() if gain > best - 1e-9}, best]


def solve_trace(problem):
    """The diagram is a picture, so this reads the same tree as if-then rules."""
    answers, rules = [], problem.wording.text().splitlines()
    for _, *values in rows(problem.question()):
        record, depth = dict(zip(("Age", "Income", "Home"), values, strict=True)), 0
        for line in rules:
            indent, name, test, value, decision = re.match(r"( *)if (\w+) (.) (\S+)(?: then (\w+))?", line).groups()
            passes = record[name] == value if test == "=" else (float(record[name]) <= float(value)) == (test == "≤")
            if len(indent) == 4 * depth and passes:
                depth += 1
                if decision:
                    answers.append({decision})
                    break
    return answers


def solve_theorem(problem):
    prior, hit, false_alarm = (n / 100 for n in numbers(problem.question()))
    evidence = prior * hit + (1 - prior) * false_alarm
    return [evidence, prior * hit / evidence]


def solve_bayes(problem, with_prior=True):
    question = problem.question()
    table, record = rows(question), re.findall(r"=\s(\w+)", re.search("<b>(.*)</b>", question)[1])

    def product(label, added):
        own = [row for row in table if row[-1] == label]
        factors = (
            Fraction(sum(row[j] == value for row in own) + added, len(own) + added * len({row[j] for row in table}))
            for j, value in enumerate(record)
        )
        return math.prod(factors) * (len(own) if with_prior else 1)

    return [float(product("yes", added) / (product("yes", added) + product("no", added))) for added in (0, 1)]


def solve_perceptron(problem):
    w1, w2, t, x1, x2, y, rate = numbers(problem.question())[:7]
    output = 1 if w1 * x1 + w2 * x2 > t else -1
    step = rate * (y - output)
    return [{"+1" if output > 0 else "−1"}, w1 + step * x1, w2 + step * x2, t - step]


def solve_margin(problem):
    """In a plane, the widest street is square to a link between the classes, or runs along a link within one."""
    lists = re.findall("</span>: (.*?)</p>", problem.question())
    plus, minus = ({n: np.array([int(x), int(y)]) for n, x, y in re.findall(r"(\w) \((\d), (\d)\)", s)} for s in lists)
    links = [p - q for p, q in combinations([*plus.values(), *minus.values()], 2)]
    normals = [
        sign * n / np.hypot(*n) for x, y in links for n in (np.array([x, y]), np.array([-y, x])) for sign in (1, -1)
    ]
    above, below = (np.array(normals) @ np.array(list(side.values())).T for side in (plus, minus))
    best = (above.min(axis=1) - below.max(axis=1)).argmax()
    edges = [*np.isclose(above[best], above[best].min()), *np.isclose(below[best], below[best].max())]
    return [
        {name for name, on in zip([*plus, *minus], edges, strict=True) if on},
        above[best].min() - below[best].max(),
    ]


def solve_metrics(problem):
    _, actual, flagged, caught = numbers(problem.question())[:4]
    return [caught / flagged, caught / actual, 2 * caught / (flagged + actual)]


SOLVED_HERE = [kind for kind in KINDS if kind not in SOLVERS]
"""test_students.py does the same for the other kinds."""


@cache
def public(kind):
    return [make_problem(kind, seed) for seed in range(200)]


@cache
def homework(kind):
    return [KINDS[kind].make(RandomState(seed), homework=True) for seed in range(60)]


@pytest.mark.parametrize("kind", SOLVED_HERE)
def test_an_independent_calculation_is_right_and_anything_else_is_wrong(kind):
    assert len(set(public(kind))) > 80
    for problem in public(kind) + homework(kind):
        for part, answer in zip(problem.parts(), globals()[f"solve_{kind}"](problem), strict=True):
            if isinstance(part, Number):
                assert part.value == pytest.approx(answer, abs=1e-7), problem
                right = [f"{answer:.3g}".replace(".", ","), f"{100 * answer:.2f}%", part.answer]
                wrong = [f"{answer + 0.02:.3f}", f"{answer - 0.02:.3f}"]
            elif isinstance(part, AllOf):
                right, wrong = [answer], [answer ^ {option} for option in part.options]
            else:
                right, wrong = answer, set(part.options) - answer
            assert {part.mark(given).verdict for given in right} == {"right"}, problem
            assert all(part.mark(given).verdict == "wrong" for given in wrong), problem


@pytest.mark.parametrize(
    ("kind", "seed", "position", "slip", "hint"),
    [
        ("impurity", 1, 0, {"log": math.log}, "natural logarithm"),
        ("split", 1, 1, {"weighted": False}, "averaged the branches equally"),
        ("bayes", 1, 1, {"with_prior": False}, "left out the priors"),
    ],
)
def test_a_typical_slip_gets_its_own_hint(kind, seed, position, slip, hint):
    problem = make_problem(kind, seed)
    slipped = globals()[f"solve_{kind}"](problem, **slip)[position]
    assert hint in problem.parts()[position].mark(f"{slipped:.3f}").hint


RESERVED = {
    "impurity": lambda problem: sum(problem.counts),
    "split": lambda problem: len(problem.table.rows),
    "trace": lambda problem: len(problem.records),
    "theorem": lambda problem: problem.prior,
    "bayes": lambda problem: len(problem.table.rows),
    "perceptron": lambda problem: problem.rate,
    "margin": lambda problem: len(problem.points),
    "metrics": lambda problem: problem.actual,
}


@pytest.mark.parametrize("kind", SOLVED_HERE)
def test_homework_has_values_that_no_public_problem_has(kind):
    assert set(map(RESERVED[kind], public(kind))).isdisjoint(map(RESERVED[kind], homework(kind)))


def test_another_story_with_the_same_numbers_is_the_same_problem():
    theorem, metrics = make_problem("theorem", 0), make_problem("metrics", 0)
    assert len({theorem, replace(theorem, people="others"), metrics, replace(metrics, things="others")}) == 2


def test_the_counts_in_the_hints_are_those_of_the_table():
    for problem in public("split")[:20]:
        table, hints = rows(problem.question()), " ".join(problem.hints())
        branches = re.findall(r"= (\w+) has (\d+) no and (\d+) yes", hints)
        assert sum(int(no) + int(yes) for _, no, yes in branches) == len(table)
        for value, *counts in branches:
            assert counts == [str(sum(row[0] == value and row[-1] == c for row in table)) for c in ("no", "yes")]
    for problem in public("bayes")[:20]:
        yes = [row[0] for row in rows(problem.question()) if row[-1] == "yes"]
        assert f"| yes) = {yes.count(problem.record[0])}/{len(yes)}." in problem.hints()[1]


def test_the_tree_on_show_is_the_one_that_the_seed_planned():
    for problem in (make_problem("trace", seed) for seed in range(10)):
        tested = [node.split.attribute for node in problem.wording.tree.nodes() if node.split]
        assert tested == [j for _, j, _ in problem.plan.tests]
        assert "equals the threshold" in problem.parts()[2].mark(problem.plan.decision(problem.records[2], 0.5)).hint


def test_some_roots_tie():
    assert any(len(make_problem("split", seed).parts()[0].right) > 1 for seed in range(40))


@pytest.mark.parametrize("kind", KINDS)
def test_the_worked_solution_reaches_the_answers(kind):
    for seed in range(10):
        problem = make_problem(kind, seed)
        solution = problem.solution()
        for part in problem.parts():
            if isinstance(part, Number):
                assert min(abs(n - part.value) for n in numbers(solution)) < 6e-4
            else:
                assert all(option in solution for option in part.right)


FROZEN = {
    "impurity": "922ed0a8cc",
    "split": "e2f0389148",
    "trace": "92f942b537",
    "theorem": "775f2f6ec5",
    "bayes": "b668ba45ff",
    "perceptron": "7336e0db17",
    "margin": "0899d218f1",
    "metrics": "4d78491d36",
}


@pytest.mark.parametrize("kind", SOLVED_HERE)
def test_a_seed_means_the_same_problem_in_every_release(kind):
    problems = public(kind)[:100]
    described = repr([(problem, [frozen_answer(part) for part in problem.parts()]) for problem in problems])
    assert hashlib.sha256(described.encode()).hexdigest()[:10] == FROZEN[kind]


@pytest.mark.parametrize("seed", ["", "-1", "1.5", "²", "1" * 10, None, True, [1]])
def test_a_bad_seed_is_explained(seed):
    with pytest.raises(DataError, match="whole number"):
        checked_seed(seed)


@pytest.mark.parametrize("kind", ["nope", None, ["split"]])
def test_a_bad_kind_is_explained(kind):
    with pytest.raises(DataError, match="no kind of problem"):
        checked_kind(kind)
