import pytest

from iaa_core.practice.marking import AllOf, Mark, Number, OneOf

ENTROPY = Number("Entropy", 0.650022, [(0.450561, "natural log"), (0.652, "A near slip.")])


@pytest.mark.parametrize("text", ["0.65", "0,65", "13/20", "65%", "0.650022", " .649 "])
def test_a_right_answer_in_any_form(text):
    assert ENTROPY.mark(text) == Mark("right")


@pytest.mark.parametrize(
    ("text", "verdict", "hint"),
    [
        ("0.45", "wrong", "natural log"),
        ("0.652", "wrong", "A near slip. If that is not what you did, keep more digits."),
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


def test_the_typed_digits_tell_a_rounded_truth_from_a_slip():
    part = Number("", 0.497, [(0.5, "halved")])
    assert {part.mark(text).verdict for text in ("0.5", "0.50", "50%", "0.498")} == {"right"}
    assert {part.mark(text).hint[:6] for text in ("0.500", "50.0%", "1/2", "0.499")} == {"halved"}
    assert Number("", 0.494, [(0.5, "halved")]).mark("0.5").verdict == "wrong"


def test_two_digits_of_a_large_answer_are_close():
    assert "close" in Number("", 20**0.5).mark("4.5").hint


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


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.247 / 1.577, "0,247/1,577"),
        (0.247 / 1.577, "0.247 / 1,577"),
        (1.247 / 0.577, "1,247/0,577"),
        (2**0.5, "2/1,414"),
        (2 / 1.25**0.5, "√(4/1,250)"),
        (0.095, "950/10,000"),
        (0.19, "1,900/10,000"),
        (0.95, "1,900/2000"),
    ],
)
def test_a_comma_in_a_fraction_is_read_as_the_student_meant_it(value, text):
    assert Number("", value).mark(text) == Mark("right")
    assert Number("", 3 * value, [(value, "A slip.")]).mark(text) == Mark("wrong", "A slip.")


def test_slips_that_give_the_same_digits_are_all_named():
    part = Number("", 0.9, [(0.401, "One."), (0.404, "Another."), (0.41, "A third.")])
    assert [part.mark(text).hint for text in ("0.40", "0.404")] == ["One. Or: Another.", "Another."]


def test_a_slip_is_not_stated_as_a_fact_where_coarse_rounding_could_give_the_same():
    assert "keep more digits" in Number("", 0.5, [(0.512, "A slip.")]).mark("0.51").hint
