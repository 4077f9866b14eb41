"""The app under Streamlit's AppTest, with a stand-in for the browser's requests to our routes."""

import json
from contextvars import copy_context

from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from pages.shell import downloads, live_view
from pages.shell.routes import Header
from pages.shell.session import Seat
from pages.shell.visitor import Visitor
from pages.workspace.scene import Scene
from tests.pages.live.browser import UNHURRIED


def app_at(title="Playground", scene=None, pace=UNHURRIED):
    app = AppTest.from_string("from pages.shell.navigation import main\nmain()", default_timeout=120)
    app.session_state["iaa-seat"] = Seat(Visitor(scene or Scene(), pace))
    return go_to(app, title)


def go_to(app, title):
    """AppTest itself can switch only to a page that is a file."""
    app._page_hash = calc_hash(title.lower())
    return app


def with_share_open(app, tab="Link and file"):
    """For the next run only."""
    app.session_state["iaa-share"], app.session_state["iaa-share-tab"] = True, tab
    return app


def visitor_of(app):
    return app.session_state["iaa-seat"].visitor


def mounted(app, export):
    """The data of each component that calls this function of main.js."""
    components = (element.proto for element in app.get("bidi_component"))
    return [json.loads(each.json) for each in components if each.component_name == f"iaa-{export}"]


def post(app, endpoint, payload, about=""):
    content, visitor = json.dumps(payload).encode(), visitor_of(app)
    header = Header(visitor.secret, len(content), about)
    response = copy_context().run(endpoint.response, visitor, header, content)
    return json.loads(response.body) if response.media_type == "application/json" else response.body


def replies(app, **request):
    """What each live view on the page is sent. The page runs again if that has outdated it."""
    views = mounted(app, "live")
    found = [view.get("reply") or post(app, live_view.ENDPOINT, request, view["options"]["key"]) for view in views]
    if any(reply.get("page", {}).get("outdated") for reply in found):
        app.run()
    return found


def saved_files(app):
    """By name, the files that the page has told the browser to fetch."""
    (message,) = mounted(app, "browserStorage")
    return {file["name"]: post(app, downloads.ENDPOINT, {}, file["id"]) for file in message["downloads"]}
