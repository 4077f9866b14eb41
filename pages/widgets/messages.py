"""Messages to the visitor."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from iaa_core.errors import DataError, FitError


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
