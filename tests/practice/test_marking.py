import pytest

from iaa_core.practice.marking import AllOf, Mark, Number, OneOf

ENTROPY = Number("Entropy", 0.650022, [(0.450561, "natural log"), (0.652, "too near to tell")])


@pytest.mark.parametrize("text", ["0.65", "0,65", "13/20", "65%", "0.650022", " .652 "])
def test_a_right_answer_in_any_form(text):
    assert ENTROPY.mark(text) == Mark("right")


@pytest.mark.parametrize(
    ("text", "verdict", "hint"),
    [
        ("0.45", "wrong", "natural log"),
        ("65", "wrong", "% sign"),
        ("0.66", "wrong", "close"),
        ("sixty", "unreadable", "not a number"),
    ],
)
def test_hints(text, verdict, hint):
    mark = ENTROPY.mark(text)
    assert mark.verdict == verdict
    assert hint in mark.hint


def test_other_answers_get_no_hint():
    assert ENTROPY.mark("0.7") == Mark("wrong")
    assert ENTROPY.mark(" ") == Mark("blank")


def test_a_small_answer_needs_its_digits():
    verdicts = [Number("", 0.002).mark(text).verdict for text in ("0", "0.004", "0.002", "0.2%")]
    assert verdicts == ["wrong", "wrong", "right", "right"]


def test_any_of_several_tied_options_is_right():
    part = OneOf("Root", ["a", "b", "c"], ["a", "c"], {"b": "weights"})
    assert [part.mark(option) for option in ("a", "b", "c", None)] == [
        ("right", "It ties with c."),
        ("wrong", "weights"),
        ("right", "It ties with a."),
        ("blank", ""),
    ]


def test_a_set_must_be_exact():
    part = AllOf("Vectors", list("ABC"), ["A", "B"], "few", "many")
    assert [part.mark(list(chosen)) for chosen in ("BA", "A", "ABC", "")] == [
        ("right", ""),
        ("wrong", "few"),
        ("wrong", "many"),
        ("blank", ""),
    ]
