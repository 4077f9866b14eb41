"""The Playground, and the app's entry point: streamlit run app.py."""

import streamlit as st

from iaa_core.playground import playground_stage
from pages.widgets import page
from pages.widgets.downloads import download_menu
from pages.widgets.live import live_view
from pages.widgets.upload import upload_status, uploader


def actions() -> None:
    uploader()
    with st.container(width="content"):
        download_menu()


def playground() -> None:
    upload_status()
    live_view("playground", playground_stage, editable=True)


page.show("Playground", playground, actions)
