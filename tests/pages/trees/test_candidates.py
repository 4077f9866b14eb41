"""A reader who applies the printed rule to the printed numbers picks the split that the tree took."""

import re
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from iaa_core import read_dataset
from iaa_core.data.builtin import load_table
from iaa_core.data.dataset import Dataset
from iaa_core.trees.inspection import Contender, Option, Scores
from iaa_core.trees.node import Split
from iaa_core.views.trees.scoreboard import Scoreboard
from iaa_core.views.trees.tables import split_text
from pages.trees.candidates import candidate_table
from pages.trees.lesson_tree import METHODS, lesson_tree
from pages.trees.study import study_of
from tests.pages.trees.test_tabs import grown, offered
from tests.trees.tables import messy
from tests.views.trees.reading import read

every_method = pytest.mark.parametrize("method", METHODS)


def printed(markup):
    """The rule, and each row as {heading in small letters: number}, with its "split", "remark" and whether "used"."""
    markup = str(markup)
    headings = [read(cell).lower() for cell in re.findall(r"<th .*?>(.*?)</th>", markup)][1:-1]
    rows = []
    for row in re.findall(r"<tr[^>]*><td>.*?</tr>", markup):
        name, *cells, _ = re.findall(r"<td>(.*?)</td>", row)
        split, remark = name.split("</button>")
        numbers = {heading: Decimal(cell.replace("−", "-")) for heading, cell in zip(headings, cells, strict=True)}
        rows.append(numbers | {"split": read(split), "remark": read(remark), "used": "iaa-marked" in row})
    return read(markup[: markup.index("<div")]), rows


def readers_choice(rule, rows):
    rows = [row for row in rows if not row["remark"].startswith("not allowed")]
    if out := re.search(r"The average (.+) is (\S+)\. A split more than (\S+) below it cannot be chosen", rule):
        column, average, allowance = out[1], Decimal(out[2]), Decimal(out[3])
        counted = [row[column] for row in rows if "not in the average" not in row["remark"]]
        assert abs(sum(counted) / len(counted) - average) <= Decimal("0.001")
        rows = [row for row in rows if not row["remark"].startswith("no gain")]
        for row in rows:
            assert (row[column] < average - allowance) == row["remark"].startswith("below the average")
        rows = [row for row in rows if row[column] >= average - allowance]
    columns = [name.lower() for name in re.findall(r"he highest (.+?) wins", rule)]
    for column in columns:
        near = Decimal("0.0001") if column == "gini gain" and "0.0001 apart" in rule else 0
        best = max(row[column] for row in rows)
        rows = [row for row in rows if row[column] == best or best - row[column] < near]
    assert len(rows) == 1 or "A tie goes to the first listed" in rule
    return rows[0]["split"]


def check_every_node(data, **values):
    lesson = lesson_tree(study_of(data), values)
    tree, checked = lesson.root, 0
    for node in lesson.steps:
        look = lesson.inspect(node)
        scores = Scoreboard(look.contenders(), look.rules.criterion, look.average)
        rule, rows = printed(candidate_table(lesson, node, look, scores, {"open": ""}))
        if split := tree.at(node).split:
            taken = split_text(split, look.table.schema.attributes[split.attribute])
            assert readers_choice(rule, rows) == taken, (node, rule, rows)
            checked += 1
        else:
            assert rule == "None of these splits may be used."
            assert all(row["remark"].startswith(("not allowed", "no gain")) for row in rows)
    assert checked


@every_method
@pytest.mark.parametrize("table", ["tax", "weather", "animals", "penguins"])
def test_the_printed_rule_picks_every_split_of_a_built_in_table(table, method):
    check_every_node(load_table(table), method=method)


@every_method
@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("shape", [{}, {"categories": "binary", "intervals": 3}])
def test_the_printed_rule_picks_every_split_of_a_messy_table(shape, gaps, method):
    X, y = messy(len(shape), 30, gaps)
    check_every_node(Dataset(X, pd.Series(y)), method=method, **shape)


@every_method
def test_the_printed_rule_picks_every_split_of_the_labor_table(samples, method):
    check_every_node(read_dataset(samples / "labor.arff"), method=method)


def test_the_printed_rule_picks_every_split_where_gini_gains_are_tiny(samples):
    check_every_node(read_dataset(samples / "vote.arff"), method="cart-error")


def test_a_pure_split_of_few_rows_is_seen_to_gain_less(samples):
    panels = grown(study_of(read_dataset(samples / "labor.arff")), method="cart")
    rule, rows = printed(panels["candidates"])
    used, purest = next(row for row in rows if row["used"]), min(rows, key=lambda row: row["mean gini"])
    assert rule == "The highest Gini gain wins."
    assert (used["mean gini"], purest["mean gini"]) == (Decimal("0.269"), 0)
    assert purest["known"] < used["known"]
    assert purest["gini gain"] < used["gini gain"]
    assert "multiplied by their share of the rows, which is the column “Known”" in panels["arithmetic"]


@every_method
@pytest.mark.parametrize("split", ["Refund", "Taxable Income ≤ 85000", "Taxable Income ≤ 87500"])
def test_a_name_has_the_same_number_in_the_table_and_in_the_arithmetic(split, method):
    forced = offered(grown(method=method, open="2")).get(split, "")  # C4.5 lowers 87500 to 85000
    panels = grown(method=method, open="2", forced=forced)
    used = next(row for row in printed(panels["candidates"])[1] if row["used"])
    worked = panels["arithmetic"].split("iaa-trees-heading")[0]  # the charge under it may be another split's
    lines = [read(line).split(" = ") for line in re.findall(r'"iaa-formula">(.*?)</div>', worked)]
    gains = [(line[0].lower(), float(line[-1].replace("−", "-"))) for line in lines if "gain" in line[0].lower()]
    assert gains
    for name, value in gains:
        assert float(used[name]) == pytest.approx(value, abs=0.0006), name


def contender(merit, **scores):
    filled = Scores(**dict.fromkeys(Scores._fields, 1.0) | scores)
    return Contender(Option(Split(0, (0.5,)), np.ones((2, 2)), filled), merit)


def test_close_scores_get_the_digits_that_tell_them_apart():
    close = [contender(gain, gain=gain) for gain in (0.28121, 0.28124)]
    assert [Scoreboard(close, "entropy").cells(each)[0] for each in close] == ["0.28121", "0.28124"]


def test_the_rule_admits_when_unequal_gini_gains_tie():
    close = [contender(0.1 + 1e-6 * gain, error_gain=0.1, gini_gain=gain) for gain in (0.12344, 0.12351)]
    assert "less than 0.0001 apart count as equal. A tie goes to the first" in Scoreboard(close, "error").rule()
