"""Features, held-out points, balancing, resamples and the gallery, for every algorithm."""

import html
import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import recall_score

from iaa_core import cross_validate
from iaa_core.cache import CACHE
from iaa_core.catalog import ALGORITHMS
from iaa_core.data.generators import generate
from iaa_core.data.points import Box, Points
from iaa_core.data.sampling import bootstraps
from iaa_core.evaluation.balance import METHODS, Balanced
from iaa_core.formatting import percent
from iaa_core.terms import FEATURES, Terms
from iaa_core.views.boundaries import boundary
from iaa_core.views.frame import Lines
from iaa_core.views.regions import grid
from pages.evaluate.choices import chosen_study, inputs
from pages.lectures.slides.capture import slide_of_page
from pages.lessons.excerpt import excerpt
from pages.playground.draft import ModelDraft
from pages.playground.exports import board_script
from pages.playground.stage import playground_stage, shown_outcome
from pages.workspace.formats.settings import checked_settings
from pages.workspace.scene import Scene
from tests.pages.playground.frames import board_scene, model_frame
from tests.pages.playground.test_playground import as_sent, painted

every_algorithm = pytest.mark.parametrize("key", ALGORITHMS)
CIRCLES, RARE = generate("circles", 100, 0.3), generate("unbalanced", 150, 0.5)
EVERYTHING = {"features": ["x", "y2", "sinx"], "test": 0.3, "balance": "oversample", "resamples": True, "gallery": True}


def words(frame, name):
    (content,) = (panel.content for panel in frame.panels if panel.name == name)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", content)).split())


def frame_of(settings):
    return playground_stage(Scene(settings)).frame()


@every_algorithm
@pytest.mark.parametrize(
    ("shape", "settings"),
    [("circles", {"features": ["x2", "y2"]}), ("blobs", {"degree": 3}), ("xor", {"features": ["xy"]})],
)
def test_the_board_shows_the_model_of_the_features(key, shape, settings):
    points, terms = generate(shape, 90, 0.3), Terms(tuple(settings.get("features", "")), settings.get("degree", 1))
    frame = model_frame(points, key, {"standardise": True}, **settings)
    X, model = terms.of(points.xy), ALGORITHMS[key].build({"standardise": True})
    np.testing.assert_array_equal(frame.wrong, points.xy[model.fit(X, points.labels).predict(X) != points.labels])
    positions = np.random.RandomState(0).uniform(-5, 5, (300, 2))
    assert (painted(frame.regions, positions) == model.predict(terms.of(positions))).mean() > 0.96
    assert f"{percent(cross_validate(model, X, points.labels).mean)} ±" in words(frame, "scores")
    as_sent(frame, points)


@pytest.mark.parametrize("key", ["tree", "boosting", "bayes", "gaussian", "logistic", "svm", "perceptron", "network"])
def test_weights_and_tests_carry_the_names_of_the_features_as_text(key):
    frame = model_frame(replace(CIRCLES, axes=("<b>", "age")), key, {}, features=["x2", "y2"])
    assert "(<b>)²" in words(frame, "diagram") or "age²" in words(frame, "diagram")
    assert "(<b>)" not in "".join(panel.content for panel in frame.panels)


def test_the_margin_bends_through_the_support_vectors():
    frame = model_frame(generate("circles"), "svm", {"C": 1000}, features=["x2", "y2"])
    margins, _, support = frame.marks
    along = np.concatenate(margins.paths)
    assert len(margins.paths) == 2
    assert np.linalg.norm(support.xy[:, None] - along, axis=2).min(axis=1).max() < 0.06


def test_on_the_island_the_penalty_goes_from_overfitting_to_underfitting():
    (button,) = (each for each in playground_stage(Scene({"source": "island"})).shown if each.key == "suggestion")
    scene = Scene({"source": "island"}).with_settings(button.sets)
    none, some, much = (shown_outcome(scene.with_settings({"logistic.l2": l2})) for l2 in (0.0, 0.1, 1000))
    assert none.training > some.training > much.training + 0.15
    assert some.validation.mean > max(none.validation.mean, much.validation.mean) + 0.1


@every_algorithm
def test_held_out_points_have_their_own_score_and_touch_neither_the_fit_nor_the_folds(key):
    frame = model_frame(CIRCLES, key, {"standardise": True}, test=0.3)
    held, rest = CIRCLES.take(frame.hollow), CIRCLES.take(~frame.hollow)
    model = ALGORITHMS[key].build({"standardise": True}).fit(rest.xy, rest.labels)
    expected = percent(model.score(held.xy, held.labels))
    assert len(held) == 30
    assert f'data-testid="test-score">{expected}<' in frame.panels[-1].content
    alone = model_frame(rest, key, {"standardise": True})
    assert words(frame, "scores").replace(f" 30 held out {expected}", "") == words(alone, "scores")
    positions = grid(CIRCLES.view, 12) * 0.97
    np.testing.assert_array_equal(painted(frame.regions, positions), painted(alone.regions, positions))


@pytest.mark.parametrize("settings", [{"pinned.algorithm": "gaussian"}, {"gallery": True}])
def test_no_cached_score_outlives_a_move_of_the_held_out_points(settings):
    before = model_frame(CIRCLES, "bayes", {}, test=0.5, **settings)
    moved = replace(CIRCLES, xy=np.where(before.hollow[:, None], CIRCLES.xy * 0.01, CIRCLES.xy))
    after, name = model_frame(moved, "bayes", {}, test=0.5, **settings), before.panels[0].name
    assert words(after, name) != words(before, name)
    CACHE.clear()
    assert words(after, name) == words(model_frame(moved, "bayes", {}, test=0.5, **settings), name)


def test_too_few_points_to_hold_out_are_mentioned():
    frame = model_frame(generate("moons", 6), "tree", {}, test=0.05)
    assert "too few points to hold out" in " ".join(frame.notes)
    assert "test-score" not in frame.panels[-1].content


@every_algorithm
@pytest.mark.parametrize("method", ["none", *METHODS])
def test_recalls_are_those_of_balancing_inside_each_fold(key, method):
    model = ALGORITHMS[key].build({})
    model = model if method == "none" else Balanced(model, method)
    found = recall_score(RARE.labels, cross_validate(model, RARE.xy, RARE.labels).predictions, average=None)
    frame = model_frame(RARE, key, {}, balance=method)
    assert f"Cross-validation {percent(found[0])} {percent(found[1])}" in words(frame, "scores")
    assert "Baseline 90.0%" in words(frame, "scores")
    np.testing.assert_array_equal(frame.wrong, RARE.xy[model.fit(RARE.xy, RARE.labels).predict(RARE.xy) != RARE.labels])
    as_sent(frame, RARE)


def test_balanced_classes_get_no_recall_and_a_pin_compares_the_recalls():
    assert "Recall" not in words(frame_of({}), "scores")
    shown = words(frame_of({"source": "rare", "balance": "weights", "pinned.algorithm": "tree"}), "pinned")
    assert "Pinned: No balancing" in shown
    assert "Now: Class weights" in shown
    before, after = (float(re.search(rf"{role}: cross-validation \S+ (\S+)%", shown)[1]) for role in ("Pinned", "Now"))
    assert after > before


@every_algorithm
def test_each_of_twenty_lines_is_where_a_resamples_model_changes_its_answer(key):
    points = generate("moons", 60, 0.5)
    lines = model_frame(points, key, {}, resamples=True).marks[:20]
    assert all(isinstance(each, Lines) and each.colour for each in lines)
    around = 0.12 * np.array([(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (0, 1), (-1, 0), (0, -1), (0, 0)])
    for mark, rows in list(zip(lines, bootstraps(60, 20), strict=True))[::7]:
        model = ALGORITHMS[key].build({}).fit(points.xy[rows], points.labels[rows])
        middles = np.concatenate([(path[1:] + path[:-1]) / 2 for path in mark.paths])
        answers = model.predict((middles[:, None] + around).reshape(-1, 2)).reshape(len(middles), -1)
        assert np.ptp(answers, axis=1).mean() > 0.8


@pytest.mark.parametrize("key", ["tree", "bayes"])
def test_a_boundary_misses_no_change_of_class(key):
    points = generate("blobs", 90, 0.6)
    regions = model_frame(points, key, {}).regions
    paths = boundary(regions, points.view)
    starts, ends = np.concatenate([path[:-1] for path in paths]), np.concatenate([path[1:] for path in paths])
    xs = np.linspace(-4.99, 4.99, 400)
    for y in np.linspace(-4.7, 4.7, 9) + 1e-5:
        crossing = (starts[:, 1] > y) != (ends[:, 1] > y)
        changes = np.flatnonzero(np.diff(painted(regions, np.column_stack([xs, np.full(400, y)]))))
        assert all(np.abs(starts[crossing, 0] - xs[at]).min() < 0.1 for at in changes)
        assert len(changes) <= crossing.sum() <= 2 * len(changes)


def test_a_deep_tree_varies_more_than_a_stump_and_a_forest_calms_it():
    def varies(**settings):
        legend = frame_of({"size": 500, "noise": 0.5, "resamples": True, **settings}).legend
        return float(re.search(r"disagree on (\S+)%", legend)[1])

    deep = varies(**{"tree.max_depth": None})
    assert varies(**{"tree.max_depth": 1}) < deep
    assert varies(algorithm="forest") < 0.8 * deep


@pytest.mark.parametrize("more", [{}, {"degree": 2, "test": 0.2, "balance": "weights", "standardise": True}])
def test_each_small_board_has_the_scores_that_it_gets_when_it_is_opened(more):
    settings = {"source": "blobs", "size": 75, "noise": 0.5, "svm.kernel": "rbf", "neighbours.k": 1, **more}
    frame = frame_of(settings | {"gallery": True})
    assert re.findall('data-choose="algorithm" data-value="(.*?)"', frame.panels[0].content) == list(ALGORITHMS)
    for key, algorithm in ALGORITHMS.items():
        outcome = shown_outcome(Scene(settings | {"algorithm": key}))
        test = "" if outcome.test is None else f" · {percent(outcome.test)}"
        assert f"{algorithm.name} {percent(outcome.validation.mean)}{test}" in words(frame, "gallery")


def test_a_model_that_fails_leaves_the_others_in_the_gallery():
    for shown in ("tree", "network"):
        settings = {"source": "xor", "gallery": True, "algorithm": shown, "network.rate": 10, "network.l2": 10}
        content = frame_of(settings).panels[0].content
        assert (content.count("<svg"), content.count("No model")) == (len(ALGORITHMS) - 1, 1)


def test_every_step_of_a_draft_can_be_drawn_once_it_says_so(monkeypatch):
    monkeypatch.setattr("pages.playground.draft._PATIENCE", 0.0)
    points, legends = generate("unbalanced", 80, 0.5, 29), set()
    draft = ModelDraft(board_scene(points, "network", {"epochs": 40}, **EVERYTHING))
    while draft.lacks:
        draft.step()
        if draft.can_be_drawn:
            as_sent(frame := draft.frame(), points)
            legends.add(frame.legend)
    assert any("the first 5 of 20" in legend for legend in legends)
    assert "the boundaries of 20 resamples" in draft.frame().legend


HUGE = Points(CIRCLES.xy * 1e40, CIRCLES.labels, view=Box(-5e40, 5e40, -5e40, 5e40))
ONE_IN_MANY = Points(generate("blobs", 6000).xy, np.minimum(np.arange(6000), 2), ("A", "B", "C"))


@pytest.mark.parametrize(
    ("points", "key", "values", "settings", "message"),
    [
        (CIRCLES, "svm", {}, {"features": []}, "No feature is on"),
        (HUGE, "logistic", {}, {"degree": 3}, "The feature x³ overflows"),
        (generate("moons", 3000), "forest", {"n_trees": 100, "max_features": "all"}, {"degree": 8}, "44 features are"),
        (ONE_IN_MANY, "tree", {}, {"balance": "oversample"}, "Oversampling would make 17,994 points"),
    ],
)
def test_what_cannot_be_done_gets_a_message(points, key, values, settings, message):
    for more in ({}, {"gallery": True, "resamples": True}, {"pinned.algorithm": "bayes"}):
        if "gallery" not in more or len(points) < 1000:
            assert message in model_frame(points, key, values, **settings, **more).hint


@every_algorithm
@pytest.mark.parametrize("scale", [1e-30, 1e11])
def test_high_powers_of_odd_units_give_a_model_or_a_message(key, scale):
    points = Points(CIRCLES.xy[:40] * scale, CIRCLES.labels[:40], view=Box(*np.array(CIRCLES.view) * scale))
    for standardise in (False, True):
        frame = model_frame(points, key, {"standardise": standardise, "folds": 2}, degree=8)
        assert frame.hint or frame.regions
        as_sent(frame, points)


def test_links_and_slides_carry_every_setting():
    scene = Scene({"source": "rare", "algorithm": "logistic", "degree": 2, **EVERYTHING})
    expected = [panel.content for panel in playground_stage(scene).frame().panels]
    slide = slide_of_page("Playground", scene, "Title")
    for settings in (checked_settings(excerpt(scene, "Playground").settings, []), slide.steps[0].settings):
        assert [panel.content for panel in frame_of(settings).panels] == expected
        assert settings.items() >= EVERYTHING.items()
    assert set(slide.steps[0].controls) == {"logistic.l2", "degree", "test"}
    assert slide_of_page("Playground", Scene({"algorithm": "logistic"}), "Title").steps[0].controls == ("logistic.l2",)


def test_a_pin_keeps_its_features_and_balancing_in_a_link_and_an_older_pin_has_none():
    scene = Scene({"source": "circles", "algorithm": "logistic", "features": ["x2", "y2"], "balance": "weights"})
    (pin,) = (each for each in playground_stage(scene).shown if each.key == "pin")
    scene = scene.with_settings(pin.sets).with_settings({"features": ["x", "y"], "balance": "none", "test": 0.2})
    shown = words(playground_stage(excerpt(scene, "Playground")).frame(), "pinned")
    assert "Pinned: Features = x², y² · Class weights Now: Features = x, y · No balancing" in shown
    assert re.search(r"Pinned 100.0% 100.0% ± 0.0 100.0% Now \d\d\.", shown)
    older = frame_of({"source": "circles", "algorithm": "logistic", "degree": 2, "pinned.algorithm": "logistic"})
    assert "Pinned: Features = x, y Now: Polynomial degree = 2" in words(older, "pinned")


@pytest.mark.parametrize("method", ["none", *METHODS])
def test_the_script_prints_the_boards_figures(method, capsys):
    settings = {"source": "rare", "algorithm": "svm", **EVERYTHING, "balance": method, "gallery": method == "weights"}
    scene, names = Scene(settings), {}
    exec(board_script(scene), names)
    printed, outcome = capsys.readouterr().out, shown_outcome(scene)
    assert f"Training score: {outcome.training}\nCross-validation: {outcome.validation.scores}\n" in printed
    assert f"Held-out score: {outcome.test}\n" in printed
    assert percent(float(re.search(r"recall of 'B' is (\S+)", printed)[1])) in words(frame_of(settings), "scores")
    assert len(names["resamples"]) == 20
    for key in [key for key in ALGORITHMS if key != "svm"] if settings["gallery"] else []:
        assert f" {shown_outcome(scene.with_settings({'algorithm': key})).validation.mean}\n" in printed


def test_the_board_and_evaluate_offer_one_list_of_data():
    board, evaluate = (list(menu[0].options.items()) for menu in (Scene().data_controls, inputs(Scene())))
    assert (board[0][0], evaluate[0][0]) == ("blank", "points")
    assert board[1:] == evaluate[1:]
    for key, _ in board[1:]:
        study, scene = chosen_study(Scene({"evaluate.rows.data": key})), Scene({"source": key})
        assert scene.on_table or study.points.digest == scene.points.digest


def test_each_feature_has_its_picture():
    (control,) = (each for each in playground_stage(Scene()).shown if each.key == "features")
    pictures = {
        key: np.reshape([*map(int, digits)], (14, 14)) for key, digits in zip(FEATURES, control.pictures, strict=True)
    }
    corners = {key: picture[[0, 0, -1, -1], [0, -1, 0, -1]].tolist() for key, picture in pictures.items()}
    assert (corners["x"], corners["y"], corners["xy"]) == ([0, 9, 0, 9], [9, 9, 0, 0], [0, 9, 9, 0])
    np.testing.assert_array_equal(pictures["x2"], pictures["y2"].T)


@pytest.mark.parametrize("settings", [{"degree": 3}, {"features": ["x"]}, {"features": list(FEATURES), "test": 0.2}])
def test_features_make_no_copies_and_the_script_has_the_boards_folds(settings, capsys):
    plain = Scene({"source": "penguins", "algorithm": "bayes", "test": settings.get("test", 0.0)})
    scene = plain.with_settings(settings)
    outcome = shown_outcome(scene)
    assert not [note for note in outcome.notes if "cop" in note]
    np.testing.assert_equal(outcome.validation.folds.held_out, shown_outcome(plain).validation.folds.held_out)
    exec(board_script(scene), {})
    assert f"Cross-validation: {outcome.validation.scores}\n" in capsys.readouterr().out


def test_real_copies_stay_together_under_features_also_in_the_script(capsys):
    scene = board_scene(CIRCLES.take(np.tile(np.arange(100), 2)), "bayes", {}, features=["x", "sinx"])
    outcome = shown_outcome(scene)
    assert "100 rows are copies" in " ".join(outcome.notes)
    exec(board_script(scene), {})
    assert f"Cross-validation: {outcome.validation.scores}\n" in capsys.readouterr().out


def test_a_pin_gives_the_held_out_recall_in_brackets():
    settings = {"source": "unbalanced", "noise": 0.5, "test": 0.3}
    alone = re.search(r"Cross-validation (\S+) (\S+) Held out (\S+) (\S+)", words(frame_of(settings), "scores"))
    shown = words(frame_of(settings | {"pinned.algorithm": "bayes"}), "pinned")
    assert "Now: cross-validation {0} ({2}) {1} ({3})".format(*alone.groups()) in shown
    assert "Held-out recall is in brackets." in shown


@pytest.mark.parametrize(("source", "noise", "is_log"), [("circles", 0.2, True), ("moons", 0.8, False)])
def test_two_losses_that_would_lie_on_one_line_get_a_log_scale(source, noise, is_log):
    frame = frame_of({"source": source, "noise": noise, "algorithm": "network", "test": 0.3})
    ends = re.findall(r'<polyline points="[^"]*,([\d.]+)"', frame.panels[0].content)
    assert ("log scale" in words(frame, "diagram"), "10⁻" in words(frame, "diagram")) == (is_log, is_log)
    assert abs(float(ends[-1]) - float(ends[-2])) > 15


@pytest.mark.parametrize("source", ["tax", "weather", "animals"])
def test_a_table_that_cannot_be_drawn_points_to_the_pages_that_take_it(source):
    assert frame_of({"source": source}).hint.endswith("open Evaluate or the Lab.")
    scene = Scene({"source": source})
    assert (len(chosen_study(scene).labels), scene.lab_table) == (len(scene.table.y), source)


@every_algorithm
def test_the_words_stay_true_when_features_bend_the_boundary(key):
    stage = playground_stage(Scene({"source": "unbalanced", "algorithm": key, "degree": 8, "balance": "oversample"}))
    notes = stage.frame().notes
    said = " ".join([*notes, *(each.help for each in stage.shown if each.key in ("algorithm", "standardise"))])
    assert not re.search(r"finds a line|lies exactly on a line|\bax[ie]s\b", said)
    assert sum("standardis" in note.lower() for note in notes) <= 1


def test_one_feature_has_no_correlations():
    assert "correlations" not in words(frame_of({"algorithm": "gaussian", "features": ["x"]}), "diagram")


def test_under_a_pinned_model_boosting_keeps_the_room_for_its_stump():
    frame = frame_of({"algorithm": "boosting", "pinned.algorithm": "tree"})
    assert [panel.name for panel in frame.panels] == ["pinned", "diagram"]


def test_the_legend_does_not_say_that_undersampling_left_out_the_class_that_an_svm_fades():
    legend = frame_of({"source": "penguins", "algorithm": "svm", "balance": "undersample"}).legend
    assert "The points that undersampling left out are faded." in legend


@pytest.mark.parametrize(("key", "value"), [("features", ["x2", "y2"]), ("balance", "weights")])
def test_a_new_slide_with_room_shows_the_features_or_the_balancing_that_it_is_about(key, value):
    slide = slide_of_page("Playground", Scene({"algorithm": "logistic", key: value}), "Title")
    assert slide.steps[0].controls == ("logistic.l2", key)
