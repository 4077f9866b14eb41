"""Reads cloze questions from Moodle XML and grades responses by Moodle's rules. It shares no code with the writer.

A field is {weight:TYPE:answer~answer}. An answer is an optional grade (= or %n%), its text, and optionally #feedback.
"""

import base64
import html
import re
from decimal import Decimal
from fractions import Fraction
from html.parser import HTMLParser
from typing import NamedTuple
from xml.etree import ElementTree

_FIELD = re.compile(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", re.DOTALL)
_TYPES = {"NUMERICAL": "number", "MULTICHOICE_V": "one", "MULTIRESPONSE": "many"}


class Answer(NamedTuple):
    """`text` and `feedback` are as a student sees them. Only a number has a `value` and a `tolerance`."""

    text: str
    fraction: Fraction
    feedback: str
    value: Decimal | None = None
    tolerance: Decimal | None = None


class Grade(NamedTuple):
    fraction: Fraction
    feedback: str


class Field(NamedTuple):
    """`type` is "number", "one" or "many". `source` is the HTML of all its answers and feedback, after import."""

    type: str
    weight: int
    answers: list[Answer]
    source: str

    @property
    def right(self):
        return [answer for answer in self.answers if answer.fraction > 0]

    def grade(self, response):
        """The response is a number, an option's text, or a collection of options' texts."""
        if self.type == "number":
            given = Decimal(str(response))
            chosen = [answer for answer in self.answers if abs(given - answer.value) <= answer.tolerance][:1]
        else:
            ticked = [response] if self.type == "one" else response
            chosen = [answer for answer in self.answers if answer.text in ticked]
        fraction = min(max(sum(answer.fraction for answer in chosen), Fraction(0)), Fraction(1))
        return Grade(fraction, " ".join(answer.feedback for answer in chosen if answer.feedback))


class Question(NamedTuple):
    """`text` and `general_feedback` are HTML. In `text`, {#1} stands for the first field.

    `files` has the keys "questiontext" and "generalfeedback", and under each the files of that text by name.
    """

    category: tuple[str, ...]
    name: str
    text: str
    general_feedback: str
    files: dict[str, dict[str, bytes]]
    fields: list[Field]


class Page(HTMLParser):
    """A piece of HTML: its `text` without markup, and its `tags` as (name, attributes)."""

    def __init__(self, markup):
        super().__init__()
        self.text, self.tags = "", []
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def read(xml: bytes) -> list[Question]:
    quiz = ElementTree.fromstring(xml)
    assert quiz.tag == "quiz"
    questions, category = [], ()
    for entry in quiz:
        if entry.get("type") == "category":
            category = _category(entry.findtext("category/text"))
        else:
            assert entry.get("type") == "cloze"
            questions.append(_question(category, entry))
    return questions


def _category(path):
    """A single slash ends a name, and a double one belongs to it. A leading $context$ and any "top" are no names."""
    names = [_name(step.replace("//", "/")) for step in re.findall("(?:[^/]|//+)+", path)]
    return tuple(name for name in names[bool(re.fullmatch(r"\$[a-z]+\$", names[0])) :] if name != "top")


def _name(text):
    """Moodle strips tags from a name, even unfinished ones, and shows the rest as HTML."""
    name = re.sub(r"<(?!\s)[^>]*>?", "", text).strip()
    assert 0 < len(name) <= 255
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), name)


def _question(category, entry):
    fields = []

    def take(found):
        fields.append(_field(*found.groups()))
        return f"{{#{len(fields)}}}"

    text = _FIELD.sub(take, entry.findtext("questiontext/text"))
    assert fields
    files = {
        area: {file.get("name"): base64.b64decode(file.text, validate=True) for file in entry.findall(f"{area}/file")}
        for area in ("questiontext", "generalfeedback")
    }
    name, feedback = _name(entry.findtext("name/text")), entry.findtext("generalfeedback/text")
    return Question(category, name, text, feedback, files, fields)


def _field(weight, type_name, body):
    kind, answers, source = _TYPES[type_name], [], []
    assert not body.endswith("\n"), "Moodle would take the line break for one more answer"
    for written in re.split(r"(?<!\\)~", body):
        grade, text, feedback = re.fullmatch(r"(=|%-?\d+%|)(.+?)(?:(?<!\\)#(.*))?", written, re.DOTALL).groups("")
        fraction = Fraction(1) if grade == "=" else Fraction(int(grade.strip("%") or 0), 100)
        text, feedback = _imported(text), _imported(feedback)
        numbers = _numbers(text) if kind == "number" else ()
        answers.append(Answer(_shown(text), fraction, _shown(feedback), *numbers))
        source += [text, feedback]
    assert any(answer.fraction > 0 for answer in answers)
    assert kind == "number" or len(answers) > 1
    return Field(kind, int(weight or 1), _shared(answers) if kind == "many" else answers, "\n".join(source))


def _numbers(text):
    value, tolerance = re.fullmatch(r"(-?\d+(?:\.\d+)?)(?::(\d+(?:\.\d+)?))?", text).groups("0")
    return Decimal(value), Decimal(tolerance)


def _shared(answers):
    """The right options share the mark. Unless a grade was written out, each wrong option cancels a right one."""
    total = sum(answer.fraction for answer in answers if answer.fraction > 0)
    written_out = any(answer.fraction not in (0, 1) for answer in answers)
    return [
        answer if answer.fraction <= 0 and written_out else answer._replace(fraction=(answer.fraction or -1) / total)
        for answer in answers
    ]


def _imported(text):
    return re.sub(r"\\([#}])", r"\1", html.unescape(text))


def _shown(markup):
    return Page(markup).text if "<" in markup else html.unescape(markup)
