"""A new kind changes nothing that was made with the first eighteen. The values come from code that had only those."""

import hashlib

import pytest

from iaa_core.jobs import finished
from iaa_core.practice.choosing import seed_to_deal
from iaa_core.practice.homework.dealing import deal
from iaa_core.practice.homework.plan import HomeworkPlan
from iaa_core.practice.kinds import KINDS, TOPICS
from tests.practice.frozen import frozen_answer

FIRST_TOPICS = {
    "Trees": ["impurity", "split", "gain-ratio", "threshold", "trace", "pruning"],
    "Bayes": ["theorem", "bayes", "gaussian", "m-estimate"],
    "Linear models": ["margin", "logistic", "hinge"],
    "Neural networks": ["perceptron", "forward", "backpropagation"],
    "Evaluation": ["metrics", "cross-validation"],
}
FIRST_KINDS = [kind for kinds in FIRST_TOPICS.values() for kind in kinds]


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:10]


def test_the_topics_of_a_stored_round_and_the_kind_of_a_bare_address_stay():
    assert {topic: list(TOPICS[topic]) for topic in FIRST_TOPICS} == FIRST_TOPICS
    assert next(iter(KINDS)) == "impurity"


@pytest.mark.parametrize("kinds", [FIRST_KINDS, KINDS], ids=["alone", "among the new kinds"])
def test_a_sheet_keeps_its_problems_and_their_order(kinds):
    plan = HomeworkPlan("All", "every kind", tuple((kind, 1) for kind in sorted(kinds)), versions=2)
    exercises = [each for sheet in finished(deal(plan)).sheets for each in sheet.exercises if each.kind in FIRST_KINDS]
    assert digest([(each.kind, list(map(frozen_answer, each.parts))) for each in exercises]) == "e33374d420"


def test_an_address_with_a_start_deals_the_same_problem():
    assert digest([seed_to_deal(kind, start) for kind in FIRST_KINDS for start in range(10)]) == "d0fd0ac3fb"
