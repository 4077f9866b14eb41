import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import decomposition, preprocessing

from iaa_core.data.builtin import load_table
from iaa_core.data.dataset import Dataset
from iaa_core.data.projection import axis_options, default_axes, project
from iaa_core.data.sampling import stratified_sample
from iaa_core.errors import DataError


def table(y, **columns):
    return Dataset(pd.DataFrame(columns, dtype=float), pd.Series(y, name="y"))


def test_principal_components_agree_with_scikit_learn():
    wine = load_table("wine")
    points = project(wine, *axis_options(wine)[-2:]).points
    pca = decomposition.PCA(2)
    assert np.allclose(points.xy, pca.fit_transform(preprocessing.scale(wine.X)), atol=1e-6)
    assert points.axes == tuple(f"PC{k + 1} ({v:.0%} of variance)" for k, v in enumerate(pca.explained_variance_ratio_))


def test_two_columns_and_what_is_left_out():
    penguins = load_table("penguins")
    points, notes = project(penguins, "body_mass_g", "bill_depth_mm")
    assert np.array_equal(points.xy, penguins.X[["body_mass_g", "bill_depth_mm"]].dropna())
    assert points.classes == ("Adelie", "Chinstrap", "Gentoo")
    assert notes == ["The model sees just these two of the 7 columns.", "2 rows lack a value and are left out."]


def test_the_default_axes_say_most_about_the_other_columns_and_ignore_the_classes():
    random = np.random.RandomState(0)
    u, v, noise = random.randn(300), random.randn(300), lambda: random.randn(300)
    columns = {"a": noise(), "b": u + noise(), "u": u, "c": u + noise(), "d": v + noise(), "v": v, "e": v + noise()}
    for y in (columns["a"] > 0, np.arange(300) % 3):
        assert default_axes(table(y, **columns)) == ("u", "v")


def test_a_long_table_is_sampled_and_keeps_its_rare_class():
    y = np.r_[np.zeros(16_000), np.ones(3_999), 2].astype(int)
    points, notes = project(table(y, a=np.arange(20_000), b=y), "a", "b")
    assert np.bincount(points.labels).tolist() == pytest.approx([4000, 999, 1], abs=1)
    assert np.array_equal(points.labels, y[points.xy[:, 0].astype(int)])
    assert notes == ["The board shows a stratified sample of 5,000 of the 20,000 rows."]


@given(st.lists(st.integers(0, 3), min_size=1, max_size=60), st.integers(4, 40))
def test_a_sample_has_its_size_and_every_class(y, size):
    rows = stratified_sample(y, size)
    assert len(set(rows)) == min(size, len(y))
    assert {y[row] for row in rows} == set(y)


@pytest.mark.parametrize(
    ("dataset", "cause"),
    [
        (load_table("weather"), "has none"),
        (load_table("tax"), "only one"),
        (table(range(21), a=range(21), b=range(21)), "20 classes"),
    ],
)
def test_a_table_that_cannot_go_on_the_board_says_why(dataset, cause):
    assert axis_options(dataset) == []
    with pytest.raises(DataError, match=cause):
        project(dataset, "a", "b")


@given(st.lists(st.tuples(*[st.sampled_from([0, 1, 1e-300, -1e100, np.nan])] * 3), min_size=1, max_size=5))
def test_odd_columns_give_finite_points_or_a_reason(rows):
    dataset = table([i % 2 for i in range(len(rows))], **dict(zip("abc", zip(*rows, strict=True), strict=True)))
    for axes in default_axes(dataset), axis_options(dataset)[-2:], ("a", "a"):
        try:
            points = project(dataset, *axes).points
        except DataError:
            assert dataset.X.isna().any(axis=1).all()
        else:
            assert np.isfinite(points.xy).all()
