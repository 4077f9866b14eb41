"""Which problems are set, and to whom."""

import hashlib
import unicodedata
from decimal import Decimal
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from iaa_core.errors import DataError
from iaa_core.jobs import finished
from iaa_core.practice.homework.answer_key import Accepted, tells_methods_apart
from iaa_core.practice.homework.class_list import doubts_about, students_in
from iaa_core.practice.homework.dealing import deal
from iaa_core.practice.homework.plan import HomeworkPlan, random_phrase
from iaa_core.practice.kinds import KINDS
from iaa_core.practice.marking import Number, OneOf
from tests.practice.frozen import frozen_answer

PLAN = HomeworkPlan("Week 3", "três tristes tigres", (("impurity", 2), ("metrics", 1)), versions=10)


def questions(plan):
    return [[exercise.question for exercise in sheet.exercises] for sheet in finished(deal(plan)).sheets]


def exercises(kind, versions=20):
    return [
        sheet.exercises[0] for sheet in finished(deal(PLAN._replace(counts=((kind, 1),), versions=versions))).sheets
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_no_slip_passes_for_the_truth_however_it_is_rounded(kind):
    for exercise in exercises(kind):
        for part in exercise.parts:
            if isinstance(part, OneOf):
                assert len(part.right) == 1
            elif isinstance(part, Number):
                value, tolerance = map(float, Accepted.around(part.value))
                assert part.slips
                assert abs(float(part.answer.replace("−", "-")) - value) <= tolerance
                for slip, _ in part.slips:
                    for digits in (".2f", ".3f", ".3g", ".12g"):
                        assert abs(float(format(slip, digits)) - value) > tolerance, (part, slip)


@pytest.mark.parametrize(
    ("slip", "apart"), [(0.5, False), (0.505, False), (0.512, False), (0.5121, True), (0.4879, True), (-0.5, True)]
)
def test_a_slip_must_be_clear_of_the_tolerance(slip, apart):
    assert tells_methods_apart([Number("p", 0.5, [(slip, "")])]) == apart


def test_a_small_slip_that_rounds_to_the_truth_and_a_tie_are_not_set():
    assert not tells_methods_apart([Number("p", 0.02, [(0.024, "")])])
    assert tells_methods_apart([Number("p", 0.02, [(0.026, "")])])
    assert not tells_methods_apart([OneOf("Root", "abc", "ab")])


@given(st.floats(-1000, 1000).filter(lambda value: abs(value) > 1e-4))
def test_the_key_accepts_a_number_that_is_rounded_as_the_sheet_asks(value):
    typed = f"{value:.3f}" if abs(value) >= 0.1 else f"{value:.3g}"
    key = Accepted.around(value)
    assert key.holds(Decimal(typed))
    assert 0.9 * min(0.006, abs(value) / 20) <= key.tolerance <= min(0.006, abs(value) / 20) + 1e-9


def test_five_hundred_students_all_get_other_problems():
    sheets = finished(deal(PLAN._replace(counts=(("theorem", 1), ("impurity", 2)), versions=500))).sheets
    assert [[exercise.kind for exercise in sheet.exercises] for sheet in sheets] == [
        ["impurity"] * 2 + ["theorem"]
    ] * 500
    answers = {tuple(round(part.value, 9) for part in each.parts) for sheet in sheets for each in sheet.exercises[:2]}
    stories = ("flu", "hay fever", "injury", "anaemia")
    rates = {"".join(filter(str.isdigit, sheet.exercises[2].question.replace("%", "0"))) for sheet in sheets}
    assert (len(answers), len(rates)) == (1000, 500)
    assert all(any(story in sheet.exercises[2].question for sheet in sheets) for story in stories)


def test_a_kind_that_runs_out_says_so():
    with pytest.raises(
        DataError, match=r"too few .* “Impurity”\. 500 sheets with 10 on each need 5,000 .* only 1,\d\d\d"
    ):
        finished(deal(PLAN._replace(counts=(("impurity", 10),), versions=500)))


def test_only_the_phrase_the_kinds_and_the_place_in_the_list_decide_a_sheet():
    sheets = questions(PLAN)
    retyped = unicodedata.normalize("NFD", " Três  tristes TIGRES\n")
    assert questions(PLAN._replace(name="Other", phrase=retyped, counts=PLAN.counts[::-1])) == sheets
    assert questions(PLAN._replace(class_list="\n".join(f"Student {i}" for i in range(25))))[:10] == sheets
    assert [
        sheet[:2] + sheet[3:] for sheet in questions(PLAN._replace(counts=(*PLAN.counts, ("theorem", 1))))
    ] == sheets
    assert all(a != b for a, b in zip(questions(PLAN._replace(phrase="três tristes tigre")), sheets, strict=True))


def test_random_phrases_differ():
    assert all(a != b and len(a) > 15 for a, b in combinations([random_phrase() for _ in range(20)], 2))


def test_the_progress_rises_finished():
    shares = list(deal(PLAN._replace(versions=100)))
    assert shares == sorted(shares)
    assert shares[0] < 0.05 < 0.95 < shares[-1] < 1


FROZEN = {
    "impurity": "6064d792ca",
    "split": "4cb62d759c",
    "gain-ratio": "341d7472c4",
    "threshold": "672b1df184",
    "trace": "0070c64fa6",
    "pruning": "7e1468ac69",
    "theorem": "48a7d869e1",
    "bayes": "79fed324ae",
    "gaussian": "ae734df211",
    "m-estimate": "d9fe28bbc8",
    "least-squares": "2251f79bc4",
    "descent-step": "8e3e3069df",
    "margin": "7c3af5a231",
    "logistic": "6cb4cce7dc",
    "hinge": "25b666ed0a",
    "perceptron": "f0454d0f5d",
    "forward": "0cfa9e3c29",
    "backpropagation": "627447e194",
    "metrics": "9814d104e3",
    "cross-validation": "8fc560665d",
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_phrase_gives_the_same_sheets_in_every_release(kind):
    described = repr([[(part.label, frozen_answer(part)) for part in exercise.parts] for exercise in exercises(kind)])
    assert hashlib.sha256(described.encode()).hexdigest()[:10] == FROZEN[kind]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"counts": ()}, "at least one kind"),
        ({"counts": (("nope", 1),)}, "no kind of problem called “nope”"),
        ({"counts": (("split", 11),)}, "from 1 to 10"),
        ({"counts": (("split", 0),)}, "from 1 to 10"),
        (
            {"counts": (("split", 10), ("bayes", 10), ("trace", 1)), "versions": 500},
            "20 on each, and you have chosen 21",
        ),
        ({"versions": 501}, "from 1 to 500"),
        ({"versions": 0}, "from 1 to 500"),
        ({"phrase": " "}, "phrase is empty"),
        ({"class_list": "Ana\n" * 501}, "has 501 students"),
        ({"class_list": "Ana, " * 40}, "a line of their own"),
        ({"class_list": "\n" * 10**6}, "too long"),
    ],
)
def test_a_plan_that_cannot_be_met_is_refused_before_any_work(changes, message):
    with pytest.raises(DataError, match=message):
        next(deal(PLAN._replace(**changes)))


@pytest.mark.parametrize(
    "pasted",
    [
        "12 Silva, Ana\n7 王小明",
        "\ufeff12\tSilva, Ana\r\n\r\n7\t王小明\t\r\n\t\r\n",
        "  12\u00a0Silva,  Ana \r7 王小明\r;;\r",
        "12 Silva,\x00Ana\n7\u3000王小明\n",
    ],
)
def test_a_list_is_read_the_same_however_it_was_pasted(pasted):
    assert students_in(pasted) == ["12 Silva, Ana", "7 王小明"]


@pytest.mark.parametrize(
    ("students", "doubt"),
    [
        (["Number Name", "1 Ana"], "If it is a heading"),
        (["Name Role", "Alfa Um Student", "Beta Dois Student"], "“Name Role” gets a sheet"),
        (["Student Role", "Ana Student", "Rui Student"], "If it is a heading"),
        (["Machine learning", "Nome Nº", "Ana 1", "Rui 2"], "“Nome Nº” gets a sheet"),
        (["学号 姓名", "1 王小明", "2 李华"], "If it is a heading"),
        (["Alfa Um Student", "Beta Dois Student", "Eva Teacher"], ""),
        (["Ana, Rui, Eva"], "one line"),
        (["Ana", "Rui", "Ana"], "“Ana” more than once"),
        (["Student 1", "Student 2"], ""),
        (["Ana ana@email.pt", "Rui"], ""),
        (["Silva, Ana", "Costa, Rui"], ""),
    ],
)
def test_a_doubtful_list_is_pointed_out(students, doubt):
    assert [doubt in said for said in doubts_about(students)] == [True] * bool(doubt)


@pytest.mark.parametrize(
    ("row", "student", "lines"),
    [
        ('"Ana\nSilva"\t12', "Ana Silva 12", 2),
        ('12\t"Ana ""Nita""\r\n\r\nSilva"', '12 Ana "Nita" Silva', 2),
        ('"Ana\n"\t"Rua A\nPorto"', "Ana Rua A Porto", 3),
        ('12;"Ana\nSilva"', "12;Ana Silva", 2),
        ("Ana\vSilva\u2028\t12", "Ana Silva 12", 3),
        ('"Nita" Silva', '"Nita" Silva', 1),
        ('"Ana Silva', '"Ana Silva', 1),
    ],
)
def test_a_cell_with_a_line_break_gets_one_sheet_and_everyone_keeps_the_problems_of_their_line(row, student, lines):
    plan = PLAN._replace(class_list=f'Rui\n{row}\nEva "Vi" Costa')
    numbers, by_line = [1, 2, 2 + lines], questions(PLAN)
    sheets = finished(deal(plan)).sheets
    assert [(sheet.number, sheet.student) for sheet in sheets] == [
        *zip(numbers, ["Rui", student, 'Eva "Vi" Costa'], strict=True)
    ]
    assert questions(plan) == [by_line[number - 1] for number in numbers]


def test_a_heading_keeps_its_sheet_so_that_the_others_keep_theirs():
    assert questions(PLAN._replace(class_list="Name\tRole\nAlfa\tStudent\nBeta\tStudent")) == questions(PLAN)[:3]
