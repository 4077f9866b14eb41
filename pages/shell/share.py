"""The Share menu. Each tab is one way to take away what is on screen, and the first has a link and a file."""

from __future__ import annotations

import io
import re
import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from urllib.parse import urlsplit

import streamlit as st

from iaa_core.data.phrases import counted, listed, quoted
from pages.lessons.excerpt import excerpt, used_by_page
from pages.live.table_budget import TABLE_BUDGET
from pages.shell import component, downloads, session
from pages.shell.messages import explaining, plain
from pages.workspace.formats import links
from pages.workspace.formats.packing import LARGEST_FILE
from pages.workspace.scene import Scene

LINK = "Link and file"
LONGEST_QR = 2_300
"""Characters. A denser code cannot be read off a projector."""
_ONLY_HERE = "Phones cannot open this link: it leads to this computer only."


def menu(page: str, more: Mapping[str, Callable[[], None]]) -> None:
    """`more` draws the other tabs, by title. One of them may take the place of the first."""
    popover = st.popover("Share", icon=":material/ios_share:", key="iaa-share", on_change="rerun")
    if not popover.open:
        return
    tabs = {LINK: lambda: link_and_code(session.scene_on_show(), page, "scene"), **more}
    with popover, st.container(width=650, key="iaa-share-tabs"):
        for tab, show in zip(st.tabs(list(tabs), key="iaa-share-tab", on_change="rerun"), tabs.values(), strict=True):
            if tab.open:
                with tab, st.container(gap="xsmall"), explaining():
                    show()


def link_and_code(scene: Scene, page: str, noun: str) -> None:
    """The scene's link and file, beside its QR code."""
    beside_qr_code(lambda: _link_and_file(scene, page, noun))


def beside_qr_code(show: Callable[[], str]) -> None:
    """`show` draws a link, and returns it."""
    link = ""
    left, right = st.columns([4, 5])
    with left, st.container(gap="xsmall"), explaining():
        link = show()
    if link:
        with right:
            _show_qr(link)


def _link_and_file(scene: Scene, page: str, noun: str) -> str:
    """Returns the link. A large table is copied only when its file is asked for."""
    used = used_by_page(scene, page)
    shown = excerpt(scene, page) if all(map(links.may_fit_a_link, used.workspace.tables.values())) else None
    token = shown and links.link_token(shown, page)
    if shown and token:
        st.markdown(plain(f"The link and the file hold {_contents(shown)}. The server stores neither of them."))
    else:
        names = listed(item.name for item in used.workspace.items.values()) or "the page's data"
        st.info(plain(f"A link has no room for {names}, so this one has only the settings. Share the file instead."))
    linked = token or links.link_token(links.without_data(used), page)
    link = f"{address(page)}?scene={linked}" if linked else address(page)
    show_to_copy(link, "link")
    if shown or st.button(f"Prepare a file of this {noun}", width="stretch"):
        with explaining():
            with TABLE_BUDGET.turn(0 if shown else LARGEST_FILE):
                shown = shown or excerpt(scene, page)
                file, contents = links.scene_file(shown, page), _contents(shown)
            downloads.button(f"Save this {noun} as a file", lambda: file, f"{noun}.iaa", width="stretch")
            if not token:
                st.caption(plain(f"The file holds {contents}."))
    return link


def _contents(shown: Scene) -> str:
    made = shown.workspace
    tables = (f"{listed(table.cells.names, 6)} from {quoted(table.name)}" for table in made.tables.values())
    drawings = (f"the {counted(len(points), 'point')} of {quoted(name)}" for name, points in made.drawings.values())
    return ", and ".join(["this page's settings", *tables, *drawings])


def show_to_copy(text: str, noun: str) -> None:
    st.code(text, language=None)
    component.mount("copier", f"iaa-copier-{noun}", {"text": text, "noun": noun})


def address(page: str) -> str:
    """The public address of a page, which need not be the one on show."""
    url = urlsplit(without_frame(st.context.url or "http://localhost:8501"))
    path = url.path.rstrip("/").removesuffix(f"/{session.visitor().page.lower()}")
    return f"{url.scheme}://{url.netloc}{path}/{'' if page == 'Playground' else page.lower()}"


def without_frame(address: str) -> str:
    """Community Cloud runs an app in a frame whose path starts with /~/+."""
    return address.replace("/~/+", "", 1)


def for_phones(link: str) -> tuple[str, str]:
    """A link to this computer opens on no other. Gives the link that does, or else this one and what to do."""
    url = urlsplit(link)
    if not is_only_here(link):
        return link, ""
    listens_on = st.get_option("server.address")
    host = listens_on if listens_on not in (None, "", "0.0.0.0", "::") else network_address()
    if not _is_this_computer(host):
        return url._replace(netloc=f"{host}:{url.port}" if url.port else str(host)).geturl(), ""
    advice = "Start the app without the option `server.address`" if _is_this_computer(listens_on) else "Join a network"
    return link, f"{_ONLY_HERE} {advice}. Then open the Network URL that the app prints, and share from there."


def _for_phones(link: str) -> str:
    other, warning = for_phones(link)
    if other != link:
        start = "{0.scheme}://{0.netloc}".format(urlsplit(other))
        warning = f"{_ONLY_HERE} On the same network, use `{start}` in place of its start."
        warning += " The QR code has that address." * (len(other) <= LONGEST_QR)
    if warning:
        st.warning(warning)
    return other


def network_address() -> str:
    """This computer's address on its network: the one from which it would reach another. Nothing is sent."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 1))  # an address that is reserved for examples
        return str(probe.getsockname()[0])
    return "127.0.0.1"


def is_only_here(link: str) -> bool:
    return _is_this_computer(urlsplit(link).hostname)


def _is_this_computer(host: str | None) -> bool:
    return bool(re.fullmatch(r"(.*\.)?localhost|127(\.\d+){3}|::1|0\.0\.0\.0", host or ""))


def _show_qr(link: str) -> None:
    import segno  # only needed here

    with st.container(key="iaa-qr", gap="xsmall"):
        link = _for_phones(link)
        if len(link) > LONGEST_QR:
            st.caption("The link is too long for a QR code.")
            return
        picture = io.BytesIO()
        segno.make(link, error="l").save(picture, kind="png", scale=8, border=3)
        st.image(picture.getvalue(), width="stretch", output_format="PNG")
