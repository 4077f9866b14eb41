"""Every link in docs/topics.md opens, on a cold session, just what it names."""

import re

import pytest

from pages.shell import session
from pages.workspace.formats.links import link_token, open_token
from pages.workspace.scene import Scene
from tests.conftest import ROOT
from tests.pages.apps import app_at, replies
from tests.pages.live.browser import UNHURRIED

DOC = (ROOT / "docs" / "topics.md").read_text("utf-8")
LINKS = re.findall(r"^\[(\d+)\]: http://localhost:8501/(\w*)\?scene=(\S+)", DOC, re.M)


def opened(token, page):
    app = app_at(page, Scene(), UNHURRIED)
    app.query_params["scene"] = token
    replies(app.run())
    return app


@pytest.mark.parametrize(("path", "token"), [link[1:] for link in LINKS], ids=[link[0] for link in LINKS])
def test_the_link_opens_its_topic(path, token, monkeypatch):
    scene, page = open_token(token)
    assert path == page.lower().replace("playground", "")
    in_force = {}
    monkeypatch.setattr(session, "confirm", in_force.__setitem__)
    app = opened(token, page)
    assert not app.exception
    assert not app.warning
    assert {key: in_force.get(key, "unused") for key in scene.settings} == scene.settings


def test_a_lesson_says_which_of_a_links_settings_it_cannot_take():
    app = opened(link_token(Scene({"svm.tab": "C", "svm.price.C": -4}), "SVM"), "SVM")
    assert [toast.value.replace("\\", "") for toast in app.toast] == [
        "The link's “svm.price.C” cannot be -4 here, so it is reset."
    ]
