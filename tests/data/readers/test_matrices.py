"""MATLAB and NumPy files: which array holds what, and which way round."""

import io

import numpy as np
import pytest
from scipy import sparse

from iaa_core.data.readers import read_dataset
from iaa_core.errors import DataError
from tests.data.readers.helpers import archive, cells, matlab, read, said

X = np.arange(10).reshape(5, 2) + 0.125
CLASSES = np.array([0, 2, 1, 0, 2])
ONE_HOT = np.eye(3)[CLASSES]


def npz(*arrays, **named):
    np.savez_compressed(file := io.BytesIO(), *arrays, **named)
    return file.getvalue()


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def claimed(shape, dtype="<f8"):
    """An .npy file that has only its header."""
    np.lib.format.write_array_header_1_0(file := io.BytesIO(), {"shape": shape, "descr": dtype, "fortran_order": False})
    return file.getvalue()


def test_one_hot_labels_with_a_row_for_each_class(faults):
    data = read_dataset(faults / "one-hot-rows.mat")
    assert cells(data) == {"x1": [0, 2, 4, 6, 8, 10], "x2": [1, 3, 5, 7, 9, 11], "y": [1, 1, 1, 2, 2, 2]}
    assert said(data, "one-hot")


@pytest.mark.parametrize(
    "variables",
    [
        {"X": X.T, "y": ONE_HOT.T},
        {"X": X.T, "y": ONE_HOT},
        {"X": X, "Y": 2 * ONE_HOT.T - 1},
        {"inputs": X.T, "targets": sparse.csc_matrix(ONE_HOT.T)},
        {"x": X.T, "t": ONE_HOT.T, "mean": X.mean(axis=0)},
    ],
)
def test_examples_may_be_rows_or_columns(variables):
    data = read(matlab(**variables))
    assert (data.X.to_numpy().tolist(), data.y.tolist()) == (X.tolist(), (CLASSES + 1).tolist())
    assert said(data, "columns are read as rows") == (len(next(iter(variables.values()))) == 2)


def test_as_many_classes_as_features_and_as_many_features_as_examples():
    for features, labels in (X, np.eye(2)[CLASSES % 2]), (np.arange(25.0).reshape(5, 5), ONE_HOT):
        data = read(matlab(X=features.T, y=labels.T))
        assert (data.X.to_numpy().tolist(), data.y.tolist()) == (features.tolist(), list(labels.argmax(axis=1) + 1))


@pytest.mark.parametrize(
    "content",
    [
        lambda: npz(X=X, y=CLASSES),
        lambda: npz(X, CLASSES),
        lambda: npz(X=np.asfortranarray(X).astype(">f4"), y=ONE_HOT.T),
        lambda: npz(X_test=X[:2], y_test=CLASSES[:2], X_train=X, y_train=CLASSES, settings={"not": "loaded"}),
        lambda: npz(a=X[:, 0], b=X[:, 1], label=CLASSES, seed=7),
        lambda: npy(np.column_stack([X, CLASSES])),
        lambda: npy(np.rec.fromarrays([*X.T, CLASSES], names="a,b,label")),
        lambda: archive(**{"d/X.npy": npy(X), "d/y.npy": npy(CLASSES), "__MACOSX/d/._X.npy": b"\0"}),
    ],
)
def test_numpy_arrays(content):
    data = read(content())
    assert (data.X.to_numpy().tolist(), data.y.tolist()) == (X.tolist(), CLASSES.tolist())


def test_numpy_text_gaps_and_column_names():
    content = npz(data=[[1.234, np.nan], [2, 3]], target=np.array([b"NA", b"b"]), feature_names=["größe", "b"])
    assert cells(read(content)) == {"größe": [1.234, 2], "b": [None, 3], "target": ["NA", "b"]}


class Touches:
    """Unpickling it creates a file."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def test_a_pickle_is_never_loaded(tmp_path):
    with pytest.raises(DataError, match="“y” holds Python objects"):
        read(npz(X=X, y=np.array([Touches(tmp_path / "touched")] * 5)))
    assert not list(tmp_path.iterdir())


def sparse_npz():
    sparse.save_npz(file := io.BytesIO(), sparse.csr_matrix(X))
    return file.getvalue()


BAD = {
    "One-hot labels need exactly one 1": lambda: matlab(X=X, y=np.ones((3, 5))),
    "5 rows, but “y” has 4": lambda: npz(X=X, y=CLASSES[:4]),
    r"two dimensions.* images \(5 × 2 × 2\)": lambda: npz(images=np.ones((5, 2, 2)), labels=ONE_HOT),
    "sparse matrix": sparse_npz,
    "cannot be read as a NumPy file": lambda: npy(X)[:-8],
    "more rows than the limit": lambda: archive(**{"X.npy": claimed((10**10, 2))}),
    "more columns than the limit": lambda: claimed((1000, 1000)),
    "something huge": lambda: claimed((1000, 2), "<U1000000"),
}


@pytest.mark.parametrize("message", BAD)
def test_bad_or_oversized_arrays_are_refused_by_name(message):
    with pytest.raises(DataError, match=message):
        read(BAD[message]())
