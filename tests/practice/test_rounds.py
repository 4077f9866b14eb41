"""A student's record, and the rounds that are chosen from it."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import RandomState

from iaa_core.practice.homework.answer_key import tells_methods_apart
from iaa_core.practice.kinds import KINDS, make_problem
from pages.practice.rounds import mixed_round, needs_work
from pages.workspace.practice_record import MOST_ATTEMPTS, Attempt, PracticeRecord


def record_of(*events):
    record = PracticeRecord()
    for now, (kind, seed, solved) in enumerate(events):
        record = record.after(kind, seed, solved=solved, now=now)
    return record


def kinds_in(record, kinds=tuple(KINDS), seed=0):
    return Counter(kind for kind, _ in mixed_round(record, kinds, RandomState(seed)))


@pytest.mark.parametrize(
    ("checks", "outcome"),
    [
        ([], None),
        ([True], "alone"),
        ([True, False, True], "alone"),
        ([False, False], "unsolved"),
        ([False, True], "helped"),
        ([False, True, False], "helped"),
    ],
)
def test_a_problem_counts_once(checks, outcome):
    record = record_of(*(("split", 7, solved) for solved in checks))
    assert (record.outcome("split", 7), len(record.attempts)) == (outcome, bool(checks))


records = st.lists(st.tuples(st.sampled_from(["split", "bayes"]), st.integers(0, 3), st.booleans())).map(
    lambda events: record_of(*events)
)


@given(records, records)
def test_two_records_add_up_to_the_same_in_any_order_and_lose_no_success(one, other):
    both = one.merged(other.attempts)
    assert both == other.merged(one.attempts) == both.merged(one.attempts)
    for _, kind, seed, outcome in (*one.attempts, *other.attempts):
        assert both.outcome(kind, seed) in (outcome, "helped")


def test_a_full_record_drops_its_oldest_problem():
    full = PracticeRecord().merged(Attempt(i, "split", i, "alone") for i in range(MOST_ATTEMPTS))
    later = full.after("bayes", 1, solved=True, now=MOST_ATTEMPTS)
    assert (later.attempts[:-1], later.outcome("bayes", 1)) == (full.attempts[1:], "alone")


@pytest.mark.parametrize("seed", range(10))
def test_a_round_favours_what_was_wrong_and_is_still_mixed(seed):
    record = record_of(("bayes", 1, False), ("margin", 1, False), ("margin", 1, True), ("split", 1, True))
    kinds = kinds_in(record, seed=seed)
    assert (kinds["bayes"], kinds["margin"], kinds["split"], len(kinds), kinds.total()) == (2, 2, 0, 4, 6)


def test_without_a_record_rounds_cover_every_kind():
    rounds = [kinds_in(PracticeRecord(), seed=seed) for seed in range(30)]
    assert {len(kinds) for kinds in rounds} == {6}
    assert set(sum(rounds, Counter())) == set(KINDS)


def test_a_kind_is_favoured_until_three_are_right_at_once():
    events = [("bayes", 0, False), *(("bayes", seed, True) for seed in (1, 2, 3))]
    assert [needs_work(record_of(*events[:n]), "bayes") for n in range(5)] == [False, True, True, True, False]
    assert ["bayes" in kinds_in(record_of(*events[:n])) for n in range(1, 5)] == [True, True, True, False]


def test_a_round_keeps_to_the_chosen_kinds_and_has_only_new_problems():
    first = mixed_round(PracticeRecord(), ["split", "trace"], RandomState(0))
    record = record_of(("bayes", 1, False), *((kind, seed, True) for kind, seed in first))
    second = mixed_round(record, ["split", "trace"], RandomState(0))
    assert Counter(kind for kind, _ in second) == {"split": 3, "trace": 3}
    assert len({*first, *second}) == 12


@pytest.mark.parametrize("seed", range(3))
def test_a_round_has_only_problems_that_tell_slips_apart(seed):
    problems = mixed_round(PracticeRecord(), ["bayes", "margin", "metrics"], RandomState(seed))
    assert all(tells_methods_apart(make_problem(*problem).parts()) for problem in problems)
