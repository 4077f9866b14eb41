"""A new slide keeps the panels and the controls that its screen is about."""

import pytest

from pages.lectures.slides import capture
from pages.lectures.slides.focus import main_parts
from pages.lectures.slides.views import VIEWS, finished_stage
from pages.lessons.contents import entries
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable

ENTRIES = {f"{entry.page}/{entry.tab.title}": entry for entry in entries()}
FIRST_CONTROL = {
    "Trees/Impurity": "Rows of class A",
    "Trees/Grow": "Step",
    "Trees/Prune": "Cuts made",
    "Trees/Identifier trap": "Offer",
    "Trees/Unbalanced classes": "Balance the classes",
    "Bayes/The theorem": "Likelihood",
    "Bayes/Zero frequency": "Smoothing",
    "SVM/Which line?": "Show the",
    "SVM/Beyond a line": "Boundary",
    "Regression/Try a model": "Model",
    "Regression/Fit a line by hand": "Show the best line",
    "Regression/Degree and λ": "Degree",
    "Evaluate/Cross-validation": "Fold",
    "Evaluate/Metrics": "Positive class",
    "Evaluate/ROC and threshold": "Threshold",
    "Evaluate/Under- and overfitting": "Parameter",
    "Lab/3. Tune": "Parameter",
    "Lab/4. Test": "Test this model",
}


def kept(view, scene):
    """The slide's panels that are on show, and the labels of its controls."""
    (step,) = capture.new_slide(view, scene, "").steps
    panels, labels = capture.parts(view, scene)
    return [name for name in step.panels if name in panels], [labels[key] for key in step.controls]


def wide_table():
    """Only its last column tells the class."""
    rows = [f"{i % 2},{i % 3},{i % 5},{i % 7},{i // 10},{'low' if i < 30 else 'high'}" for i in range(60)]
    return Scene().with_table(OwnTable.of_file("wide.csv", "\n".join(["p,q,r,s,level,class", *rows]).encode()))


@pytest.mark.parametrize("view", ENTRIES)
def test_a_slide_of_any_tab_has_few_panels_and_its_main_control(view):
    tab = ENTRIES[view].tab
    scene = tab.on_show(Scene())
    panels, labels = kept(view, scene)
    assert 1 <= len(panels) <= 2
    assert 1 <= len(labels) <= 3 or view == "Bayes/Count"  # there, the cells of a panel are the controls
    assert "".join(labels).startswith(FIRST_CONTROL.get(view, ""))
    assert not tab.focus.panels or set(panels) <= set(tab.focus.panels)


@pytest.mark.parametrize("algorithm", ["tree", "svm"])
def test_roc_keeps_its_threshold_on_a_table_with_or_without_probabilities(algorithm):
    scene = wide_table().with_settings({"algorithm": algorithm})
    assert kept("Evaluate/ROC and threshold", scene) == (["histogram", "roc"], ["Threshold", "Positive class"])


def test_roc_keeps_its_threshold_while_its_folds_are_still_being_trained():
    view = "Evaluate/ROC and threshold"
    waiting, shown = VIEWS[view].stage(Scene()), finished_stage(view, Scene()).shown
    assert waiting.work
    assert next(each.key for each in shown if each.label == "Threshold") in main_parts(view, waiting)[1]


@pytest.mark.parametrize("view", ["Trees/Classify", "Lab/5. Predict"])
def test_of_a_record_the_field_that_decides_comes_first(view):
    assert kept(view, ENTRIES[view].tab.on_show(wide_table()))[1][0] == "level"


def test_a_slider_that_the_lecturer_has_moved_takes_the_place_of_another():
    assert kept("Playground", Scene())[1] == ["Max depth", "Min split", "Min leaf"]
    assert kept("Playground", Scene({"tree.ccp_alpha": 0.02}))[1] == ["Max depth", "Min split", "Pruning α"]


def test_the_labs_test_has_panels_before_and_after_its_button_is_pressed():
    view = "Lab/4. Test"
    (step,) = capture.new_slide(view, Scene(), "").steps
    (button,) = (each for each in finished_stage(view, Scene()).shown if each.key in step.controls)
    after = capture.panel_names(finished_stage(view, Scene(button.sets)))
    assert [name for name in step.panels if name in after] == ["accuracy", "matrix"]
