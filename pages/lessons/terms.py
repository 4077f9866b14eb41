"""Finding the glossary's terms in text. web/glossary.js finds them in a live view, and explains one that is tapped."""

from __future__ import annotations

import json
import re
from functools import cache

from iaa_core.cache import cached
from iaa_core.data.dataset import Dataset
from iaa_core.views.markup import Html
from pages.lessons.glossary import GLOSSARY, Term

_TERM = Html('<{0} class="iaa-term" role="button" tabindex="0" data-term="{1}" data-meaning="{2}">{3}</{0}>')
_NOT_PROSE = r"<(a|button|code|pre|math|svg)\b.*?</\1>|<[^>]*>|&#?\w+;"
_GREEK_LETTER = "<mi>([α-ω])</mi>"


def mark_terms(html: str, topic: str = "") -> Html:
    """The markup, with the first use of each term made to explain itself. Users' text must be escaped already.

    `topic` chooses between the meanings of α, σ and the like: see `Term`.
    """
    terms = _by_spelling(topic)
    done: set[Term] = set()

    def marked(text: str, tag: str) -> str | None:
        term = terms.get(text)
        if term is None or term in done:
            return None
        done.add(term)
        return str(_TERM.format(tag, _name(term), term.meaning, text))

    def piece(match: re.Match[str]) -> str:
        if match[1] == "math":
            return re.sub(_GREEK_LETTER, lambda letter: marked(letter[1], "mi") or letter[0], match[0])
        return marked(match[0], "span") or match[0]

    return Html(re.sub(f"{_NOT_PROSE}|{_pattern()}", piece, str(html), flags=re.DOTALL))


def glossary_json() -> str:
    terms = [
        {"name": _name(term), "spellings": spellings(term), "meaning": term.meaning, "topics": term.topics}
        for term in GLOSSARY
    ]
    return json.dumps(terms)


@cached
def names_in(table: Dataset) -> list[str]:
    """The spellings of terms that a table uses for its columns, categories or classes."""
    columns = [*(column for _, column in table.X.items()), table.y]
    categories = (column.dropna().unique() for column in columns if column.dtype.kind != "f")
    names = [table.y.name, *table.X.columns, *(value for some in categories for value in some)]
    return sorted(set(re.findall(_pattern(), "\n".join(map(str, names)))))


@cache
def spellings(term: Term) -> tuple[str, ...]:
    """A symbol has one spelling: the capital of σ is the sign of a sum."""
    found = []
    for text in term.spellings.split(" | "):
        is_word = text.isascii() and len(text) > 2
        found += [form + s for form in (text, text[0].upper() + text[1:]) for s in ("", "s")] if is_word else [text]
    return tuple(dict.fromkeys(found))


@cache
def _by_spelling(topic: str) -> dict[str, Term]:
    return {text: term for term in reversed(GLOSSARY) if _fits(term, topic) for text in spellings(term)}


def _name(term: Term) -> str:
    return spellings(term)[0]


def _fits(term: Term, topic: str) -> bool:
    return not term.topics or topic.lower() in term.topics


@cache
def _pattern() -> str:
    """Any whole spelling. The longest comes first, so that “gain ratio” is not read as “gain”."""
    every = sorted({text for term in GLOSSARY for text in spellings(term)}, key=lambda text: (-len(text), text))
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, every))})(?!\w)"
