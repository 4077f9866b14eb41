"""The Playground, and the app's entry point: streamlit run app.py."""

import streamlit as st

from pages.lessons.playground import playground_stage
from pages.shell import page
from pages.shell.downloads import download_menu
from pages.shell.glossary import send_glossary
from pages.shell.live_view import live_view
from pages.shell.upload import upload_status, uploader
from pages.shell.welcome import welcome


def actions() -> None:
    uploader()
    with st.container(width="content"):
        download_menu()


def playground() -> None:
    welcome()
    upload_status()
    live_view("playground", playground_stage)
    send_glossary()


page.show("Playground", playground, actions)
