import re

from pages.classroom.results import results_csv, results_html
from pages.workspace.class_results import CountedAnswer, CountedPart, CountedQuestion
from tests.pages.workspace.formats.test_class_results import RESULTS

HEADER = "number,question,part,answer,right,slip,first vote,second vote,answered in first,answered in second"


def with_every_text(text):
    part = CountedPart(text, (1,), (CountedAnswer(text, False, text, (1,)),))
    return RESULTS._replace(questions=(CountedQuestion(text, (part,)),))


def test_the_csv_has_a_row_for_each_answer():
    assert results_csv(RESULTS).decode().splitlines() == [
        f"\ufeff{HEADER}",
        "1,Which test is best?,The best test,Car type,yes,,12,24,28,30",
        "1,Which test is best?,The best test,Customer number,no,A new customer has a new number.,16,6,28,30",
        '2,Is <b>João</b> *right*?,,"\'=1+1",,,9,,9,',
        "2,Is <b>João</b> *right*?,,Não,,,0,,9,",
    ]


def test_the_tables_have_only_the_columns_that_they_need():
    rows = re.findall(r"<tr(.*?)</tr>", re.sub(r"</?div[^>]*>", "", results_html(RESULTS)))
    assert [re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row) for row in rows] == [
        ["The best test", "Right", "First vote", "Second vote"],
        ["Car type", "yes", "12", "24"],
        ['Customer number<p class="iaa-note">A new customer has a new number.</p>', "no", "16", "6"],
        ["Phones that answered", "", "28", "30"],
        ["Answer", "Votes"],
        ["=1+1", "9"],
        ["Não", "0"],
        ["Phones that answered", "9"],
    ]
    assert [i for i, row in enumerate(rows) if "iaa-marked" in row] == [1]


def test_every_text_stays_text():
    assert results_html(with_every_text("<img>")).count("&lt;img&gt;") == 4
    assert results_csv(with_every_text("=A1")).count(b"'=A1") == 4


def test_a_class_without_questions():
    empty = RESULTS._replace(questions=())
    assert results_csv(empty).decode("utf-8-sig").splitlines() == [HEADER]
    assert "has not answered any question" in results_html(empty)
