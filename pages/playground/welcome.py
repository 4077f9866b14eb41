"""What the Playground says to a newcomer. It stays until it is closed, so the board never moves during a drawing."""

from __future__ import annotations

import streamlit as st

from pages.shell import inputs
from pages.shell.navigation import page_of

WELCOMED = "welcomed"  # one of workspace.formats.settings.PERSONAL
_WORDS = (
    "Each point on the board is one example, and its colour is its class. The background colour is the class that "
    "the model predicts there. **Try adding points, or move a slider.**"
)


def welcome() -> None:
    if inputs.recall(WELCOMED) is True:
        return
    with st.container(key="iaa-welcome", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(_WORDS)
        st.page_link(page_of("Lectures"), label="Follow a lecture →")  # an icon would load a font of 375 kB
        st.button("Hide this", on_click=inputs.remember, args=[WELCOMED, True], type="tertiary")
