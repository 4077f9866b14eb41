"""“Add to my lecture”, in the menu of every page."""

from __future__ import annotations

import streamlit as st


def menu(page: str) -> None:
    st.popover("Add to my lecture", icon=":material/add_to_queue:", key="iaa-add-slide", on_change="rerun")
