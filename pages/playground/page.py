"""The Playground from top to bottom."""

from pages.classroom.lecturer import start_button
from pages.playground import exports
from pages.playground.stage import playground_stage
from pages.playground.welcome import welcome
from pages.shell import menu, page, upload
from pages.shell.live_view import live_view, send_glossary


def show() -> None:
    page.show("Playground", _body, menu.Own(start_button, upload.open_table, {"Points and code": exports.offer}))


def _body() -> None:
    welcome()
    upload.upload_status()
    live_view("playground", playground_stage)
    send_glossary()
