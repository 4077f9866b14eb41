"""The Playground from top to bottom."""

import streamlit as st

from pages.classroom.lecturer import start_button
from pages.playground.exports import download_menu
from pages.playground.stage import playground_stage
from pages.playground.welcome import welcome
from pages.shell import page
from pages.shell.live_view import live_view, send_glossary
from pages.shell.upload import upload_status, uploader


def show() -> None:
    page.show("Playground", _body, _actions)


def _actions() -> None:
    start_button()
    uploader()
    with st.container(width="content"):
        download_menu()


def _body() -> None:
    welcome()
    upload_status()
    live_view("playground", playground_stage)
    send_glossary()
