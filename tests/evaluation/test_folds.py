import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from iaa_core.errors import DataError
from iaa_core.evaluation.folds import make_folds


def fold_of(folds):
    fold = np.full(folds.n_rows, -1)
    for i, rows in enumerate(folds.held_out):
        fold[rows] = i
    return fold


@given(st.lists(st.integers(0, 5), min_size=2, max_size=60), st.integers(2, 12), st.integers(0, 9), st.booleans())
def test_folds_share_out_every_row_evenly(labels, k, seed, stratified):
    assume(len(set(labels)) < len(labels))
    folds = make_folds(labels, k, seed, stratified)
    assert sorted(np.concatenate(folds.held_out)) == list(range(len(labels)))
    sizes = [len(rows) for rows in folds.held_out]
    assert 1 <= min(sizes) >= max(sizes) - 1
    assert len(folds) == k or f"{len(folds)} folds instead of {k}" in " ".join(folds.notes)
    for i, rows in enumerate(folds.held_out):
        assert set(folds.training(i)) == set(range(len(labels))) - set(rows)
    if stratified:
        counts = np.array([np.bincount(np.array(labels)[rows], minlength=6) for rows in folds.held_out])
        assert np.ptp(counts, axis=0).max() <= 1


def test_plain_folds_are_shuffled_but_not_stratified():
    labels = np.repeat([0, 1, 2], 50)
    counts = np.array([np.bincount(labels[rows]) for rows in make_folds(labels, stratified=False).held_out])
    assert counts.min() > 0
    assert np.ptp(counts, axis=0).max() > 1


def test_the_seed_alone_decides_the_shuffle():
    labels = np.arange(100) % 2
    first, again, other = (fold_of(make_folds(labels, seed=seed)) for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).mean() > 0.5


@pytest.mark.parametrize("stratified", [True, False])
def test_a_new_row_moves_few_others(stratified):
    labels = np.random.default_rng(0).integers(0, 3, 320)
    for n in range(300, 320):
        before, after = (fold_of(make_folds(labels[:m], stratified=stratified)) for m in (n, n + 1))
        assert (before != after[:n]).sum() <= 12


def test_small_classes_get_fewer_folds_or_a_note():
    assert make_folds(list("aaabbb"), k=5).notes == ["3 folds instead of 5: the largest class has only 3 rows."]
    assert "single row" in make_folds(list("aaaab"), k=2).notes[0]
    assert "fewer rows than there are folds" in make_folds(list("aaaaabb"), k=5).notes[0]


@pytest.mark.parametrize("labels", [[], ["a"], ["a", "b", "c"]])
def test_too_few_rows_are_refused(labels):
    with pytest.raises(DataError, match="at least two rows"):
        make_folds(labels)


@pytest.mark.parametrize("bad", [{"k": 1}, {"k": 2.5}, {"k": "5"}, {"seed": -1}, {"seed": None}])
def test_bad_settings_are_named(bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))} must be"):
        make_folds(list("aabb"), **bad)
