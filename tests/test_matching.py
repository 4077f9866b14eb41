"""A model matches new rows and labels to those it was trained on, or says why it cannot."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score
from sklearn.model_selection import LeaveOneOut, cross_val_score

from iaa_core import DataError, DecisionTree, NaiveBayes, NeuralNetwork, cross_validate, read_dataset
from iaa_core.catalog import ALGORITHMS
from iaa_core.data.matching import positions

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

SIDE = np.arange(20) % 2
X = np.column_stack([4.0 * SIDE - 2 + np.linspace(0, 0.5, 20), np.linspace(-1, 1, 20)])
TABLE = pd.DataFrame(X, columns=["u", "v"])


def written(names):
    return [names[side] for side in SIDE]


@pytest.fixture(params=ALGORITHMS)
def model(request):
    return ALGORITHMS[request.param].build({})


def test_a_file_whose_categories_are_all_numbers_matches_one_that_also_has_words(model, faults):
    train, test = (read_dataset(faults / f"doors-{part}.csv") for part in ("train", "test"))
    model.fit(pd.concat([train.X] * 3), pd.concat([train.y] * 3))
    assert model.score(test.X, test.y) == 1


SAME = [
    (("2", "4"), (2.0, 4.0)),
    ((2, "5more"), ("2", "5MORE")),
    (("FALSE", "TRUE"), (False, True)),
    ((False, True), ("false", "TRUE")),
    (("-1", "+1"), (-1, 1)),
    (("0,5", "2.50"), (0.5, 2.5)),
    (("high", "low"), (" High", "low.")),
    ((b"no", b"yes"), ("no", "yes")),
    (("n\u00e3o", "sim"), ("na\u0303o", "sim")),
]


@pytest.mark.parametrize(("trained", "new"), SAME, ids=str)
def test_categories_written_in_another_way_are_the_same_categories(model, trained, new):
    model.fit(pd.DataFrame({"c": written(trained)}), SIDE)
    expected = model.class_scores(pd.DataFrame({"c": written(trained)}))
    assert (model.class_scores(pd.DataFrame({"c": written(new)})) == expected).all()
    assert model.score([[value] for value in written(new)], SIDE) == 1


@pytest.mark.parametrize(("trained", "new"), [*SAME, (("0", "1"), (0, 1)), ((0, 1), ("0", "1"))], ids=str)
def test_labels_written_in_another_way_are_the_same_classes(model, trained, new):
    model.fit(X, written(trained))
    assert model.score(X, written(new)) == 1
    assert model.score(X[:4], [new[0], new[1], new[1], new[1]]) == 0.75


def test_losses_and_explanations_match_in_the_same_way():
    network = NeuralNetwork(epochs=5).fit(X, written(("0", "1")))
    assert network.losses_on(X, SIDE) == pytest.approx(network.losses_, rel=1e-4)
    bayes = NaiveBayes().fit([["2"], ["5more"]], ["no", "yes"])
    assert bayes.explain([2.0]).posterior == pytest.approx([2 / 3, 1 / 3])


@pytest.mark.parametrize(
    ("value", "known"),
    [
        ("aa", ["AA", "Aa"]),
        ("B", ["A", "a", "b"]),
        ("A-", ["A", "A+"]),
        ("007", ["7", "07"]),
        ("1,000", [1, "x"]),
        (2**53 + 1, [str(2**53)]),
        (3.0, ["2", "3+"]),
    ],
)
def test_a_value_that_only_looks_like_a_known_one_is_new(value, known):
    assert positions([value], known).tolist() == [-1]


def test_an_equal_value_comes_first_and_a_number_with_two_spellings_is_refused():
    assert positions(["1", 1, "Aa", 2.0], [1, "1", "AA", "Aa", "2"]).tolist() == [1, 0, 3, 4]
    with pytest.raises(DataError, match="any of “7” and “07”"):
        positions([7], ["7", "07"])


@given(st.lists(st.integers() | st.floats(allow_nan=False, allow_infinity=False, width=16), unique=True))
def test_numbers_and_their_texts_find_each_other(numbers):
    texts, backwards = [str(number) for number in numbers], list(range(len(numbers)))[::-1]
    assert positions(numbers[::-1], texts).tolist() == positions(texts[::-1], numbers).tolist() == backwards


@pytest.mark.parametrize(("trained", "new"), [(("no", "yes"), (0, 1)), ((False, True), ("no", "yes"))], ids=str)
def test_numbers_in_place_of_words_are_refused_as_labels(model, trained, new):
    with pytest.raises(DataError, match=f"“{trained[0]}” and “{trained[1]}”, but y has “{new[0]}” and “{new[1]}”"):
        model.fit(X, written(trained)).score(X, written(new))


@pytest.mark.parametrize(
    ("trained", "new", "score"),
    [
        ((1, 2), ["3+"], 0),
        (("no", "yes"), ["N", "Y"], 0),
        ((0, 1), [-1, 1], 0.5),
        (("a", "b"), ["a", "b", "A", "b"], 0.75),
    ],
)
def test_labels_that_may_be_other_names_for_the_classes_count_as_wrong_with_a_warning(trained, new, score):
    with pytest.warns(UserWarning, match="count as wrong") as caught:
        assert DecisionTree().fit(X, written(trained)).score(X[: len(new)], new) == score
    assert caught[0].filename == __file__


@pytest.mark.parametrize("new", [[[True]], [[0], [1]], [["N"], ["Y"]]], ids=str)
def test_a_column_that_seems_to_have_been_recoded_gets_a_warning(new):
    model = DecisionTree().fit([["no"], ["yes"]], ["a", "b"])
    with pytest.warns(UserWarning, match="“x1” had the values “no” and “yes”"):
        model.predict(new)


def test_a_class_that_training_lacked_just_counts_as_wrong(model):
    model.fit(X, written("ab"))
    labels = [*"abcbdb"]
    assert model.score(X[:6], labels) == accuracy_score(labels, model.predict(X[:6])) == 4 / 6
    assert model.score(X[:1], ["c"]) == 0


def test_leaving_out_the_only_row_of_a_class_scores_zero():
    labels = np.array(["c", *written("ab")[1:]])
    theirs = cross_val_score(DecisionTree(max_depth=1), X, labels, cv=LeaveOneOut(), error_score="raise")
    assert theirs.tolist() == [0] + [1] * 19
    assert cross_validate(DecisionTree(max_depth=1), X, labels, k=20, stratified=False).mean == theirs.mean()


@pytest.mark.parametrize(
    ("rows", "labels", "cause"),
    [
        (X[:2], [0], "2 rows but y has 1"),
        (X[:1], [0, 0], "1 row but y has 2"),
        (X[:1], 0, "one label for each row"),
        (X[:0], [], "no rows to score"),
        (X[:2], [[0], [0, 1]], "Row 1 of y holds a whole list"),
    ],
)
def test_a_score_needs_one_label_for_each_row(model, rows, labels, cause):
    with pytest.raises(DataError, match=cause):
        model.fit(X, SIDE).score(rows, labels)


def test_measurements_as_labels_get_a_note(model):
    rows, prices = np.arange(60.0).reshape(30, 2) / 30, np.linspace(1.05, 9.3, 30)
    assert "look like measurements" in model.fit(rows, prices).notes_[0]
    assert "as many classes as rows" in model.fit(rows, np.arange(30)).notes_[0]
    assert not any("measurements" in note for note in model.fit(X, written((0.5, 1.5))).notes_)
    with pytest.raises(DataError, match="look like measurements"):
        cross_validate(model, rows, prices)


@pytest.mark.parametrize(("key", "changes"), [("tree", {"max_depth": 1}), ("perceptron", {"epochs": 1})])
def test_a_note_on_the_labels_is_kept_once_by_replays_and_by_cross_validation(key, changes):
    model, labels = ALGORITHMS[key].build({}), ["low", "high", "low.", "high"] * 5
    for notes in (model.fit(X, labels).replayed(**changes).notes_, cross_validate(model, X, labels).notes):
        assert sum("“low” and “low.” differ only" in note for note in notes) == 1


def test_one_series_or_dict_is_one_row(model):
    table = TABLE.assign(kind=written("pq"))
    expected = model.fit(table, SIDE).class_scores(table.iloc[[3]])
    row = table.assign(extra=0).iloc[3, ::-1]
    for one in (row, row.to_dict(), [row], pd.Series(table.iloc[3].tolist())):
        assert (model.class_scores(one) == expected).all()
    assert model.predict([table.iloc[0], row, table.iloc[2].to_dict()]).tolist() == [0, 1, 0]
    assert model.score(row, [1]) == 1
    with pytest.raises(DataError, match="“v”, which these rows lack"):
        model.predict({"u": 1, "kind": "p"})


def test_a_series_can_still_be_one_column():
    model = DecisionTree().fit(TABLE["u"], SIDE)
    assert model.predict(TABLE["u"]).tolist() == SIDE.tolist()
    assert model.predict(TABLE.iloc[1]).tolist() == [1]
    numbered = pd.DataFrame(X[:, :1], columns=[5])
    assert model.fit(numbered, SIDE).predict(numbered[5]).tolist() == SIDE.tolist()
    with pytest.raises(DataError, match="“v”, which these rows lack"):
        DecisionTree().fit(TABLE, SIDE).predict(TABLE["u"].head(2))


@pytest.mark.parametrize("cell", [[1, 2], {"a": 1}, np.ones(2)], ids=["list", "dict", "ndarray"])
@pytest.mark.parametrize("usual", [1.0, "p"])
def test_a_cell_that_holds_many_values_is_refused(model, cell, usual):
    good, bad = TABLE.assign(c=usual), TABLE.assign(c=pd.Series([usual, cell] + [usual] * 18))
    cause = f"of column “c” holds a whole {type(cell).__name__}"
    with pytest.raises(DataError, match=f"Row 2 {cause}"):
        model.fit(bad, SIDE)
    with pytest.raises(DataError, match=f"Row 2 {cause}"):
        model.fit(good, SIDE).predict(bad)
    with pytest.raises(DataError, match=f"Row 2 {cause}"):
        cross_validate(model, bad, SIDE)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (TABLE[["v", "u", "u"]], "Several columns are called “u”"),
        ({"u": [1, 2], "v": [1]}, "one value for each row"),
        ([{"u": 1, "v": 2}, [1, 2]], "in the same form"),
        ([1, 2], r"One row is \[row\]"),
    ],
)
def test_rows_that_cannot_be_matched_name_their_cause(rows, cause):
    with pytest.raises(DataError, match=cause):
        DecisionTree().fit(TABLE, SIDE).predict(rows)
