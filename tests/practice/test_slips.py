"""Slips and rounded answers, over many problems of every kind that asks for a number."""

import re
from functools import cache
from itertools import combinations

import pytest

from iaa_core.practice.choosing import seed_to_deal
from iaa_core.practice.kinds import KINDS, LAST_SEED, make_problem
from iaa_core.practice.marking import AllOf, Number, OneOf

every_kind = pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "trace"])


@cache
def problems(kind):
    """Each problem, with those of its parts that are numbers."""
    made = (make_problem(kind, seed) for seed in range(100))
    return [(problem, [part for part in problem.parts() if isinstance(part, Number)]) for problem in made]


def numbers_asked(kind):
    return [part for _, parts in problems(kind) for part in parts]


@pytest.mark.parametrize(
    ("kind", "seed", "typed", "hint"), [("bayes", 7, "0.571", "from raw counts"), ("metrics", 34, "0.45", "average")]
)
def test_a_slip_that_lands_near_the_truth_gets_its_hint(kind, seed, typed, hint):
    part = make_problem(kind, seed).parts()[-1]
    assert abs(float(typed) - part.value) < 0.006
    assert part.mark(typed).verdict == "wrong"
    assert hint in part.mark(typed).hint


@every_kind
@pytest.mark.parametrize("decimals", [2, 3, 4])
def test_every_slip_gets_its_hint_unless_it_is_also_the_rounded_truth(kind, decimals):
    half = 0.5 * 10**-decimals + 1e-9
    for part in numbers_asked(kind):
        for slip, _ in part.slips:
            typed = f"{slip:.{decimals}f}"
            is_right = any(abs(float(typed) - value) <= half for value in (part.value, *part.on_paper))
            if is_right or (slip and not float(typed)):  # 0.00 shows no digit of a slip
                continue
            alike = tuple(hint for value, hint in part.slips if abs(float(typed) - value) <= half)
            for text in (typed, f"{100 * float(typed):.{decimals - 2}f}%"):
                assert part.mark(text).verdict == "wrong", (part, text)
                assert part.mark(text).hint.startswith(alike), (part, text)


@every_kind
@pytest.mark.parametrize("digits", [".2f", ".3f", ".4f", "#.2g", "#.3g", "#.4g"])
def test_the_rounded_truth_is_right_or_is_asked_for_more_digits(kind, digits):
    for part in numbers_asked(kind):
        typed = format(round(part.value, 12), digits)
        too_coarse = abs(float(typed) - part.value) > min(0.006, 0.05 * abs(part.value)) + 1e-9
        if not too_coarse:
            assert part.mark(typed) == ("right", ""), (part, typed)
        elif digits == ".2f":
            assert "more digits" in part.mark(typed).hint, (part, typed)
        else:
            assert (digits, part.mark(typed).verdict) == ("#.2g", "wrong"), (part, typed)


NUMBER = r"([\d.]+)"
LAST_STEPS = {
    "split": (rf"details open.*?ain = {NUMBER} − {NUMBER} =", lambda before, after: before - after),
    "theorem": (rf"{NUMBER} × {NUMBER}/{NUMBER} =", lambda likelihood, prior, evidence: likelihood * prior / evidence),
    "bayes": (rf"= {NUMBER}/{NUMBER} \+ {NUMBER} =", lambda yes, *products: yes / sum(products)),
    "margin": (rf"= 2/{NUMBER} =", lambda norm: 2 / norm),
    "metrics": (rf"2 × {NUMBER} × {NUMBER}/", lambda p, r: 2 * p * r / (p + r)),
}


@pytest.mark.parametrize("kind", LAST_STEPS)
def test_an_answer_worked_from_the_solutions_rounded_numbers_is_right(kind):
    pattern, calculate = LAST_STEPS[kind]
    for problem, parts in problems(kind):
        steps = list(re.finditer(pattern, re.sub("<(?!details).*?>", "", problem.solution())))
        assert steps
        for part, step in zip(parts[-len(steps) :], steps, strict=True):
            worked = calculate(*map(float, step.groups()))
            assert [part.mark(format(worked, digits)).verdict for digits in (".3g", ".4g")] == ["right"] * 2, problem


@every_kind
def test_a_solution_has_no_rounding_noise(kind):
    for problem, _ in problems(kind):
        assert not re.search(r"\de−\d", problem.solution()), problem


def test_a_solution_counts_whole_people_who_give_its_answers():
    for problem, (evidence, posterior) in problems("theorem"):
        cells = re.findall(r"<td>([\d,.]+)</td>", problem.solution())
        sign, no_sign, everyone = ([int(cell.replace(",", "")) for cell in cells[i : i + 3]] for i in (0, 3, 6))
        assert [a + b for a, b in zip(sign, no_sign, strict=True)] == everyone
        assert [sign[2] / everyone[2], sign[0] / sign[2]] == pytest.approx([evidence.value, posterior.value])


def test_a_width_may_be_given_as_a_root():
    for width in numbers_asked("margin"):
        square = round(width.value**2)
        assert width.mark(f"√{square}") == ("right", "")
        assert "to one edge" in width.mark(f"sqrt({square})/2").hint


def dealt(kind, count):
    seeds = [seed_to_deal(kind, 0)]
    while len(seeds) < count:
        seeds.append(seed_to_deal(kind, seeds[-1] + 1))
    return [make_problem(kind, seed).parts() for seed in seeds]


@pytest.mark.parametrize("kind", KINDS)
def test_no_slip_passes_in_a_problem_that_is_dealt(kind):
    for part in (part for parts in dealt(kind, 30) for part in parts):
        if isinstance(part, OneOf):
            assert len(part.right) == 1
        for slip, _ in part.slips if isinstance(part, Number) else ():
            assert {part.mark(format(slip, form)).verdict for form in (".2f", ".3f", ".3g", ".9f")} == {"wrong"}, part


def test_problems_that_hide_a_slip_are_passed_over_but_those_with_a_zero_count_are_not():
    assert seed_to_deal("bayes", 7) > 7
    assert seed_to_deal("metrics", 35) > 35
    assert any(raw.value in (0, 1) for raw, _ in dealt("bayes", 30))
    assert seed_to_deal("forward", LAST_SEED + 1) == 0


@pytest.mark.parametrize("kind", ["margin", "hinge"])
def test_what_is_said_of_any_choice_of_points_is_true(kind):
    for seed in range(40, 45):
        part = next(part for part in make_problem(kind, seed).parts() if isinstance(part, AllOf))
        for chosen in (set(some) for size in range(1, 5) for some in combinations(part.options, size)):
            hint, extra = part.mark(chosen).hint, chosen - set(part.right)
            assert hint.startswith("At least one of those") == bool(extra)
            assert hint.startswith("At least one is missing") == (chosen < set(part.right))
