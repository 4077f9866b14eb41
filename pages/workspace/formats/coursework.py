"""A homework plan and a practice record as JSON, for the browser's storage and for scene files."""

from __future__ import annotations

import math
from typing import Any, get_args

from iaa_core.practice.homework.plan import HomeworkPlan
from iaa_core.stored import of_type, one_of, text
from pages.workspace.formats.points import Json
from pages.workspace.practice_record import MOST_ATTEMPTS, Attempt, Outcome, PracticeRecord


def plan_json(plan: HomeworkPlan) -> Json:
    return {**plan._asdict(), "counts": [list(pair) for pair in plan.counts]}


def plan_from_json(stored: Any) -> HomeworkPlan:
    counts = tuple((text(kind), of_type(count, int)) for kind, count in stored["counts"])
    words = text(stored["name"]), text(stored["phrase"])
    return HomeworkPlan(*words, counts, text(stored["class_list"]), of_type(stored["versions"], int))


def record_json(record: PracticeRecord) -> Json:
    return {"name": record.name, "attempts": [list(attempt) for attempt in record.attempts]}


def record_from_json(stored: Any) -> PracticeRecord:
    return PracticeRecord().merged(_attempt(*each) for each in stored["attempts"][-MOST_ATTEMPTS:])


def _attempt(began: Any, kind: Any, seed: Any, outcome: Any) -> Attempt:
    if not (math.isfinite(began) and 0 <= of_type(seed, int) < 2**32):
        raise ValueError(began, seed)
    return Attempt(float(began), text(kind), seed, one_of(outcome, *get_args(Outcome)))
