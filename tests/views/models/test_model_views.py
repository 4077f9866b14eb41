import json
import re
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

from iaa_core import SVM, DecisionTree, NaiveBayes, read_dataset
from iaa_core.catalog import ALGORITHMS, algorithm_of
from iaa_core.evaluation.baseline import MajorityClass
from iaa_core.neighbours import NearestNeighbours
from iaa_core.views import palette
from iaa_core.views.markup import Html
from iaa_core.views.models import Training

CLASSES = ["absent", "<u>", "$y$", "R&D", "a\\b"]
NUMBERS = ["<b>", "$x$", *(f"n{j}" for j in range(10))]
SETTINGS = {key: (key, {}) for key in ALGORITHMS} | {
    "c45": ("tree", {"algorithm": "c45", "max_depth": None}),
    "one tree": ("forest", {"n_trees": 1}),
    "deep boosting": ("boosting", {"n_trees": 12, "max_depth": 3}),
    "raw counts": ("bayes", {"smoothing": "none", "priors": "uniform"}),
    "text": ("bayes", {"text": ["a\\b"]}),
    "rbf": ("svm", {"kernel": "rbf", "gamma": 0.05}),
    "poly": ("svm", {"kernel": "poly"}),
    "untrained perceptron": ("perceptron", {"epochs": 0}),
    "untrained network": ("network", {"epochs": 0}),
}


def model_exhibits(model, *rest, **options):
    return algorithm_of(model).table_view.of_model(model, *rest, **options)


def reason_panels(model, *rest):
    return algorithm_of(model).table_view.of_record(model, *rest)


@cache
def training(n_classes):
    """Label 0 has no row, the cells have gaps, and the rows are numbered from 1001."""
    rng, labels = np.random.RandomState(0), 1 + np.arange(80) % n_classes
    X = pd.DataFrame(rng.randn(80, 12) + rng.randn(5, 12)[labels] / 2, columns=NUMBERS)
    X["R&D"] = pd.Categorical(np.array(["<i>", "$v$", "x&y"])[(labels + (rng.rand(80) < 0.3)) % 3])
    X["a\\b"] = pd.Categorical([f"<q> word{label} and word{rng.randint(5)}" for label in labels])
    return Training(X.mask(rng.rand(*X.shape) < 0.05), labels, 1000 + np.arange(80))


@cache
def fitted(setting, n_classes, standardise=True):
    key, values = SETTINGS[setting]
    X, labels, _ = training(n_classes)
    return ALGORITHMS[key].build(values | {"standardise": standardise}).fit(X, labels)


def records(n_classes):
    X = training(n_classes).X
    odd = X[1:2].assign(**{"<b>": np.nan, "R&D": "new", "a\\b": "word1 word1 <q> zebra"})
    return [X.dropna()[:1], odd, X[:1].mask(np.ones((1, X.shape[1]), dtype=bool))]


def words(markup):
    return Html(re.sub(r"</(td|th|dt|dd|p|li)>", " ", markup)).striptags()


def rows(panel):
    """The cells of the panel's tables, as text."""
    found = (re.findall(r"<td>(.*?)</td>", row) for row in re.findall(r"<tr.*?</tr>", panel.content))
    return [[Html(cell).striptags() for cell in row] for row in found if row]


def value(text):
    return float(text.replace("−", "-").removesuffix("%"))


def reason(model, record, learnt, classes=CLASSES):
    return {panel.name: panel for panel in reason_panels(model, classes, record, learnt)}


def simple(model, X, labels, record):
    X, labels = pd.DataFrame(X), np.array(labels)
    return reason(model.fit(X, labels), pd.DataFrame([record]), Training(X, labels, np.arange(len(X))), ["a", "b"])


@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize("setting", SETTINGS)
def test_every_view_keeps_names_as_text_and_colours_by_label(setting, n_classes):
    model = fitted(setting, n_classes)
    exhibits = model_exhibits(model, CLASSES)
    reasons = [reason_panels(model, CLASSES, record, training(n_classes)) for record in records(n_classes)]
    assert 1 <= len({exhibit.panel.name for exhibit in exhibits}) == len(exhibits) <= 3
    assert all(1 <= len(panels) <= 2 for panels in reasons)
    panels = [*(exhibit.panel for exhibit in exhibits), *(panel for each in reasons for panel in each)]
    markup = "".join(panel.content for panel in panels)
    assert all(panel.title for panel in panels)
    assert not re.search(r"<[biuq]>|R&D|&amp;(amp|lt);|\bnan\b|absent|" + palette.colour(0), markup)
    chips = re.findall(r'iaa-chip"><span aria-hidden="true" style="color:(#\w+)">.*?</span> (.*?)</span>', markup)
    assert chips
    assert all(colour == palette.colour(CLASSES.index(Html(name).unescape())) for colour, name in chips)
    for exhibit in exhibits:
        assert exhibit.table or exhibit.svg
        if exhibit.table:
            table = exhibit.table()
            assert table.index.equals(pd.RangeIndex(len(table)))
        if exhibit.figure:
            assert not re.search(r"<[biuq]>|\$", json.dumps(json.loads(exhibit.figure().to_json())))
        if exhibit.svg:
            assert "<u>" in "".join(ElementTree.fromstring(exhibit.svg()).itertext())


@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("setting", ["logistic", "perceptron", "svm", "rbf", "poly"])
def test_the_terms_add_up_to_the_models_own_score(setting, standardise, n_classes):
    model = fitted(setting, n_classes, standardise)
    for record in records(n_classes):
        panel = reason(model, record, training(n_classes))["sum"]
        *terms, total = (value(row[2]) for row in rows(panel))
        assert sum(terms) == pytest.approx(total, abs=0.006)
        scores = np.sort(model.class_scores(record)[0])
        own = abs(scores[-1]) if isinstance(model, SVM) else scores[-1] - scores[-2]
        assert abs(total) == pytest.approx(own, abs=0.002)
        if not isinstance(model, SVM) or scores[-1] > 0:
            assert re.search(r"so it favours \S+ (\S+)\.", words(panel.content))[1] == CLASSES[model.predict(record)[0]]


def test_support_vectors_whose_terms_do_not_give_the_score_are_not_listed(samples):
    data = read_dataset(samples / "titanic_train.csv")
    X, labels = data.X, data.y.to_numpy()
    model = SVM(C=1000, kernel="poly", standardise=True, max_work=1e8).fit(X, labels)
    (panel,) = reason(model, X[:1], Training(X, labels, np.arange(len(X)))).values()
    assert panel.name == "blanks"
    shown = next(row for row in rows(panel) if row[0] == "Age = 22")
    assert value(shown[1]) == pytest.approx(model.decision_function(X[:1].assign(Age=np.nan))[0], abs=0.001)


@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize("setting", ["bayes", "text", "gaussian"])
def test_the_factors_multiply_to_the_models_own_products(setting, n_classes):
    model = fitted(setting, n_classes)
    for record in records(n_classes):
        lines = rows(reason(model, record, training(n_classes))["factors"])
        logs = np.log([[value(cell) for cell in line[1:3]] for line in lines])
        assert logs[:-1].sum(axis=0) == pytest.approx(logs[-1], abs=0.03)
        assert np.sort(logs[-1]) == pytest.approx(np.sort(model.class_scores(record)[0])[-2:], abs=0.006)


def test_words_are_marked_with_the_class_that_they_favour():
    X, model = {"m": ["win cash now", "win win", "lunch now", "lunch at noon"]}, NaiveBayes(text=["m"])
    message = simple(model, X, [1, 1, 0, 0], {"m": "WIN a lunch, <b> zebra now"})["message"].content
    assert re.findall(r'background:(#\w{6})\w\w" title="×\s(\d+) for (.)">(\w+)', message) == [
        (palette.colour(1), "4", "b", "WIN"),
        (palette.colour(0), "3", "a", "lunch"),
    ]
    assert re.findall("<s>(.*?)</s>", message) == ["zebra"]
    telling = rows(model_exhibits(model, ["a", "b"])[0].panel)
    assert [row[:2] for row in telling] == [["lunch", "2"], ["at", "1"], ["noon", "1"], ["win", "3"], ["cash", "1"]]


def test_a_zero_in_every_class_is_explained():
    X = {"u": ["p", "q"], "v": ["p", "q"]}
    panel = simple(NaiveBayes("none"), X, [0, 1], {"u": "p", "v": "q"})["factors"]
    assert [row[1:4] for row in rows(panel)[1:]] == [["1", "0", "× ∞"], ["0", "1", "× ∞"], ["0", "0", "–"]]
    assert "Every class has a zero factor" in panel.content


@pytest.mark.parametrize("setting", ["network", "forest"])
def test_each_blank_is_a_real_prediction(setting):
    model, record = fitted(setting, 4), records(4)[0]
    winner = model.predict_proba(record).argmax()
    for name, probability, _, called in rows(reason(model, record, training(4))["blanks"]):
        without = record.assign(**{name.split(" = ")[0]: np.nan})
        assert value(probability) == pytest.approx(100 * model.predict_proba(without)[0, winner], abs=0.051)
        assert called.endswith(CLASSES[model.predict(without)[0]])


def test_neighbours_have_the_row_numbers_of_the_students_table():
    X, labels, numbers = training(4)
    X = X[NUMBERS].fillna(0.0)
    panel = reason(NearestNeighbours(3).fit(X, labels), X[7:8] + 0.1, Training(X, labels, numbers))["neighbours"]
    nearest = cdist(X[7:8] + 0.1, X)[0].argsort()[:3]
    assert [(int(row[0]), row[1].split()[1]) for row in rows(panel)[1:]] == [
        (1001 + i, CLASSES[labels[i]]) for i in nearest
    ]


def test_neighbours_that_are_equally_far_share_votes():
    panel = simple(NearestNeighbours(2), {"x": [0.0, 1, 1, -1, 5]}, [0, 1, 1, 1, 0], {"x": 0.0})["neighbours"]
    assert [row[3] for row in rows(panel)[1:]] == ["1", "1/3", "1/3", "1/3"]
    assert "a tie goes to the first" in panel.content


def test_gaps_and_new_values_are_named():
    said = words(reason(fitted("logistic", 2), records(2)[1], training(2))["sum"].content)
    assert "the mean of the training rows: “<b>”" in said
    assert "none of its column's values: “R&D” and “a\\b”" in said


def test_a_huge_tree_stays_small_and_its_table_has_every_rule():
    rng = np.random.RandomState(0)
    model = DecisionTree().fit(pd.DataFrame(rng.rand(4000, 2), columns=["u", "v"]), rng.randint(2, size=4000))
    diagram, rules, _ = model_exhibits(model, ["a", "b"])
    table = rules.table()
    assert len(table) == model.n_leaves_ > 1000
    assert table["Training rows"].sum() == 4000
    assert [int(row[2]) for row in rows(rules.panel)] == table["Training rows"][:10].tolist()
    assert f"10 of the {len(table):,} rules" in rules.panel.content
    assert len(diagram.panel.content) < 20_000
    assert "Only the top of the tree is drawn" in diagram.svg()
    assert "data-toggle" not in diagram.panel.content
    assert "data-toggle" in model_exhibits(model, ["a", "b"], folded="")[0].panel.content


@pytest.mark.parametrize("key", ["bayes", "logistic", "svm"])
def test_many_inputs_and_classes_are_cut_with_a_note(key):
    X = pd.DataFrame(np.random.RandomState(0).randn(60, 200)).add_prefix("x")
    exhibit = model_exhibits(ALGORITHMS[key].build({}).fit(X, np.arange(60) % 30), list(map(str, range(30))))[0]
    assert len(exhibit.panel.content) < 40_000
    assert "of the 200" in exhibit.panel.content
    assert len(exhibit.table()) == {"bayes": 200 * 2 * 30, "logistic": 201 * 30, "svm": 201 * 435}[key]


def test_one_class_and_unknown_models():
    X, labels, _ = training(1)
    assert "all of one class" in model_exhibits(SVM().fit(X, labels), CLASSES)[0].panel.content
    X, labels, _ = training(2)
    unknown = MajorityClass().fit(X, labels)
    assert model_exhibits(unknown, CLASSES) == reason_panels(unknown, CLASSES, X[:1], training(2)) == []
