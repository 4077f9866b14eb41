"""The Playground, and the app's entry point: streamlit run app.py."""

import streamlit as st

from iaa_core.playground import playground_stage
from pages.widgets import page
from pages.widgets.live import live_view


def playground() -> None:
    live_view("playground", playground_stage, editable=True)


page.show("Playground", playground)
