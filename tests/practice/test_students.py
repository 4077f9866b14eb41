"""The kinds of problem in `students`, both as Practice draws them and as homework does."""

import hashlib
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from numpy.random import RandomState

from iaa_core.practice.homework.answer_key import tells_methods_apart
from iaa_core.practice.kinds import KINDS, make_problem
from iaa_core.practice.marking import AllOf, Number, OneOf
from tests.practice.frozen import frozen_answer
from tests.practice.students import FROZEN, SOLVERS, after, numbers, plain, read, read_network

SEEDS = 200
every_kind = pytest.mark.parametrize("kind", SOLVERS)


class Written:
    """A problem whose question and parts are worked out only once."""

    def __init__(self, problem):
        self.problem, self.parts, self._question = problem, problem.parts(), problem.question()

    def question(self):
        return self._question

    def __repr__(self):
        return repr(self.problem)


@cache
def public(kind):
    return [Written(make_problem(kind, seed)) for seed in range(SEEDS)]


@cache
def homework(kind):
    rng = RandomState(1)
    return [Written(KINDS[kind].make(rng, homework=True)) for _ in range(SEEDS)]


def both(kind):
    return public(kind) + homework(kind)


def marked(part, answer, digits=".4f"):
    if isinstance(part, Number):
        return part.mark(format(answer, digits))
    return part.mark(answer if isinstance(part, AllOf) else next(iter(answer)))


@every_kind
def test_an_independent_calculation_is_right(kind):
    for written in both(kind):
        for part, answer in zip(written.parts, SOLVERS[kind](written), strict=True):
            if isinstance(part, Number):
                assert part.value == pytest.approx(answer, abs=1e-7), written
                assert abs(answer) > 0.02, written
            else:
                assert set(part.right) == answer, written
            assert marked(part, answer) == ("right", ""), written


@every_kind
def test_three_decimals_at_every_step_are_enough(kind):
    for written in both(kind):
        for part, answer in zip(written.parts, SOLVERS[kind](written, r=lambda value: round(value, 3)), strict=True):
            assert marked(part, answer, ".3f") == ("right", ""), (written, part.label)


# For each part of each kind: the solver's name for each mistake, and some words of its hint.
GAIN = [("unweighted", "averaged the branches equally"), ("impurity left", "impurity left")]
LOGS = [("ln", "used the natural logarithm"), ("log10", "used log₁₀")]
POSTERIOR = [
    ("no priors", "left out the priors"),
    ("numerator", "only the numerator"),
    ("other class", "other class"),
]
SIGMOID = [("no sigmoid", "the sum z"), ("exponent", "σ(−z)"), ("no constant", "Add it to the sum")]
COUNTING = [("training errors", "errors on the training rows"), ("held-out classes", "choose the class")]
ESTIMATES = [("raw", "raw counts"), ("laplace", "Laplace"), ("class prior", "prior of the class"), ("only p", "only p")]
UNIT = [*SIGMOID, ("threshold", "subtracts the bias")]
STEP = [("sign", "wrong way"), ("no rate", "learning rate"), ("no input", "δ times that value")]
SQUARES = [
    ("over m", "squares by m"),
    ("over 2", "squares by 2"),
    ("sum", "only the sum of the squares"),
    ("no square", "does not square"),
    ("sizes", "does not square"),
]
DERIVATIVE = [("sign", "wrong sign"), ("sum", "only the sum"), ("over 2m", "by 2m"), ("other", "other derivative")]
DESCENT = [("sign", "wrong way"), ("no rate", "learning rate"), ("in turn", "both derivatives first")]
MISTAKES = {
    "gain-ratio": [
        GAIN + LOGS,
        [*LOGS, ("classes", "entropy of the classes"), ("equal branches", "equal size")],
        [
            ("gain", "That is the gain"),
            ("upside down", "upside down"),
            ("classes", "entropy of the node"),
            ("branches", "number of branches"),
        ],
        [("gain", "has the higher gain")],
    ],
    "threshold": [
        [*LOGS, ("squares", "That is Σ p²"), ("entropy", "That is the entropy")],
        [
            ("value below", "halfway"),
            ("value above", "halfway"),
            ("chosen unweighted", "count equally"),
            ("second best", "another threshold|count equally"),
        ],
        [*GAIN, *LOGS, ("second best", "another threshold")],
    ],
    "pruning": [
        COUNTING,
        COUNTING,
        [
            ("pruned on training", "helps on the training rows"),
            ("held-out classes", "choose the class"),
            ("ties stay", "only ties"),
            ("top down", "B and C first"),
        ],
        COUNTING,
    ],
    "gaussian": [
        [("n", "divides by n"), ("not divided", "That is the sum"), ("sd", "standard deviation")],
        [
            ("n", "divides by n"),
            ("variance in front", "σ² in the first factor"),
            ("no front", "leaves out the first factor"),
            ("no 2", "the 2 in the exponent"),
        ],
        POSTERIOR,
    ],
    "m-estimate": [[*ESTIMATES, ("classes", "not the classes")], ESTIMATES, POSTERIOR],
    "least-squares": [
        [
            ("numerator", "That is only"),
            ("upside down", "upside down"),
            ("over y", "divides by Σ (y − ȳ)²"),
            ("no means", "subtract the mean"),
            ("two points", "first and the last"),
        ],
        [("mean", "only the mean"), ("added", "That adds"), ("swapped", "swaps the two means")],
        [("no constant", "leaves out the intercept"), ("swapped", "swaps θ₀ and θ₁")],
        SQUARES,
    ],
    "descent-step": [SQUARES, DERIVATIVE, DERIVATIVE, DESCENT, DESCENT, [*SQUARES, ("old line", "before the step")]],
    "logistic": [
        SIGMOID,
        [("other class", "other class"), ("log10", "log₁₀"), ("log2", "log₂"), ("no minus", "never negative")],
        [
            ("no penalty", "Add the penalty"),
            ("penalised constant", "penalises θ₀"),
            ("sum", "their sum by m"),
            ("over 2", "penalty by 2"),
            ("over m", "penalty by m"),
            ("log10", "log₁₀"),
        ],
    ],
    "hinge": [
        [("only misclassified", "is missing"), ("negative losses", "its loss is 0")],
        [
            ("only misclassified", "only the misclassified"),
            ("no y", "in place of y·f(x)"),
            ("no constant", "leaves b out"),
            ("no 1", "max(0, −y·f(x))"),
            ("negative losses", "negative losses"),
        ],
        [
            ("no penalty", "only C Σ ξ"),
            ("no C", "leaves out C"),
            ("no half", "the ½"),
            ("no square", "its square"),
            ("penalised constant", "counts b"),
            ("mean", "the mean"),
        ],
    ],
    "forward": [
        UNIT,
        UNIT,
        [*UNIT, ("hidden sums", "sums z of the hidden")],
        [("no half", "the ½"), ("no square", "square")],
    ],
    "backpropagation": [
        [("sign", "wrong sign"), ("no output slope", "only ŷ − y")],
        [
            ("sign", "wrong sign"),
            ("no hidden slope", "hidden unit's sigmoid"),
            ("no weight", "leaves out the weight"),
            ("no output slope", "passes back ŷ − y"),
        ],
        STEP,
        STEP,
    ],
    "cross-validation": [
        [("held out", "size of the fold"), ("all rows", "all the rows")],
        [("error", "mean error"), ("all rows", "by all the rows"), ("training", "on the training rows")],
        [
            ("n", "divides by k"),
            ("variance", "the variance"),
            ("not divided", "does not divide"),
            ("counts", "numbers of"),
        ],
        [("training", "its own training rows")],
    ],
}


def says(hint, words):
    return any(some in hint for some in words.split("|"))


def is_the_truth(part, answer):
    return abs(round(answer, 4) - part.value) <= 5.1e-5 if isinstance(part, Number) else answer == set(part.right)


def are_alike(answer, other):
    return answer == other if isinstance(answer, set) else abs(answer - other) < 2e-4


@every_kind
def test_each_slip_gets_its_own_hint(kind):
    """Where two mistakes give the same answer, the hint of either will do."""
    named, listed, unnoticed = Counter(), 0, 0
    for written in both(kind):
        solved = {slip: SOLVERS[kind](written, slip) for slip in {slip for own in MISTAKES[kind] for slip, _ in own}}
        for i, (part, mistakes) in enumerate(zip(written.parts, MISTAKES[kind], strict=True)):
            for slip, words in mistakes:
                answer = solved[slip][i]
                if is_the_truth(part, answer):
                    unnoticed += isinstance(part, Number) and any(says(hint, words) for _, hint in part.slips)
                    continue
                verdict, hint = marked(part, answer)
                fitting = [own for other, own in mistakes if are_alike(answer, solved[other][i])]
                assert verdict == "wrong", (written, slip)
                if (kind, slip, i) != ("pruning", "held-out classes", 3) or hint:  # it may lead to another tree
                    assert any(says(hint, own) for own in fitting), (written, i, slip, hint)
                named[i, slip] += says(hint, words)
            if isinstance(part, Number):
                listed += len(part.slips)
                assert all(any(says(hint, words) for _, words in mistakes) for _, hint in part.slips), written
    assert all(named[i, slip] >= 3 for i, own in enumerate(MISTAKES[kind]) for slip, _ in own), named
    assert unnoticed < 0.02 * listed


def last_digit(value):
    return round(10 * abs(value)) % 10


RESERVED = {
    "gain-ratio": lambda written: after("tree has", read(written)[0]),
    "threshold": lambda written: int(read(written)[1][0][0]) % 2,
    "pruning": lambda written: after("using the", read(written)[0]),
    "gaussian": lambda written: last_digit(after(r"record has \w+ =", read(written)[0])),
    "m-estimate": lambda written: after("with m =", read(written)[0]),
    "least-squares": lambda written: len(read(written)[1]),
    "descent-step": lambda written: after("θ₀ =", read(written)[0]),
    "logistic": lambda written: last_digit(after("θ₀ =", read(written)[0])),
    "hinge": lambda written: last_digit(after("b =", read(written)[0])),
    "forward": lambda written: last_digit(read_network(written)[1][0][2]),
    "backpropagation": lambda written: last_digit(read_network(written)[1][0][2]),
    "cross-validation": lambda written: after("on", read(written)[0]) / (len(read(written)[1][0]) - 1),
}


@every_kind
def test_homework_has_values_that_no_public_problem_has(kind):
    assert set(map(RESERVED[kind], public(kind))).isdisjoint(map(RESERVED[kind], homework(kind)))


@every_kind
def test_most_problems_differ_and_tell_the_methods_apart(kind):
    for problems in (public(kind), homework(kind)):
        assert len({written.problem for written in problems if tells_methods_apart(written.parts)}) > 0.8 * SEEDS


@pytest.mark.parametrize("kind", ["gain-ratio", "pruning", "cross-validation"])
def test_each_option_is_often_the_right_one(kind):
    choices = [part for written in both(kind) for part in written.parts if isinstance(part, OneOf)]
    places = Counter(part.options.index(part.right[0]) for part in choices)
    assert all(places[i] > 0.7 * len(choices) / len(places) for i in range(len(choices[0].options)))


@pytest.mark.parametrize("kind", [kind for kind in SOLVERS if kind != "pruning"])
def test_no_hint_gives_an_answer_away(kind):
    """A number that a hint works out may equal an answer by chance, but only rarely."""
    equal = 0
    for written in both(kind):
        hints = written.problem.hints()
        assert 3 <= len(hints) <= 5
        text = " ".join(map(plain, hints))
        worked_out = set(numbers(text)) - set(numbers(plain(written.question()))) - {1}  # as in 1 − p
        answers = [part.value for part in written.parts if isinstance(part, Number)]
        equal += any(abs(shown - answer) < 6e-4 for shown in worked_out for answer in answers)
        assert not re.search(r"\de-\d", text), written
    assert equal <= 0.02 * len(both(kind))


def test_the_hints_on_pruning_do_not_depend_on_the_held_out_rows_as_every_answer_does():
    for written, other in pairwise(both("pruning")):
        hints = written.problem.hints()
        assert 3 <= len(hints) <= 5
        assert hints == replace(written.problem, held_out=other.problem.held_out).hints()


@every_kind
def test_the_solution_reaches_the_answers(kind):
    for written in public(kind)[:25] + homework(kind)[:25]:
        solution = plain(written.problem.solution())
        assert not re.search(r"\de-\d|\d{8}", solution), written
        for part in written.parts:
            if isinstance(part, Number):
                assert min(abs(shown - part.value) for shown in numbers(solution)) < 6e-4, written
            else:
                assert all(option in solution for option in part.right), written


def test_the_solution_says_whether_a_step_of_descent_lowered_the_cost_and_most_steps_do():
    rises = []
    for written in both("descent-step"):
        before, *_, later = SOLVERS["descent-step"](written)
        solution = written.problem.solution()
        assert ("cost rose" in solution, "lowered the cost" in solution) == (later > before, later < before), written
        rises.append(later > before)
    assert 0.05 < sum(rises) / len(rises) < 0.3


@pytest.mark.parametrize("kind", ["threshold", "pruning", "forward", "backpropagation"])
def test_a_picture_can_be_saved_as_a_file_of_its_own(kind):
    written = public(kind)[0]
    pictures = re.findall("<svg.*?</svg>", written.question() + written.problem.solution())
    assert pictures
    for picture in map(ElementTree.fromstring, pictures):
        assert {"viewBox", "role", "aria-label"} <= set(picture.attrib)
        assert all({"stroke", "fill"} & set(path.attrib) for path in picture.iter("path"))


@every_kind
def test_a_seed_means_the_same_problem_in_every_release(kind):
    described = repr(
        [(written.problem, [frozen_answer(part) for part in written.parts]) for written in public(kind)[:100]]
    )
    assert hashlib.sha256(described.encode()).hexdigest()[:10] == FROZEN[kind]
