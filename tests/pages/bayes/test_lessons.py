import html
import re
from fractions import Fraction as F
from itertools import product

import numpy as np
import pandas as pd
import pytest

from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.theorem import Theorem
from iaa_core.controls import Choice, Slider, resolve
from iaa_core.data.builtin import TABLES, load_table
from iaa_core.data.dataset import Dataset
from iaa_core.errors import DataError
from iaa_core.views.bayes.theorem import Words, everyone
from iaa_core.views.markup import Html
from pages.bayes.classify import classify_controls, classify_frame
from pages.bayes.count import count_controls, count_frame
from pages.bayes.failures import copies, marginals, network
from pages.bayes.failures.experiment import experiment
from pages.bayes.theorem import population_frame
from pages.bayes.zero import zero_controls, zero_frame
from pages.lessons.records import field


def starting_frame(data, values):
    return classify_frame(data, {j: field(data, j).start for j in range(data.X.shape[1])}, values)


TABS = {
    "count": (count_frame, count_controls),
    "classify": (starting_frame, classify_controls),
    "zero": (zero_frame, zero_controls),
    "copies": (copies.table_frame, copies.table_controls),
    "network": (network.network_frame, network.network_controls),
}


def text(frame):
    markup = " ".join(panel.content for panel in frame.panels)
    return Html(re.sub("</(td|th|dt|dd|p|text)>", " ", markup)).striptags()


def read(tab, data, **values):
    data = load_table(data) if isinstance(data, str) else data
    render, controls = TABS[tab]
    return text(render(data, resolve(controls(data), values)))


def test_people_are_whole():
    assert "stiff neck 1,875 3,125 5,000" in text(population_frame(Theorem(F(3, 4), F(1, 4), F(1, 2))))
    assert "stiff neck about 167 about 333 500" in text(population_frame(Theorem(F(1, 2), F(1, 3), F(1, 2))))


def test_the_population_behind_the_meningitis_example():
    shown = text(population_frame(Theorem(F(1, 2), F(1, 50_000), F(1, 20))))
    assert "stiff neck 1 4,999 5,000 no stiff neck 1 94,999 95,000 all 2 99,998 100,000" in shown
    assert "1 of these 5,000" in shown


def test_any_possible_numbers_give_a_small_picture():
    for rates in product([F(0), F(1, 10**300), F(1, 3), F(1)], repeat=3):
        if rates[0] * rates[1] + rates[2] * (1 - rates[1]):
            assert all(len(panel.content) < 6_000 for panel in population_frame(Theorem.from_rates(*rates)).panels)


def test_counts_are_unreduced_and_a_cell_shows_its_rows():
    shown = read("count", "tax", cell="1:0:1")
    assert "P(class) 7/10 3/10" in shown
    assert "Married 4/7 0/3" in shown
    assert "No 4/7 3/3" in shown
    assert "mean 110 90 variance 2975 25" in shown
    assert re.findall(r"(\d+) ✓", shown) == ["2", "4", "6", "9"]
    assert re.findall(r"(\d+) ✓", read("count", "tax", cell="-1:1:0")) == ["5", "8", "10"]


def test_whole_thousands_are_worked_in_thousands_and_the_posterior_is_the_same():
    tax = load_table("tax")
    assert "Taxable Income (thousands) Cheat (Yes = cheated) 1 1 125 No" in read("count", tax)
    values = resolve(classify_controls(tax), {})
    assert "Taxable Income (thousands) = 120 0.00719 1.22e−09" in text(classify_frame(tax, {2: 120_000.0}, values))
    expected = NaiveBayes("none").fit(tax.X, tax.y).predict_proba([["No", "Single", 95_000]])[0, 1]
    assert f"Yes {expected:.3f}" in text(classify_frame(tax, {0: "No", 1: "Single", 2: 95_000.0}, values))
    assert "thousands" not in text(classify_frame(tax, {2: None}, values))
    assert "thousands" not in read("count", "penguins")
    assert tax.X["Taxable Income"].iloc[0] == 125_000


def test_blank_cells_are_said_to_be_left_out():
    assert "Left out because the cell is blank: 1." in read("count", "penguins")


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({}, ["Can Fly = no 6/7 10/13", "0.02099 0.002731", "= 0.885", "× 11.1", "× 1.86"]),
        ({"smoothing": "laplace"}, ["(2 + 1)/(7 + 3) (3 + 1)/(13 + 3)", "prior 7/20 13/20", "= 0.8 "]),
        ({"smoothing": "m-estimate"}, ["(6 + 3·1/2)/(7 + 3)", "= 0.767"]),
        ({"priors": "own", "prior_1": 100}, ["prior 0.0099 0.99", "non-mammals."]),
    ],
)
def test_the_animal_is_worked_out(values, expected):
    shown = read("classify", "animals", **values)
    assert [part for part in expected if part not in shown] == []


def test_the_zero_is_marked_and_laplace_mends_it():
    raw, mended = read("zero", "tax"), read("zero", "tax", smoothing="laplace")
    assert "Married 4/7 0/3 = 0 ⚠" in raw
    assert re.search(r"Classed as \S+ No", raw)
    assert "(0 + 1)/(3 + 3)" in mended
    assert re.search(r"Classed as \S+ Yes", mended)


def test_a_table_without_zeros_says_so():
    with pytest.raises(DataError, match="only numbers"):
        read("zero", "iris")
    with pytest.raises(DataError, match="no count is zero"):
        read("zero", Dataset(pd.DataFrame({"a": pd.Categorical(list("ppqq"))}), pd.Series(list("abab"))))


def test_copies_inflate_and_coins_do_not_and_the_network_is_not_fooled():
    assert "Original table 0.885 Now 0.988" in read("copies", "animals", copies=1)
    now = re.search(r"Now (\S+)", read("copies", "animals", copies=0, coins=4))[1]
    assert float(now) == pytest.approx(0.885, abs=0.03)
    shown = read("network", "animals", copies=2)
    before, after = re.search(r"Belief network (\S+) (\S+)", shown).groups()
    assert "Naive Bayes 0.885 0.999" in shown
    assert float(after) == pytest.approx(float(before), abs=0.005)


def test_an_interval_is_named_for_the_values_that_it_holds():
    X = pd.DataFrame({"deck": [1.0, 2, 2, 3, 3, 3, 3], "age": np.arange(7.0)})
    cut = experiment(Dataset(X, pd.Series(list("abababa")))).X
    assert cut["deck"].tolist() == ["up to 2"] * 3 + ["over 2"] * 4
    assert cut["age"].tolist() == ["up to 2"] * 3 + ["over 2, up to 4"] * 2 + ["over 4"] * 2


def test_equal_bells_leave_naive_bayes_guessing():
    points = marginals.EXAMPLES["Same bells"]
    frame = marginals.marginals_frame(points, {"model": "naive", "alone": False})
    assert (frame.regions.confidence == 0.5).all()
    assert "Naive Bayes: 50% right" in text(frame)
    assert int(re.search(r"Full covariance: (\d+)%", text(frame))[1]) > 85


def awkward_table():
    rng = np.random.default_rng(0)
    X = {
        "<u>": pd.Categorical(rng.choice(["<u>", 'a\\b "', None], 40)),
        "Copy 1": pd.Categorical([f"id{i}" for i in range(40)]),
        "empty": np.full(40, np.nan),
        "none": pd.Categorical([None] * 40),
        "constant": np.ones(40),
        "tiny": rng.normal(size=40) * 1e-200,
        "huge": np.where(np.arange(40) < 3, np.nan, rng.normal(size=40) * 1e90),
        "flag": pd.Categorical(rng.random(40) < 0.5),
    }
    return Dataset(pd.DataFrame(X), pd.Series(["lone", *["<u>", "*a*", "=1+1"] * 13], name="<u>"))


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("name", [*TABLES, "awkward", "one class"])
def test_every_control_at_both_ends(tab, name):
    if name == "one class":
        data = Dataset(load_table("tax").X, pd.Series(["No"] * 10, name="Cheat"))
    else:
        data = awkward_table() if name == "awkward" else load_table(name)
    render, controls = TABS[tab]
    if tab == "zero" and name in ("iris", "wine", "one class"):
        with pytest.raises(DataError, match="Try the tax table"):
            controls(data)
        return
    for end in (0, -1):
        values = {c.key: list(c.options)[end] for c in controls(data) if isinstance(c, Choice)}
        values |= {c.key: c.stops[end] for c in controls(data) if isinstance(c, Slider)}
        frame = render(data, resolve(controls(data), values))
        assert len(frame.panels) == 2
        assert not any("<u>" in panel.content for panel in frame.panels)
        assert not re.search(r"\b(nan|inf)\b", text(frame))


@pytest.mark.parametrize("name", ["<OPEN>", "<b>x</b>", "<a<b>", "R&D", 'size 6"', "end\\"])
def test_the_belief_network_shows_names_as_they_are(name):
    weather = load_table("weather")
    data = Dataset(weather.X.rename(columns={"Outlook": name}), weather.y.rename(f"<{name}>"))
    diagram = network.network_frame(data, resolve(network.network_controls(data), {})).panels[0].content
    assert {name, f"<{name}>"} <= set(map(html.unescape, re.findall(r"<text[^>]*>([^<]*)", diagram)))


@pytest.mark.parametrize(("prior", "squares"), [(F(1, 50_000), False), (F(1, 100), True)])
def test_the_key_names_squares_only_where_there_are_some(prior, squares):
    picture = everyone(Theorem.from_rates(F(1, 2), prior, F(1, 20)), Words("flu", "fever"))
    assert bool(re.search(r'<path d="M[^>]*linecap="square"', picture)) == ("Squares: flu" in picture) == squares
