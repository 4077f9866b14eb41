"""The room's points, and Beat the model."""

import json

import numpy as np
import pytest
from sklearn.svm import SVC

from iaa_core.data.points import DRAWING_AREA, Points
from pages.classroom.activities.contest import Contest
from pages.classroom.limits import MOST_EACH
from pages.classroom.protocol import ContestSetting
from pages.workspace.formats.points import points_from_json, points_json
from tests.pages.classroom.hall import CONTEST, Lecturer, counts_of, in_a_loop, name_of

POINTS = {"type": "points", "points": points_json(Points.empty())}
POINT = [0.25, 0.5, 1]


@in_a_loop
async def test_points_are_taken_only_while_the_board_is_open_to_their_phone():
    lecturer = Lecturer()
    await lecturer.begin(POINTS)
    steps = [{"quota": 3}, {"stage": "frozen"}, {"stage": "open", "removed": [name_of("Ana")]}, {"removed": []}]
    seen = []
    for number, change in enumerate(steps, 1):
        await lecturer.change(**change)
        view = (await lecturer.answer("Ana", [POINT], number)).json["view"]
        await lecturer.lead()
        seen.append((view["quota"], view["stage"], view["removed"], lecturer.votes[0][name_of("Ana")][0]))
    assert seen == [(3, "open", False, 1), (3, "frozen", False, 1), (3, "open", True, 1), (3, "open", False, 4)]


@pytest.mark.parametrize(
    ("setting", "value", "status"),
    [
        (POINTS, [POINT] * MOST_EACH, 200),
        (POINTS, [POINT] * (MOST_EACH + 1), 422),
        (POINTS, [[1.01, 0.5, 0]], 422),
        (POINTS, [[0.5, 0.5, len(Points.empty().classes)]], 422),
        (CONTEST, [[0.5, 0.5], [0.5, 0.505]], 422),
    ],
)
@in_a_loop
async def test_what_fits_on_the_board(setting, value, status):
    lecturer = Lecturer()
    await lecturer.begin(setting)
    assert (await lecturer.answer("Ana", value)).status == status


def is_on_the_left(line, xy):
    left, right, bottom, top = DRAWING_AREA
    (x0, y0), (x1, y1) = (left, bottom) + np.array(line) * (right - left, top - bottom)
    return (x1 - x0) * (xy[:, 1] - y0) > (y1 - y0) * (xy[:, 0] - x0)


def share(text):
    return pytest.approx(float(text.removesuffix("%")) / 100)


@pytest.mark.parametrize("count", [1, 2, 3, 4, 7, 250])
@in_a_loop
async def test_the_scores_the_places_and_the_majority_vote(count):
    lecturer, lines = Lecturer(), np.random.RandomState(count).rand(count, 2, 2).tolist()
    lines[3:4] = lines[:1] * (count > 3)  # a tie
    await lecturer.begin({"type": "contest", "seed": [count]})
    training = points_from_json((await lecturer.look("Ana"))["view"]["screen"]["board"]["points"])
    await lecturer.answers(lines)
    outcome = (await lecturer.change(stage="revealed"))["outcome"]
    await lecturer.lead()
    unseen = points_from_json(outcome["room"]["points"]).take(np.arange(outcome["unseen"]))
    assert (len(training), len(unseen), np.isin(training.xy, unseen.xy).any()) == (20, 500, False)

    votes = np.array([is_on_the_left(line, unseen.xy) for line in lines])
    scores = (votes == unseen.labels).mean(axis=1)
    svm = SVC(kernel="linear", C=1, tol=1e-8).fit(training.xy, training.labels).score(unseen.xy, unseen.labels)
    majority = np.mean((votes.sum(axis=0) > count / 2) == unseen.labels)
    expected = {"svm": svm, "majority": majority, "best": scores.max(), "median": np.median(scores)}
    assert {name: share(outcome[name]) for name in expected} == expected
    sides = [[sum(scores > svm)], [sum(scores == svm)], [sum(scores < svm)]]
    assert (list(counts_of(lecturer.counted)[0].values()), [outcome["better"]]) == (sides, sides[0])
    for i, score in enumerate(scores[:7]):
        own = (await lecturer.look(f"phone {i}"))["view"]["own"]
        place = sorted(scores, reverse=True).index(score) + 1
        assert (share(own["score"]), own["place"], own["lead"]) == (score, place, np.sign(score - svm))


@pytest.mark.parametrize("lines", [[], [[[0, 0], [1, 0]]], [[[0, 0], [1, 1]], [[1, 1], [0, 0]]]])
@in_a_loop
async def test_the_reveal_needs_no_line_that_divides_the_board(lines):
    lecturer = Lecturer()
    await lecturer.begin(CONTEST)
    await lecturer.answers(lines)
    assert (await lecturer.change(stage="revealed"))["outcome"]["majority"] == ("50.0%" if lines else "")


@in_a_loop
async def test_a_closed_game_shows_no_unseen_point():
    lecturer = Lecturer()
    replies = [await lecturer.begin(CONTEST), (await lecturer.answer("Ana", [[0, 0], [1, 1]])).json]
    replies += [await lecturer.change(stage="closed"), await lecturer.look("Ana")]
    assert max(map(len, json.dumps(replies).split('"'))) < 500  # one byte for each unseen point


def test_a_game_depends_on_its_seed_alone():
    first, again, other = (Contest(ContestSetting(seed)).unseen.digest for seed in ([1, 2], [1, 2], [1, 3]))
    assert first == again != other
