"""Where a session's scene comes from: what the browser has kept, and a link or a scene file opened beside that."""

from __future__ import annotations

import zlib
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypedDict

import streamlit as st

from iaa_core.controls import Values
from iaa_core.data.phrases import listed
from iaa_core.errors import DataError
from iaa_core.stored import damage_refused
from pages.shell import component, session
from pages.shell.messages import plain
from pages.shell.visitor import Notice
from pages.workspace.formats import links, version_1
from pages.workspace.formats.document import Opened
from pages.workspace.formats.opening import SHARED, beside
from pages.workspace.formats.packing import parsed
from pages.workspace.formats.settings import LARGE_TEXT, PERSONAL, storable
from pages.workspace.scene import Scene
from pages.workspace.workspace import Workspace


def resume(page: str) -> None:
    """A page first runs without the browser's work, since most visitors have none. The greeter then has it sent."""
    visitor = session.visitor()
    if page != visitor.page:
        visitor.previous_page, visitor.page = visitor.page, page
        visitor.code_on_show = visitor.question = None
        visitor.lab_problem, visitor.lectures.entered, visitor.practice.address_changed = "", "", False
    token = st.query_params.get("scene")
    link = "" if token is None else f"{zlib.crc32(token.encode()):08x}"
    if token is not None and (visitor.link_is_due or link != visitor.link):
        _open_link(token, link, page, reloaded=visitor.link_is_due and visitor.reloaded)
    visitor.link_is_due = False
    greet(link)


def greet(link: str = "") -> None:
    """Tell the browser of this session. `link` is the fingerprint of the link in the address."""
    visitor = session.visitor()
    data = {"secret": visitor.secret, "session": visitor.session, "restored": visitor.restored, "link": link}
    component.mount("greeter", "iaa-unseen-greeter", data | {"unreachable": component.UNREACHABLE})


class Kept(TypedDict):
    """What a browser tab has kept beside the workspace: see tab-settings.js."""

    settings: str
    link: str
    reloaded: bool
    version1: str


def restore(kept: Kept) -> None:
    """The whole workspace has arrived."""
    visitor, settings = session.visitor(), {}
    with suppress(DataError), damage_refused():
        settings = storable(parsed(kept["settings"].encode()))
    scene = Scene(settings, visitor.stored)
    if kept["version1"]:
        old = version_1.left_in_tab(kept["version1"])
        scene = beside(scene, Opened(old, visitor.page)).scene.with_settings(_screen(old))
    visitor.scene, visitor.stored, visitor.restored, visitor.outdated = scene, Workspace(), True, True
    visitor.link, visitor.link_is_due, visitor.reloaded = kept["link"], True, kept["reloaded"]
    visitor.unchecked, visitor.notice = {}, None
    if unreadable := len(visitor.storage.unreadable):
        text = f"This app cannot read {unreadable} of the items in this browser. They have not been removed."
        visitor.notice = Notice(visitor.page, text)


def _screen(scene: Scene) -> dict[str, bool]:
    return {LARGE_TEXT: True} if scene.settings.get(LARGE_TEXT) is True else {}


def _open_link(token: str, link: str, page: str, *, reloaded: bool) -> None:
    """After a reload or Back, the scene in hand is this link as the visitor left it, and it stays."""
    visitor = session.visitor()
    visitor.link, earlier = link, visitor.link
    try:
        opened = Opened(links.open_token(token).scene, page)
    except DataError as error:
        visitor.notice = Notice(page, f"{error} Nothing has been changed.")
        return
    if link != earlier:
        open_beside(opened, is_link=True)
        visitor.unchecked = {key: visitor.scene.settings.get(key) for key in opened.scene.settings}
        if links.LEFT_OUT in opened.scene.settings:  # the notice says why its tables' settings cannot be followed
            visitor.unchecked = {}
    elif reloaded and beside(visitor.scene, opened).covered:
        offer = "Show the author's version", partial(open_beside, opened, is_link=True)
        visitor.notice = Notice(page, "This is the shared scene with your own changes.", offer)


def open_beside(opened: Opened, *, is_link: bool) -> None:
    """Show a link's or a file's scene. Offer the way back if it covers a drawing, or if Back cannot undo it."""
    visitor = session.visitor()
    mine = visitor.scene
    visitor.scene, covered = beside(mine, opened, SHARED if is_link else "")
    visitor.notice = None
    if missing := what_is_missing(opened.scene.settings):
        upload = "" if opened.scene.settings.get(links.DRAWINGS_LEFT_OUT) else ", or upload that table yourself"
        text = f"This link had no room for {missing}, so the page does not show what its author saw."
        text += f" Ask its author for the scene file{upload}."
        visitor.notice = Notice(opened.page, text)
    elif covered or (mine.workspace.items and not is_link):
        yours = f"Your own “{covered[0]}” is" if len(covered) == 1 else "Your own work is"
        text = f"This is the shared scene, as its author made it. {yours} still under My work."
        visitor.notice = Notice(opened.page, text, ("Show my version", partial(_go_back, mine.settings)))


def what_is_missing(settings: Values) -> str:
    """Names the data for which a link had no room, if there is any."""
    tables, drawings = (settings.get(key) for key in (links.LEFT_OUT, links.DRAWINGS_LEFT_OUT))
    if isinstance(drawings, list) and drawings:
        return f"the points of {listed(drawings)}"
    return listed(tables) if isinstance(tables, list) and tables else ""


def _go_back(settings: Values) -> None:
    scene = session.scene()
    personal = {key: scene.settings[key] for key in PERSONAL if key in scene.settings}
    session.set_scene(replace(scene, settings={**settings, **personal}))
    _close_notice()


def _close_notice() -> None:
    session.visitor().notice = None


def show_notice() -> None:
    visitor = session.visitor()
    if (notice := visitor.notice) is None or notice.page != visitor.page:
        _close_notice()
        return
    with st.container(key="iaa-notice", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if notice.offer is None:
            st.warning(plain(notice.text), icon=":material/warning:")
        else:
            st.info(plain(notice.text), icon=":material/link:")
            st.button(notice.offer[0], on_click=notice.offer[1])
        st.button("Dismiss", on_click=_close_notice, type="tertiary", key="iaa-notice-dismiss")
