"""A file to test on or to predict is read as the first was, and gives one output row for each of its rows."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from iaa_core.data.builtin import load_table
from iaa_core.errors import DataError
from iaa_core.jobs import finished
from pages.lab import rows
from pages.lab.fitting import train
from pages.lab.training import chosen_trial
from pages.lessons.excerpt import excerpt
from pages.workspace.formats import links
from pages.workspace.table import OwnTable
from tests.pages.lab.doing import Lab, csv_of

WORDS = ["bland", "slow", "stale", "cold", "tasty", "fresh", "kind", "quick"]
MESSAGES = [
    "Hello", "WINNER!! tasty and fresh, call now", "", '"Urgent" so slow', "# of people coming?", "Total bargain",
    '"an open quote', "a;b\tc", "{not JSON", "1 2:3", "ok",
]  # fmt: skip


def file(text, name="second.csv"):
    return OwnTable.of_file(name, text if isinstance(text, bytes) else text.encode())


def predicted(lab, second):
    return lab.open_to_predict(second).stage.result


def reviews():
    rng = np.random.RandomState(0)
    lines = (f"{' '.join(rng.choice(WORDS[4 * (i % 2) :][:4], 5))},{['neg', 'pos'][i % 2]}\n" for i in range(40))
    return Lab(file("message,label\n" + "".join(lines), "reviews.csv"))


def random_rows(rng, kinds, n):
    """Its categories look like what the reader takes for titles, comments, units and totals."""
    odd = ["Total", "# 1", "(none)", "Note", "kg", "red", "Source: me", "a, b"]
    columns = {
        f"{kind} {j}": rng.choice(odd, n) if kind == "category" else (50 * rng.randn(n)).round(rng.choice([0, 1, 3]))
        for j, kind in enumerate(kinds)
    }
    return pd.DataFrame(columns)


def saved(frame, form, header):
    if form in ("parquet", "xlsx"):
        options = {"header": header} if form == "xlsx" else {}
        getattr(frame, {"xlsx": "to_excel"}.get(form, "to_parquet"))(content := io.BytesIO(), index=False, **options)
        return content.getvalue()
    if form == "json":
        return frame.to_json(orient="records")
    return frame.to_csv(index=False, header=header, sep=form, decimal="," if form == ";" else ".")


@pytest.mark.parametrize("seed", range(90))
def test_any_file_gives_one_prediction_for_each_row_in_order(seed):
    rng = np.random.RandomState(seed)
    kinds = rng.choice(["number", "category"], rng.randint(1, 5))
    training, own_form = random_rows(rng, kinds, 80), rng.choice([*",;\t"])
    training["label"] = rng.choice(["no", "yes"], 80)
    lab = Lab(file(saved(training, own_form, True), "first.csv"), algorithm="bayes")
    new = random_rows(rng, kinds, rng.choice([1, 2, 3, 8, 30]))
    gaps = rng.rand(*new.shape) < rng.choice([0, 0.3])
    gaps[rng.rand(len(new)) < 0.15], gaps[[0, -1], rng.randint(len(kinds))] = True, False  # some rows are empty
    new = new.mask(gaps).replace("red", "mauve" if rng.rand() < 0.5 else "red")
    form = rng.choice([own_form, "json", "parquet", "xlsx"], p=[0.8, 0.1, 0.04, 0.06])
    header = form == "xlsx" or rng.rand() < 0.5
    shuffled = new[rng.permutation(new.columns)] if header else new
    result = predicted(lab, file(saved(shuffled, form, header)))
    model = finished(train(chosen_trial(lab.scene)))
    np.testing.assert_allclose(result.answers.confidence, model.predict_proba(new))
    written = list(csv.reader(io.StringIO(result.csv().decode("utf-8-sig")), delimiter=";,"[result.decimal == "."]))
    assert [row[-3] for row in written[1:]] == [["no", "yes"][label] for label in model.predict(new)]


@pytest.mark.parametrize("header", [[], ["Message"]])
@pytest.mark.parametrize(
    "lines", [MESSAGES, *([line] for line in MESSAGES if line), ["Hi, you", "Ok, bye", "No, never"]]
)
def test_every_line_is_one_whole_message(lines, header):
    result = predicted(reviews(), file("\n".join([*header, *lines]), "messages.txt"))
    assert result.given.iloc[:, 0].tolist() == lines


@pytest.mark.parametrize(
    "text",
    [
        'message\n"so slow, so cold"\n"tasty\nand fresh"\n',
        'id,message\n7,"so slow, so cold"\n8,"tasty\nand fresh"\n',
        'message;label\nso slow, so cold;neg\n"tasty\nand fresh";pos\n',
        '"so slow, so cold",neg\n"tasty\nand fresh",pos\n',
        '[{"message": "so slow, so cold"}, {"message": "tasty\\nand fresh"}]',
    ],
)
def test_messages_may_come_as_a_table_too(text):
    result = predicted(reviews(), file(text))
    assert result.given.stack().str.contains("so slow, so cold$|^tasty\nand fresh$").sum() == 2
    assert result.answers.predicted.tolist() == [0, 1]


WEATHER = "".join(f"{a},{b},{c},{'no' if a == 'sunny' else 'yes'}\n" for a in ("sunny", "overcast", "rainy")
                  for b in ("hot", "mild", "cool") for c in ("TRUE", "FALSE"))  # fmt: skip


@pytest.mark.parametrize("header", ["", "outlook,temperature,windy\n"])
@pytest.mark.parametrize("opened", ["in the Lab", "elsewhere"])
def test_a_first_row_of_words_that_never_recur_is_a_row(header, opened):
    lab, new = Lab(file(WEATHER, "first.csv")), file(f"{header}sunny,cool,TRUE\novercast,mild,FALSE\nrainy,hot,FALSE\n")
    if opened == "elsewhere":
        workspace, key = lab.scene.workspace.with_new(new)
        lab = Lab(scene=type(lab.scene)(lab.scene.settings, workspace))
        result = lab.go("predict", {"lab.rows.new": key}).stage.result
    else:
        result = predicted(lab, new)
    assert result.answers.predicted.tolist() == [0, 1, 1]


SHAPES = "colour,shape,label\n" + "red,round,yes\nblue,flat,no\ngreen,round,no\nred,flat,yes\n" * 3
WEIGHTS = "weight;label\n0,512;low\n0,734;low\n1,25;low\n0,9;low\n2,125;high\n2,5;high\n2,75;high\n3,1;high\n"
NARROW = "".join(f"{2 * (i % 2) - 1} 1:{i % 2}.0{i} 2:{i % 3}{' 3:1' * (i % 5 == 0)}\n" for i in range(12))


@pytest.mark.parametrize(
    ("first", "second", "first_row"),
    [
        (SHAPES, "blue,tall,no\nred,round,yes\nred,flat,yes\ngreen,round,no\n", ["blue", "tall"]),
        (WEIGHTS, "weight;label\n1,125;low\n2,625;high\n1,032;low\n2,875;high\n", [1.125]),
        (WEIGHTS, 'weight,label\n"1,125",low\n"2,625",high\n"1,032",low\n"2,875",high\n', [1.125]),
        (NARROW, "1 1:1.1 2:1\n-1 1:0.1 2:2\n1 1:1.2 2:2\n-1 1:0.2 2:1\n", [1.1, 1, 0]),
    ],
    ids=["a new category", "the decimal comma", "the decimal comma in quotes", "a narrower LIBSVM file"],
)
def test_a_test_file_takes_the_first_tables_meaning(first, second, first_row):
    lab = Lab(file(first, "first"), file(second))
    assert rows.rows_for_test(lab.scene).X.iloc[0].tolist() == first_row
    assert "of the 4 test rows" in lab.test()


def test_predictions_have_the_decimal_mark_of_their_file():
    lab = Lab(file(WEIGHTS, "first.csv"), algorithm="logistic")
    content = predicted(lab, file("weight\n-7,4\n2,125\n")).csv()
    back = pd.read_csv(io.BytesIO(content), sep=";", decimal=",")
    assert back["weight"].tolist() == [-7.4, 2.125]
    assert (back["P(high)"] + back["P(low)"]).tolist() == pytest.approx([1, 1])


def numbered():
    rng = np.random.RandomState(0)
    columns = {"id": range(1, 41), "a": rng.rand(40).round(2), "b": 50 + rng.rand(40).round(2), "class": [*"pq"] * 20}
    return Lab(csv_of(pd.DataFrame(columns)))


@pytest.mark.parametrize(
    "text", ["0.5,50.5,p\n0.25,50.1,q\n", "41,0.5,50.5\n42,0.25,50.1\n", "0.5,50.5,\n0.25,50.1,\n"]
)
def test_without_a_header_the_values_show_which_columns_are_left_out(text):
    lab = numbered()
    lab.open_to_predict(file(text))
    second = rows.second_table(rows.table_of(lab.scene), lab.scene.workspace.tables[lab.scene.settings["lab.rows.new"]])
    assert second.frame[["a", "b"]].to_numpy().tolist() == [[0.5, 50.5], [0.25, 50.1]]


def test_columns_that_could_be_paired_in_two_ways_are_refused():
    frame = pd.DataFrame(np.random.RandomState(0).randint(0, 2, (40, 3)), columns=["a", "b", "class"])
    with pytest.raises(DataError, match="could be “id”, “a” and “b”, or else “a”, “b” and “class”"):
        Lab(csv_of(frame.rename_axis("id").reset_index())).open_to_predict(file("1,0,1\n0,1,1\n"))


def test_another_unit_is_refused():
    lab = Lab(file("weight,label\n" + "".join(f"{60 + i % 9}.5 kg,{'ab'[i % 2]}\n" for i in range(20)), "first.csv"))
    with pytest.raises(DataError, match=r"is in “kg”, but in “second\.csv” it is in “lb”"):
        lab.open_to_predict(file("weight\n150 lb\n160 lb\n"))


def test_columns_in_another_order_need_a_header():
    with pytest.raises(DataError, match=r"where “colour” belongs, .* has the values of “shape”"):
        Lab(file(SHAPES, "first.csv")).open_to_predict(file("round,red\nflat,blue\n"))


@pytest.mark.parametrize("above", ["My report\n", "My report,,\n,,\n", "# Made today\n# by me\n"])
def test_a_title_is_no_row_and_a_note_says_so(above):
    lab = Lab(file(WEATHER, "first.csv"))
    assert predicted(lab, file(f"{above}sunny,cool,TRUE\nrainy,hot,FALSE\n")).answers.predicted.tolist() == [0, 1]
    assert "what is above is skipped" in lab.notes


def test_messages_may_come_alone_if_the_model_uses_no_other_column():
    frame = rows.table_of(reviews().scene).dataset
    table = frame.X.assign(stars=np.arange(40) % 5, shop=[*"ab"] * 20, day=[*"mtwf"] * 10, label=frame.y)
    lab = Lab(csv_of(table), algorithm="bayes")
    lab.go("train").set("Count the words of message", True)
    lab.step.set("Columns", [])
    assert predicted(lab, file("\n".join(MESSAGES))).given.iloc[:, 0].tolist() == MESSAGES


def test_one_feature_may_come_with_its_row_numbers_and_no_header():
    lab = Lab(csv_of(pd.DataFrame({"id": range(1, 21), "size": np.arange(20) % 7 + 0.5, "class": [*"pq"] * 10})))
    assert predicted(lab, file("21,2.5\n22,3.5\n")).given.to_numpy().tolist() == [["21", "2.5"], ["22", "3.5"]]


def flowers(header):
    iris = load_table("iris")
    return Lab(file(iris.X.assign(species=iris.y).to_csv(index=False, header=header), "first.csv")), iris.X[::15]


@pytest.mark.parametrize("first_has_header", [True, False])
def test_row_numbers_and_pandas_header_shift_nothing(first_has_header):
    lab, new = flowers(first_has_header)
    expected = predicted(lab, file(new.to_csv(index=False, header=False))).answers.predicted.tolist()
    assert len(set(expected)) == 3
    named = new.rename_axis("id").to_csv()
    for text in new.to_csv(header=False), pd.DataFrame(new.to_numpy()).to_csv(index=False), named:
        assert predicted(lab, file(text)).answers.predicted.tolist() == expected


def test_a_column_too_many_is_not_taken_for_the_class():
    lab, new = flowers(True)
    with pytest.raises(DataError, match="where the class belongs"):
        lab.open_to_predict(file(new.assign(more=0.5).iloc[:, [4, 0, 1, 2, 3]].to_csv(index=False, header=False)))


def test_messages_of_equal_length_are_no_table_and_a_named_column_is_not_swallowed():
    for lines in ["Free prize call now", "see you at home"], ["Hello", "ok", "", "Message", "slow food"]:
        assert predicted(reviews(), file("\n".join(lines))).given.iloc[:, 0].tolist() == lines
    with pytest.raises(DataError, match="no column “message”"):
        reviews().open_to_predict(file('id,text\n1,"Free prize, call now"\n2,see you at home\n'))


def test_percentages_are_not_mixed_with_bare_numbers():
    lab = Lab(
        file("rate,label\n" + "".join(f"{10 + 10 * (i % 8)}%,{'ab'[i % 8 > 3]}\n" for i in range(24)), "first.csv")
    )
    assert predicted(lab, file("rate\n0.1\n0.7\n")).answers.predicted.tolist() == [0, 1]
    with pytest.raises(DataError, match="% sign in only one"):
        lab.open_to_predict(file("rate\n10\n70\n"))


def test_a_few_test_rows_of_a_long_table_are_not_learnt_from():
    frame = pd.DataFrame(np.random.RandomState(0).randn(1000, 4).round(3)).add_prefix("c").assign(y=[*"ab"] * 500)
    assert len(rows.training_rows(Lab(csv_of(frame), csv_of(frame[:9], "test.csv")).scene)) == 991


def test_a_narrower_libsvm_file_can_be_shared():
    lab = Lab(file(NARROW, "first"), file("1 1:1.1 2:1\n-1 1:0.1 2:2\n"))
    score = lab.test()
    assert Lab(scene=links.open_token(links.link_token(excerpt(lab.scene, "Lab"), "Lab")).scene).test() == score


def test_a_table_that_is_removed_takes_its_test_file_and_model_along():
    scene = Lab(file(SHAPES, "first.csv"), file("red,round,yes\nblue,tall,no\n"), algorithm="bayes").scene
    after = scene.with_workspace(scene.workspace.without(scene.lab_table))
    assert (rows.file_for_test(after), chosen_trial(after).settings) == (None, chosen_trial(Lab().scene).settings)
