"""Telling the visitor why something cannot be done."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from iaa_core.errors import DataError, FitError
from pages.widgets.inputs import plain


@contextmanager
def explaining() -> Iterator[None]:
    """Show a DataError or FitError as a message, in place of the rest of the block."""
    try:
        yield
    except (DataError, FitError) as error:
        st.warning(plain(error), icon=":material/info:")
