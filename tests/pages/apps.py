"""The app under Streamlit's AppTest, which can switch only to a page that is a file."""

from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash


def app_at(title="Playground"):
    app = AppTest.from_string("from pages.shell.navigation import main\nmain()", default_timeout=120)
    return go_to(app, title)


def go_to(app, title):
    app._page_hash = calc_hash(title.lower())
    return app
