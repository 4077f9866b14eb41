import io

import pandas as pd
import pytest

from iaa_core import NaiveBayes, read_dataset
from iaa_core.catalog import ALGORITHMS
from iaa_core.data.text import is_free_text
from pages.lessons.contents import entries
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from tests.pages.stages import finished_stage

SENTENCES = [
    "win money now", "cheap pills", "see you at lunch", "call me", "claim your free prize", "meeting at noon",
    "free entry today", "how are you", "buy cheap watches", "notes for the exam",
]  # fmt: skip
TABLE, CLASSES = pd.DataFrame({"message": SENTENCES, "size": range(10)}), list("sshhshshsh")


@pytest.mark.parametrize("dtype", [object, "str", "category"])
def test_sentences_are_free_text(dtype):
    assert is_free_text(pd.Series([*SENTENCES, None], dtype=dtype))
    assert is_free_text(
        pd.Series([f"{SENTENCES[2]} and then {SENTENCES[4]} {i % 300}" for i in range(9000)], dtype=dtype)
    )


@pytest.mark.parametrize(
    "messages",
    [
        ["恭喜您获得免费大奖", "我们中午一起吃饭吧", "明天的会议取消了"],
        ["無料で賞品が当たります", "明日一緒に昼ご飯を食べよう", "会議は中止になりました"],
        ["ยินดีด้วยคุณได้รับรางวัลฟรี", "พรุ่งนี้ไปกินข้าวด้วยกันไหม", "การประชุมถูกยกเลิกแล้ว"],
        [f"{first} and after that {second}" for first in SENTENCES for second in SENTENCES[:5]] * 2,
    ],
    ids=["Chinese", "Japanese", "Thai", "every message twice"],
)
def test_messages_without_spaces_or_with_copies_get_the_note(messages):
    X = pd.DataFrame({"message": messages})
    assert is_free_text(X["message"])
    assert any("holds free text" in note for note in NaiveBayes().fit(X, X.index % 2).notes_)


@pytest.mark.parametrize(
    "values",
    [
        ["王小明", "李华", "欧阳娜娜", "张伟"],
        [f"{first} and after that {second}" for first in SENTENCES for second in SENTENCES[:3]] * 20,
        ["Married, spouse is absent", "Never been married", "Lives with a partner"] * 3,
        [f"ORDER NO {i:04} A{i}" for i in range(50)],
        [f"Monday, {day} January 2024 at 10:30 AM" for day in range(1, 29)],
        [f"user{i}@example.org" for i in range(50)],
        [1.5, 2, 3, "x"],
        [None, None],
        [],
    ],
)
def test_categories_identifiers_and_dates_are_not(values):
    assert not is_free_text(pd.Series(values, dtype=object))


def test_only_the_names_of_the_titanic_are_free_text(samples):
    data = read_dataset(samples / "titanic_train.csv")
    assert [name for name, column in data.X.join(data.aside).items() if is_free_text(column)] == ["Name"]
    assert "Set aside: “Name” (it holds free text)." in data.notes


def test_the_reader_says_what_happens_to_free_text_that_it_keeps():
    data = read_dataset(io.BytesIO(TABLE[["message"]].assign(y=CLASSES).to_csv(index=False).encode()))
    assert list(data.X) == ["message"]
    assert any("“message” holds free text" in note and "text=['message']" in note for note in data.notes)


@pytest.mark.parametrize("key", list(ALGORITHMS))
def test_every_model_says_that_it_takes_free_text_as_categories(key):
    model = ALGORITHMS[key].build({})
    assert sum("text=['message']" in note for note in model.fit(TABLE, CLASSES).notes_) == 1
    assert not any("free text" in note for note in model.fit(TABLE[["size"]], CLASSES).notes_)


def test_only_the_columns_whose_words_are_not_counted_are_named():
    (note,) = NaiveBayes(text=["message"]).fit(TABLE.assign(title=SENTENCES), CLASSES).notes_
    assert note.startswith("“title” holds free text")


@pytest.mark.parametrize(
    "key", ["trees.grow", "trees.classify", "bayes.count", "bayes.classify", "bayes.zero", "evaluate.folds"]
)
def test_the_lessons_say_so_too(key):
    scene = Scene().with_table(
        OwnTable.of_file("mail.csv", TABLE[["message"]].assign(y=CLASSES).to_csv(index=False).encode())
    )
    tab = next(entry.tab for entry in entries() if entry.tab.key == key)
    assert any("holds free text" in note for note in finished_stage(tab, scene).frame().notes)
