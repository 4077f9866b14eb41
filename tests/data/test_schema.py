import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from iaa_core import DataError
from iaa_core.data.encoding import Encoder, Scaler
from iaa_core.data.schema import UNSEEN, Schema, encode_labels

TABLE = pd.DataFrame({"size": [1.0, None, 5.0], "coat": ["long", "short", None]})


def test_named_columns_are_matched_by_name_and_new_categories_are_marked():
    rows = [{"coat": "curly", "size": 2, "extra": 0}, {"coat": "short", "size": None, "extra": 0}]
    np.testing.assert_array_equal(Schema.of(TABLE).encode(rows), [[2, UNSEEN], [np.nan, 1]])


def test_a_sparse_matrix_is_a_table():
    counts = sparse.csr_matrix([[0, 2], [1, 0]])
    assert Schema.of(counts).encode(counts).tolist() == [[0, 2], [1, 0]]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([{"size": 1}], "“coat”, which these rows lack"),
        ([[1]], "2 columns, not 1"),
        ([["big", "long"]], "“big” is not one"),
        ([[np.inf, "long"]], "too large"),
        ([[1, "long"], [2]], "same number of values"),
    ],
)
def test_unusable_rows_name_their_cause(rows, cause):
    with pytest.raises(DataError, match=cause):
        Schema.of(TABLE).encode(rows)


def test_labels_keep_their_types():
    classes, codes = encode_labels([1, "1", (1, 2), 1])
    assert classes[codes].tolist() == [1, "1", (1, 2), 1]


def test_gaps_are_filled_and_columns_scaled_from_the_training_rows():
    schema = Schema.of(TABLE)
    encoder = Encoder.of(schema, schema.encode(TABLE))
    assert encoder.names == ["size", "coat = long", "coat = short"]
    assert encoder.transform(schema.encode([[None, "curly"], [9, "short"]])).tolist() == [[3, 0, 0], [9, 0, 1]]
    scaler = Scaler.of(np.array([[1.0, 0.1], [5.0, 0.1]]))
    assert scaler.transform(np.array([[7.0, 0.1]])).tolist() == [[2, 0]]
