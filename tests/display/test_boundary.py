import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from iaa_core import SVM, DataError, DecisionTree, LinearRegression, plot_boundary
from iaa_core.catalog import ALGORITHMS
from iaa_core.data.builtin import load_table
from iaa_core.data.generators import generate
from iaa_core.evaluation.balance import Balanced

pytestmark = pytest.mark.filterwarnings("error")

PENGUINS = load_table("penguins")
X = PENGUINS.X[["bill_length_mm", "bill_depth_mm"]].dropna()
Y = PENGUINS.y[X.index]
MODELS = [
    *(algorithm.build({"standardise": True, "n_trees": 5, "epochs": 20}) for algorithm in ALGORITHMS.values()),
    Balanced(SVM(), "oversample"),
    RandomForestClassifier(5, random_state=0),
    RidgeClassifier(),
    SVC(decision_function_shape="ovo"),
    make_pipeline(StandardScaler(), KNeighborsClassifier()),
    GridSearchCV(DecisionTree(), {"max_depth": [1, 2]}, cv=2),
]


def points_of(figure, name):
    (trace,) = figure.select_traces({"name": name})
    xy = np.column_stack([trace.x, trace.y])
    return xy[~np.isnan(xy[:, 0])]


def painted(figure, xy):
    """The name of the class whose colour is at each position."""
    names = {trace.marker.color: trace.name for trace in figure.data if trace.legendgroup and trace.mode == "markers"}
    found = np.full(len(xy), "", dtype=object)
    for region in figure.select_traces({"fill": "toself"}):
        found[Path(np.column_stack([region.x, region.y])).contains_points(xy)] += names[region.fillcolor]
    return found


def as_set(xy):
    return set(map(tuple, np.round(xy, 6).tolist()))


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
def test_the_regions_are_the_models_predictions(model):
    figure = plot_boundary(model.fit(X, Y), X, Y)
    probes = pd.DataFrame(np.random.RandomState(0).uniform(X.min(), X.max(), (400, 2)), columns=X.columns)
    assert np.mean(painted(figure, probes.to_numpy()) == model.predict(probes)) > 0.97
    assert as_set(points_of(figure, "Gentoo")) == as_set(X[Y == "Gentoo"].to_numpy())
    assert figure.layout.xaxis.title.text == "bill_length_mm"


@pytest.mark.parametrize(
    "model",
    [SVM(kernel="rbf", standardise=True), make_pipeline(StandardScaler(), SVC()), SVC()],
    ids=["ours", "pipeline", "theirs"],
)
def test_an_svm_has_its_margins_and_support_vectors_around_a_hole(model):
    circles = generate("circles")
    xy, labels = circles.xy * (1, 1.5) + 10, circles.labels == 1
    figure = plot_boundary(model.fit(xy, labels), xy, labels)
    f = model.decision_function(points_of(figure, "Margins"))
    assert set(f.round(1)) == {-1, 1}
    assert model.decision_function(points_of(figure, "Boundary")) == pytest.approx(0, abs=0.01)
    assert (painted(figure, xy) == model.predict(xy).astype(str)).all()
    margins, vectors = model.decision_function(xy) * np.where(labels, 1, -1), points_of(figure, "Support vectors")
    assert as_set(xy[margins < 0.99]) <= as_set(vectors) <= as_set(xy[margins < 1.01])


def test_with_three_classes_a_margin_is_where_a_class_leads_its_nearest_rival_by_one():
    model = SVM(standardise=True).fit(X, Y)
    margins = points_of(plot_boundary(model, X, Y), "Margins")
    assert set(model.predict(margins)) == set(Y)
    assert np.abs(np.abs(model.pair_scores(margins)) - 1).min(axis=1).max() < 0.05


def test_a_pipeline_has_no_support_vectors_among_other_rows():
    model = make_pipeline(StandardScaler(), SVC()).fit(X, Y)
    assert "Support vectors" not in [trace.name for trace in plot_boundary(model, X[::-1], Y[::-1]).data]


def test_columns_are_matched_by_name_or_else_by_position():
    named, unnamed = RidgeClassifier().fit(X, Y), RidgeClassifier().fit(X.to_numpy(), Y)
    expected = points_of(plot_boundary(named, X, Y), "Boundary")
    for model, rows in ((named, X.iloc[:, ::-1]), (named, X.to_numpy().tolist()), (unnamed, X)):
        assert points_of(plot_boundary(model, rows, list(Y)), "Boundary") == pytest.approx(expected)


def test_gaps_are_left_out_and_a_new_class_is_drawn_with_its_name_as_text():
    model = DecisionTree().fit([[0, 0], [1, 1]], [1.5, 2.5])
    figure = plot_boundary(model, [[0, 0], [1, 1], [np.nan, 1], [2, 2]], [1.5, 2.5, 2.5, "<b>"])
    assert [points_of(figure, name).tolist() for name in ("2.5", "&lt;b&gt;")] == [[[1, 1]], [[2, 2]]]


def test_many_rows_are_sampled_and_the_title_says_so():
    xy = np.random.RandomState(0).randn(7_000, 2)
    figure = plot_boundary(DecisionTree().fit(xy, xy[:, 0] > 0), xy, xy[:, 0] > 0)
    assert len(points_of(figure, "True")) + len(points_of(figure, "False")) == 6_000
    assert figure.layout.title.text == "A sample of 6,000 of the 7,000 rows"


@pytest.mark.parametrize(
    ("model", "rows", "words"),
    [
        (SVC().fit(X, Y), X.assign(third=0), "but X has 3"),
        (SVC().fit(X.assign(third=0), Y), X, "fitted on 3 columns"),
        (SVC().fit(X, Y), X.assign(bill_depth_mm="deep"), "“bill_depth_mm” holds categories"),
        (SVC().fit(X, Y), X.set_axis(["a", "b"], axis=1), "but X has “a”"),
        (SVC().fit(X, Y), X * np.nan, "nothing to draw"),
        (SVC().fit(X, Y), X[1:], "but y has"),
        (LinearRegression().fit(X, X.sum(axis=1)), X, "does not give each row one class"),
    ],
)
def test_what_cannot_be_drawn_is_explained(model, rows, words):
    with pytest.raises(DataError, match=words):
        plot_boundary(model, rows, Y)


@pytest.mark.parametrize("model", [SVM(), SVC(), Balanced(SVM())], ids=repr)
def test_an_unfitted_model_is_refused(model):
    with pytest.raises(ValueError, match="not fitted yet"):
        plot_boundary(model, X, Y)
