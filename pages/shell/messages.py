"""Messages to the visitor."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from iaa_core.errors import DataError, FitError

_NO_WIDTH_SPACE = "\ufeff"  # Markdown takes it for a space, but it is neither seen nor spoken
_EMPHASIS = re.compile(r"[*~]|(?<![^\W_])_|_(?![^\W_])")  # a _ inside a word is never emphasis
_INSIDE_SYNTAX = re.compile(
    r"""
      (?<=\\)(?=[^\w\s]) | (?<=&)(?=\#?\w+;)    # an escape, an entity
    | (?<=\])(?=[(\[:]) | (?<=<)(?=[a-z/!?])    # a link, a tag
    | (?<=[:@])(?=\S) | (?<=www)(?=\.)          # an address, an emoji, an icon, a colour
    | (?<=[<>-])(?=[=>-])                       # an arrow
    """,
    re.VERBOSE | re.IGNORECASE,
)


@contextmanager
def explaining() -> Iterator[None]:
    """Show a DataError or FitError as a message, in place of the rest of the block."""
    try:
        yield
    except (DataError, FitError) as error:
        st.warning(plain(error), icon=":material/info:")


def plain(text: object) -> str:
    """A user's text as Markdown that shows it as it is: no emphasis, link, formula, emoji or arrow."""
    escaped = re.sub(r"[!-/:-@\[-`{-~]", lambda match: f"\\{match[0]}", " ".join(str(text).split()))
    # Streamlit looks for links, emoji, icons and arrows after escapes are read. A word joiner hides them.
    return re.sub(r"(\\[:@](?=\S)|www(?=\\\.)|\\[<>-](?=\\[=>-])|\\~(?=\\=))", "\\1\u2060", escaped)


def plain_label(text: object) -> str:
    """The same for a widget's whole label, which Streamlit gives to a screen reader with its escapes unread.

    So spaces of no width break up the syntax instead. Only a ` or a $ that could pair with another needs a backslash.
    Streamlit itself keeps a label from starting a heading, a quotation or a list.
    """
    broken = _INSIDE_SYNTAX.sub(_NO_WIDTH_SPACE, " ".join(str(text).split()))
    broken = _EMPHASIS.sub(rf"{_NO_WIDTH_SPACE}\g<0>{_NO_WIDTH_SPACE}", broken)
    return re.sub(r"[`$]", lambda mark: f"\\{mark[0]}" if broken.count(mark[0]) > 1 else mark[0], broken)
