"""The Share menu: a link, its QR code, and scene files."""

from __future__ import annotations

import io
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

import streamlit as st

from iaa_core.data.phrases import counted, listed, quoted
from pages.lessons.excerpt import excerpt, used_by_page
from pages.live.table_budget import TABLE_BUDGET
from pages.shell import component, downloads, session, upload
from pages.shell.messages import explaining, plain
from pages.shell.navigation import page_of
from pages.shell.visitor import File
from pages.workspace.formats import links
from pages.workspace.formats.packing import LARGEST_FILE
from pages.workspace.scene import Scene

LONGEST_QR = 2_300
"""Characters. A denser code cannot be read off a projector."""
_ONLY_HERE = "Phones cannot open this link: it leads to this computer only."


def menu(page: str) -> None:
    popover = st.popover("Share", icon=":material/ios_share:", key="iaa-share", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=650, horizontal=True):
        if page == "Lectures":
            _slide_link()
        else:
            link_and_code(session.scene_on_show(), page, "scene", lambda: file_opener("iaa-open-scene"))


def link_and_code(scene: Scene, page: str, noun: str, more: Callable[[], None] = lambda: None) -> None:
    """The scene's link and file, beside its QR code. `more` draws under them."""
    link = ""
    with st.container(width=280, gap="xsmall"):
        with explaining():
            link = _link_and_file(scene, page, noun)
        more()
    if link:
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
    link = f"{_address(page)}?scene={linked}" if linked else _address(page)
    _show_link(link)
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


def _slide_link() -> None:
    """Nothing is stored on the server, so only a lecture that comes with the app has an address for everyone."""
    state = session.visitor().lectures
    if state.key in session.scene().workspace.lectures:
        st.markdown(
            "This lecture is only in your browser. To share it, choose **Edit** and then **Save as a file**. "
            "Others open that file with **Upload** on this page."
        )
        return
    link = f"{_address('Lectures')}?{urlencode({'lecture': state.key, 'slide': state.place.slide + 1})}"
    with st.container(width=280, gap="xsmall"):
        st.markdown("This link opens the slide that is on show.")
        _show_link(link)
    _show_qr(link)


def _show_link(link: str) -> None:
    st.code(link, language=None)
    component.mount("copier", "iaa-copier", {"link": link})


def _address(page: str) -> str:
    """The page's public address."""
    url = urlsplit(without_frame(st.context.url or "http://localhost:8501"))
    path = url.path.rstrip("/").removesuffix(f"/{page.lower()}")
    return f"{url.scheme}://{url.netloc}{path}/{'' if page == 'Playground' else page.lower()}"


def without_frame(address: str) -> str:
    """Community Cloud runs an app in a frame whose path starts with /~/+."""
    return address.replace("/~/+", "", 1)


def for_phones(link: str) -> tuple[str, str]:
    """A link to this computer opens on no other. Gives the link that does, or else this one and what to do."""
    url = urlsplit(link)
    if not _is_this_computer(url.hostname):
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
        address = "{0.scheme}://{0.netloc}".format(urlsplit(other))
        warning = f"{_ONLY_HERE} On the same network, use `{address}` in place of its start."
        warning += " The QR code has that address."
    if warning:
        st.warning(warning)
    return other


def network_address() -> str:
    """This computer's address on its network: the one from which it would reach another. Nothing is sent."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 1))  # an address that is reserved for examples
        return str(probe.getsockname()[0])
    return "127.0.0.1"


def _is_this_computer(host: str | None) -> bool:
    return bool(re.fullmatch(r"(.*\.)?localhost|127(\.\d+){3}|::1|0\.0\.0\.0", host or ""))


def _show_qr(link: str) -> None:
    import segno  # only needed here

    with st.container(width=350, key="iaa-qr", gap="xsmall"):
        link = _for_phones(link)
        if len(link) > LONGEST_QR:
            st.caption("The link is too long for a QR code.")
            return
        picture = io.BytesIO()
        segno.make(link, error="l").save(picture, kind="png", scale=8, border=3)
        st.image(picture.getvalue(), width="stretch", output_format="PNG")


def file_opener(key: str, on_open: Callable[[], None] = lambda: None) -> None:
    def opened(file: File) -> None:
        if not upload.open_saved_work(file):
            upload.open_scene(file)  # it may be one that was written by hand; if not, this says so
        on_open()

    upload.file_button(key, "Open a scene file", opened, most=links.LARGEST_UPLOAD, title="Open a scene file")


def go_to_next_page() -> None:
    """Show the page of a file that has just been opened. A route cannot do that itself."""
    visitor = session.visitor()
    if visitor.next_page:
        (page, address), visitor.next_page = visitor.next_page, None
        st.switch_page(page_of(page), query_params=address)
