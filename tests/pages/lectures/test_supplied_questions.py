"""The right answer to each question of the supplied lectures is true of what its slide shows."""

import html
import math
import re
from itertools import product

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.svm import SVC

from iaa_core.data.builtin import load_table
from iaa_core.errors import DataError
from iaa_core.practice.marking import OneOf
from iaa_core.views.frame import Label, Lines
from pages.lectures.slides import file, library, questions
from pages.lectures.slides.lecture import Lecture
from pages.lectures.slides.playback import Playback
from pages.lectures.slides.views import VIEWS, finished_stage
from pages.lessons.questions import Tap
from pages.live.protocol import Pace
from pages.workspace.scene import Scene

SLIDES = {
    slide.title: (slide, step)
    for item in library.supplied().values()
    for slide in library.lecture_of(item).slides
    for step in range(len(slide.steps))
    if re.search(r"(?m)^>", slide.steps[step].text)
}


def scene_of(title, step=None, settings=None):
    slide, asking = SLIDES[title]
    playback = Playback("1", Lecture("", (slide,)), "session", Pace())
    return playback.scene(playback.nearest(0, asking if step is None else step)).with_settings(settings or {})


def parts(title, settings=None):
    return questions.asked(*SLIDES[title], scene_of(title, settings=settings))


def stage(title, step=None, settings=None):
    return finished_stage(SLIDES[title][0].view, scene_of(title, step, settings))


def words(shown, name):
    content = next(panel.content for panel in shown.frame().panels if panel.name == name)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", str(content))).split())


@pytest.mark.parametrize("title", SLIDES)
def test_a_question_has_a_right_answer_and_a_short_slip_for_each_wrong_option(title):
    asked = parts(title)
    assert 1 <= len(asked) <= 4
    for part in asked:
        assert part.mark(part.answer).verdict == "right"
        assert part.label or len(asked) == 1
        if isinstance(part, OneOf) or (isinstance(part, Tap) and part.slips):
            assert set(part.slips) == set(part.options) - set(part.right)
            assert max(map(len, part.slips.values())) <= 90


@pytest.mark.parametrize("title", SLIDES)
def test_a_students_copy_holds_no_answer(title):
    slide, step = SLIDES[title]
    text = file.write(Lecture("Copy", (questions.without_answers(slide),)))
    assert not re.search(r"(?m)^(right|value|box) =|slips", text)
    assert [each.text for each in file.read(text).slides[0].steps] == [each.text for each in slide.steps[: step + 1]]


@pytest.mark.parametrize("title", SLIDES)
def test_no_panel_has_a_tooltip_while_its_question_is_open(title):
    slide, step = SLIDES[title]
    for panel in stage(title).frame().panels:
        assert panel.name not in slide.panels_at(step) or not re.search("<title| title=|data-tip", panel.content)


@pytest.mark.parametrize("view", [name for name, view in VIEWS.items() if view.asks])
def test_a_view_can_ask_as_it_starts(view):
    asked = VIEWS[view].asks(Scene())
    assert asked
    assert all(part.label and part.answer for part in asked)


@pytest.mark.parametrize(("refund", "status", "income"), list(product(["Yes", "No"], ["Single", "Married"], [60, 90])))
def test_the_taxpayer_is_walked_down_the_tree_on_show(refund, status, income):
    title = "Using the tree on a new record"
    record = dict(zip(SLIDES[title][0].controls_at(0), [refund, status, f"{income}000"], strict=True))
    cheats = refund == "No" and status != "Married" and income > 77.5
    assert parts(title, record)[0].right == ["Yes" if cheats else "No"]


def test_a_wrong_class_is_traced_to_its_test():
    title = "Using the tree on a new record"
    on_the_threshold = dict(zip(SLIDES[title][0].controls_at(0), ["No", "Single", "77500"], strict=True))
    assert "equals the threshold" in parts(title, on_the_threshold)[0].mark("Yes").hint
    assert "Marital Status = Married" in parts(title)[0].mark("Yes").hint
    (game,) = parts("Classifying a record, step by step")
    assert (game.right, "Humidity = high" in game.mark("yes").hint) == (["no"], True)


@pytest.mark.parametrize("rows", [2, 3, 5])
def test_the_entropies_follow_the_slider(rows):
    asked = parts("Working out the entropy of three nodes", {"figures.mixed-nodes.third": rows})
    assert [part.value for part in asked] == pytest.approx([entropy([k, 6 - k], base=2) for k in (0, 1, rows)])
    assert "natural logarithm" in asked[2].mark(f"{entropy([rows, 6 - rows]):.3f}").hint


@pytest.mark.parametrize("p", [0.9, 0.3])
def test_the_three_measures_are_those_of_the_node_that_the_slider_moves(p):
    asked = parts("Three ways to measure impurity", {"figures.mixed-nodes.second": round(10 * p)})
    measures = {"Entropy": entropy([p, 1 - p], base=2), "Gini": 2 * p * (1 - p), "Error": min(p, 1 - p)}
    expected = {f"{name} of the second node": value for name, value in measures.items()}
    assert {part.label: part.value for part in asked} == pytest.approx(expected)


def test_the_candidate_tests():
    (best,) = parts("Three tests for the same twenty rows")
    assert (best.right, "many small branches" in best.mark("Customer number").hint) == (["Car type"], True)
    title = "A good split leads to a small tree"
    leaves = dict(re.findall(r"(\w+) Leaves: (\d+)", words(stage(title, 1), "diagram")))
    (root,) = parts(title)
    assert root.right == [min(leaves, key=lambda name: int(leaves[name]))] == ["Outlook"]
    assert f"{leaves['Windy']} leaves" in root.mark("Windy").hint


def test_tid_loses_on_the_gain_ratio_but_outlook_does_not():
    information, highest = parts("From gain to gain ratio")
    node = entropy([7, 3], base=2)
    assert (node - 0.6) / entropy([6, 4], base=2) > node / math.log2(10)  # the income at 97,500, and Tid
    assert (information.value, highest.right) == (pytest.approx(math.log2(10)), ["No"])
    information, highest = parts("From gain to gain ratio", {"figures.candidate-tests.table": "weather"})
    assert (information.value, highest.right) == (pytest.approx(entropy([5, 4, 5], base=2)), ["Yes"])


def test_the_held_out_error_falls_and_rises():
    title = "What happens as the tree grows?"
    shown = [words(stage(title, 1, {"figures.growing.max_depth": depth}), "curves") for depth in (1, 2, 3, 4, 5, None)]
    first, *middle, last = (float(re.search(r"validation error ([\d.]+)%", each)[1]) for each in shown)
    assert min(middle) + 2 < min(first, last)
    assert parts(title)[0].answer == "It falls at first, and then it rises"


def test_the_two_trees_are_those_that_the_options_name():
    title = "Two trees for the tax table"
    shown = stage(title)
    assert [re.findall(r"\d+", panel.title) for panel in shown.frame().panels] == [
        ["6", "3", "10", "10"],
        ["3", "2", "10", "10"],
    ]
    assert len(re.findall(r"(?:No|Yes) \S+1\b", words(shown, "first"))) == 4  # leaves of a single row
    assert parts(title)[0].answer == "The tree with 3 leaves"


def test_tid_becomes_the_only_test():
    title = "What if an attribute is an identifier?"
    after = stage(title, 1)
    assert (after.frame().panels[0].title, words(after, "diagram")[:3]) == ("10 leaves, depth 1", "Tid")
    assert parts(title)[0].answer == "One test of Tid, with a leaf for each row"


@pytest.mark.parametrize("one_in", [50_000, 100])
def test_the_stiff_neck_follows_the_prior(one_in):
    (part,) = parts("Meningitis and a stiff neck", {"bayes.theorem.one_in": one_in})
    assert part.mark(f"10/{one_in}").verdict == "right"
    assert "the other way round" in part.mark("50%").hint
    assert "That is the prior" in part.mark(f"1/{one_in}").hint


def test_numbers_that_cannot_hold_together_are_not_asked():
    with pytest.raises(DataError, match="cannot all be true"):
        parts("Meningitis and a stiff neck", {"bayes.theorem.evidence": "0"})


@pytest.mark.parametrize("status", ["Single", "Married", "Divorced"])
def test_the_four_probabilities_are_counted_in_the_table(status):
    tax = load_table("tax")
    has = tax.X["Marital Status"] == status
    expected = {f"P({name})": (tax.y == name).mean() for name in ("No", "Yes")}
    expected |= {f"P({status} | {name})": has[tax.y == name].mean() for name in ("No", "Yes")}
    asked = parts("Four probabilities from the tax table", {"figures.counting.status": status})
    assert {part.label: part.value for part in asked} == pytest.approx(expected)
    assert "other way round" in asked[2].mark(f"{(tax.y[has] == 'No').mean():.3f}").hint
    assert "all the rows" in asked[2].mark(f"{(has & (tax.y == 'No')).mean():.3f}").hint


@pytest.mark.parametrize("birth", ["yes", "no"])
def test_the_animal_has_the_class_of_the_larger_product(birth):
    title, animals = "Classifying an animal, factor by factor", load_table("animals")
    key = next(control.key for control in stage(title).controls if control.label == "Give Birth")
    matches = animals.X.eq([birth, "no", "yes", "no"])
    products = {name: (animals.y == name).mean() * matches[animals.y == name].mean().prod() for name in set(animals.y)}
    assert parts(title, {key: birth})[0].right == [max(products, key=products.get)]


def test_only_the_right_arithmetic_gives_the_majority():
    (part,) = parts("A function to learn: the majority of three")

    def is_majority(option):
        combined, threshold = math.prod if "×" in option else sum, float(option.split(">")[1])
        return all((combined(x) > threshold) == (sum(x) >= 2) for x in product((0, 1), repeat=3))

    assert tuple(filter(is_majority, part.options)) == part.right


def test_no_line_gets_the_four_points_right():
    title = "Can a perceptron compute XOR?"
    points = stage(title).points
    assert np.array_equal(*(points.xy[points.labels == label].mean(axis=0) for label in (0, 1)))
    assert parts(title)[0].answer == "No line does"


@pytest.mark.parametrize("data", ["Apart", "One outlier"])
def test_a_tap_chooses_the_line_under_it_and_the_widest_is_right(data):
    title, settings = "Many lines separate the same points", {"figures.lines.data": data}
    (tap,), shown = parts(title, settings), stage(title, settings=settings)
    marks, gaps = shown.frame().marks, {}
    for line, name in zip(marks[::2], marks[1::2], strict=True):
        assert (type(line), type(name)) == (Lines, Label)
        start, end = line.paths[0][[0, -1]]
        assert [tap.place_of(*(start + share * (end - start) + 0.05)) for share in (0.05, 0.95)] == [name.text] * 2
        normal = (end - start)[::-1] * (1, -1) / np.linalg.norm(end - start)
        gaps[name.text] = np.abs((shown.points.xy - start) @ normal).min()
    assert tap.right == [max(gaps, key=gaps.get)]
    assert f"only {gaps['Line 1']:.2g} away" in tap.mark("Line 1").hint


def test_only_deleting_q_moves_the_boundary():
    title = "Support vectors: the points on the margin"
    points = stage(title).points

    def boundary(rows):
        svm = SVC(kernel="linear", C=1e6, tol=1e-8).fit(points.xy[rows], points.labels[rows])
        return svm.decision_function(points.xy)

    moves = {}
    for name in (mark for mark in stage(title).frame().marks if isinstance(mark, Label)):
        rest = ~np.isclose(points.xy, (name.x, name.y - 0.5)).all(axis=1)
        assert rest.sum() == len(points) - 1
        moves[f"Without {name.text}"] = not np.allclose(boundary(rest), boundary(slice(None)), atol=1e-3)
    assert {part.label: "moves" in part.answer for part in parts(title)} == moves
    assert moves == {"Without P": False, "Without Q": True}


def test_the_curve_is_the_sigmoid():
    title = "From a score to a number between 0 and 1"
    assert words(stage(title), "curve").endswith(f"z = 2 is {1 / (1 + math.exp(-2)):.3f}")
    assert [part.answer for part in parts(title)] == ["The sigmoid", "The probability that y = 1"]


def test_the_outlier_halves_the_slope():
    title = "One outlier pulls the whole line"
    (choice, tap), before, after = parts(title), stage(title).points.xy, stage(title, 1).points.xy
    (row,) = np.flatnonzero((before != after).any(axis=1))
    assert row == before[:, 0].argmax()
    assert f"y = {after[row, 1]:.1f}, not {before[row, 1]:.1f}" in choice.label
    old, new = np.polyfit(*before.T, 1), np.polyfit(*after.T, 1)
    assert (new[0] / old[0], choice.answer) == (pytest.approx(0.5, abs=0.03), "It turns, and loses half of its slope")
    heights = [np.polyval(new, 7) + miss for miss in (-0.9, 0, 0.9)] + [np.polyval(old, 7), after[row, 1]]
    assert [tap.mark(tap.place_of(7, y)).verdict for y in heights] == ["right"] * 3 + ["wrong"] * 2


def test_descent_overshoots_and_then_diverges():
    title = "The learning rate can be too small or too large"
    x = stage(title).points.xy[:, 0]
    curvature = np.linalg.eigvalsh([[1, x.mean()], [x.mean(), (x**2).mean()]]).max()
    for step, part in enumerate(parts(title), 1):
        rate = stage(title, step).values["regression.descent.rate"]
        assert f"α = {rate}?" in part.label
        left = 1 - rate * curvature  # of the distance across the valley, after one step
        assert left < 0
        assert ("jump across" if left > -1 else "grows without limit") in part.answer


def test_degree_12_is_better_only_on_the_training_points():
    title = "A high degree learns the noise"
    scores = [re.findall(r"(?:Training|Held out) ([\d.]+)", words(stage(title, step), "scores")) for step in (0, 1)]
    assert [float(high) < float(low) for low, high in zip(*scores, strict=True)] == [True, False]
    assert parts(title)[0].answer == "The solid points only"
