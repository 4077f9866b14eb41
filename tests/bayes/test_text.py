import tracemalloc
import unicodedata
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from iaa_core import NaiveBayes, cross_validate, read_dataset
from iaa_core.bayes.explanation import ALL_ZERO
from iaa_core.data.text import words_of
from iaa_core.errors import DataError

MESSAGES = ["Win money now, win!", "win a free prize", "see you at lunch", "lunch is at noon", "call me at noon"]
CLASSES = ["spam", "spam", "ham", "ham", "ham"]
TABLE = pd.DataFrame({"known": list("nnyyn"), "message": MESSAGES, "size": [9.0, 7, 1, 2, 4]})


def oracle(texts, y, new, alpha=1.0):
    words = CountVectorizer().fit(texts)
    return MultinomialNB(alpha=alpha).fit(words.transform(texts), y).predict_joint_log_proba(words.transform(new))


@pytest.fixture(scope="module")
def sms(lab_files):
    return read_dataset(lab_files / "SMSSpamCollection")


def test_sms_messages_are_classed_as_by_scikit_learn(sms):
    train, test = sms.X[:4000], sms.X[4000:]
    model = NaiveBayes(text=["column 2"]).fit(train, sms.y[:4000])
    texts = sms.X["column 2"].astype(object).fillna("")
    assert model.class_scores(test) == pytest.approx(oracle(texts[:4000], sms.y[:4000], texts[4000:]), abs=1e-9)
    result = cross_validate(NaiveBayes(text=[0]), sms.X, sms.y)
    assert result.mean >= 0.98
    assert [note[:33] for note in result.notes] == ["418 rows are copies of other rows"]


def test_no_table_of_rows_by_words_is_made():
    texts = [f"w{i} w{i + 1} common" for i in range(4000)]  # such a table would take 128 MB
    tracemalloc.start()
    NaiveBayes(text=[0]).fit(texts, np.arange(4000) % 2).predict(texts)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8e6


TEXTS = st.text("abAЖß_1éα .'\n", max_size=14)


@given(st.lists(st.tuples(TEXTS, st.integers(0, 2)), min_size=1, max_size=12), st.lists(TEXTS, min_size=1, max_size=5))
def test_any_texts_are_scored_as_by_scikit_learn(rows, new):
    texts, y = map(list, zip(*rows, strict=True))
    assume(any(map(CountVectorizer().build_analyzer(), texts)))
    new += texts
    assert NaiveBayes(text=[0]).fit(texts, y).class_scores(new) == pytest.approx(oracle(texts, y, new))


def test_the_m_estimate_spreads_m_over_the_vocabulary():
    model = NaiveBayes("m-estimate", 6.5, text=[0]).fit(MESSAGES, CLASSES)
    assert len(model.likelihoods_[0].vocabulary) == 13
    assert model.class_scores(["win lunch win"]) == pytest.approx(oracle(MESSAGES, CLASSES, ["win lunch win"], 0.5))


def test_texts_that_a_categorical_only_declares_stay_out_of_the_vocabulary():
    X = pd.DataFrame({"message": pd.Categorical([*MESSAGES, "zebra crossing at noon"])})
    model = NaiveBayes(text=["message"]).fit(X[:5], CLASSES)
    assert "zebra" not in model.likelihoods_[0].vocabulary
    assert model.class_scores(X[5:]) == pytest.approx(oracle(MESSAGES, CLASSES, ["at noon"]))


def test_text_columns_have_their_own_vocabularies_and_mix_with_others():
    X = TABLE.assign(subject=["hello", "prize", "hello", "re lunch", "win"])
    new = pd.DataFrame({"subject": ["win win"], "size": [5.0], "message": ["hello prize"], "known": ["y"]})
    given = new.copy()
    model = NaiveBayes(text=["message", 3]).fit(X, CLASSES)
    others = NaiveBayes().fit(X[["known", "size"]], CLASSES).class_scores(new)
    words = sum(oracle(X[name], CLASSES, new[name]) - np.log([0.6, 0.4]) for name in ("message", "subject"))
    for rows in (new, new.to_dict("records"), new.iloc[0], [["y", "hello prize", 5, "win win"]]):
        assert model.class_scores(rows) == pytest.approx(others + words)
    pd.testing.assert_frame_equal(new, given)
    with pytest.raises(DataError, match="“message”, which these rows lack"):
        model.predict(new.drop(columns="message"))


@pytest.mark.parametrize("form", [list, tuple, np.array, pd.Series, pd.Categorical, lambda m: pd.Series(m, name="sms")])
def test_plain_messages_need_no_table_and_raise_no_warning(form):
    new = ["free money", "lunch?", "at noon", "WIN", "me"]  # as many as in training, and all new
    with warnings.catch_warnings(action="error"):
        model = NaiveBayes(text=[0]).fit(form(MESSAGES), CLASSES)
        assert model.predict(form(new)).tolist() == ["spam", "ham", "ham", "spam", "ham"]
    assert model.explain("free money").posterior == pytest.approx(model.predict_proba(["free money"])[0])


def test_a_row_of_a_wider_table_is_one_record():
    model = NaiveBayes(text=["message"]).fit(TABLE[["message"]], CLASSES)
    assert model.class_scores(TABLE.iloc[0]) == pytest.approx(oracle(MESSAGES, CLASSES, MESSAGES[:1]))


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_a_missing_message_is_explained_by_the_priors(missing):
    explanation = NaiveBayes(text=[0]).fit(MESSAGES, CLASSES).explain(missing)
    assert explanation.factors == []
    assert explanation.posterior == pytest.approx([0.6, 0.4])


def test_a_missing_or_wordless_text_gives_no_factor():
    model = NaiveBayes(text=[0]).fit([*MESSAGES, None], [*CLASSES, "ham"])
    assert model.predict_proba([None, np.nan, "", ":-)", "zebra"]) == pytest.approx(np.tile([2 / 3, 1 / 3], (5, 1)))
    assert model.explain([None]).notes == []
    assert "no word" in model.explain([":-)"]).notes[0]
    assert NaiveBayes(text=[0]).fit([None, None], ["a", "b"]).predict_proba(["hi"]).tolist() == [[0.5, 0.5]]


def test_explain_gives_each_known_word_and_names_the_others():
    model = NaiveBayes(text=["message"]).fit(TABLE, CLASSES)
    explanation = model.explain({"message": "Win zebra, WIN lunch gnu zebra"})
    assert [(factor.word, factor.count) for factor in explanation.factors] == [("win", 2), ("lunch", 1)]
    assert np.exp(explanation.factors[0].logs) == pytest.approx([(1 / 25) ** 2, (4 / 20) ** 2])
    assert explanation.log_products == pytest.approx(oracle(MESSAGES, CLASSES, ["win win lunch"])[0])
    assert explanation.skipped_words == {1: ["zebra", "gnu"]}
    assert explanation.notes == ["In “message”, “zebra” and “gnu” are skipped: no training row has those words."]


def test_without_smoothing_the_class_with_the_fewest_impossible_words_wins():
    model = NaiveBayes("none", text=[0]).fit(MESSAGES, CLASSES)
    posteriors = model.predict_proba(["noon", "win free lunch lunch lunch", "win lunch"])
    assert posteriors[:2].tolist() == [[1, 0], [0, 1]]
    assert posteriors[2, 0] / posteriors[2, 1] == pytest.approx((0.6 * 2 / 12) / (0.4 * 3 / 7))
    assert model.explain("win lunch").notes == [ALL_ZERO]


@pytest.mark.parametrize(
    ("text", "message"),
    [("message", "must be a list"), (True, "must be a list"), (["mesage"], "“message”"), ([3], "from 0"),
     (["size"], "holds numbers")],
)  # fmt: skip
def test_a_wrong_column_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        NaiveBayes(text=text).fit(TABLE, CLASSES)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (unicodedata.normalize("NFD", "Prémio GRÁTIS"), ["prémio", "grátis"]),
        ("मुफ़्त इनाम जीतें!", ["मुफ़्त", "इनाम", "जीतें"]),
        ("İstanbul'da", ["i̇stanbul", "da"]),
        ("免费奖品，call now", ["免费", "费奖", "奖品", "call", "now"]),
    ],
)
def test_words_are_whole_in_any_script(text, words):
    assert words_of(text) == words


def test_an_accent_is_the_same_however_it_is_stored():
    texts = ["prémio grátis", "prémio grátis hoje", "reunião amanhã", "almoço amanhã", "aula amanhã"]
    model = NaiveBayes(text=[0]).fit(texts, ["spam", "spam", "ham", "ham", "ham"])
    assert model.predict([unicodedata.normalize("NFD", texts[0])]).tolist() == ["spam"]
