"""Every use of a private part of Streamlit. Each does something for which Streamlit has no public call.

tests/pages/test_streamlit_internals.py says which part has moved when a new version of Streamlit breaks one.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from threading import RLock
from typing import Any, ParamSpec
from weakref import WeakValueDictionary

import streamlit as st
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartParser
from streamlit import net_util, runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SafeSessionState
from streamlit.typing import UploadedFile

from pages.workspace.memory import LIMITS

P = ParamSpec("P")

# Streamlit's web server would otherwise pass any upload over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * LIMITS.max_bytes


_run_callbacks = SafeSessionState.on_script_will_rerun
_callback_locks: WeakValueDictionary[int, RLock] = WeakValueDictionary()


def _run_callbacks_to_their_end(state: SafeSessionState, *args: Any, **kwargs: Any) -> None:
    """A new request stops the run before it at its next use of the session state, even inside a callback.

    The new run would no longer see that the widget had changed, so the change would be lost. Here the callbacks
    finish, and the new run waits for them.
    """
    with _callback_locks.setdefault(id(state._state), RLock()):
        stop_if_asked = state._yield_callback
        stop_if_asked()
        vars(state)["_yield_callback"] = lambda: None
        try:
            _run_callbacks(state, *args, **kwargs)
        finally:
            vars(state)["_yield_callback"] = stop_if_asked


SafeSessionState.on_script_will_rerun = _run_callbacks_to_their_end  # type: ignore[method-assign, assignment]

_parse_upload = MultiPartParser.parse
_TURNED_AWAY = b"\0turned away\0"


def limit_uploads(reserve: Callable[[int, int], object | None]) -> None:
    """Streamlit takes in every upload whole before a page can see it. With this, one without room is never held.

    `reserve` is given the upload's bytes and those of the uploads that Streamlit holds. If it returns None, the
    page gets a file for which `was_turned_away` is true. Otherwise its result is kept while the upload arrives.
    """

    async def parse(parser: MultiPartParser) -> FormData:
        count = int(parser.headers.get("content-length", LIMITS.max_bytes))
        reserved = reserve(count, _uploaded_bytes())
        if reserved is not None:
            return await _parse_upload(parser)
        vars(parser)["on_part_data"] = lambda *part: None
        form = await _parse_upload(parser)
        for file in form.values():
            if isinstance(file, UploadFile):
                await file.write(_TURNED_AWAY)
                await file.seek(0)
        return form

    MultiPartParser.parse = parse  # type: ignore[method-assign, assignment]


def was_turned_away(file: UploadedFile) -> bool:
    return file.getvalue() == _TURNED_AWAY


def _uploaded_bytes() -> int:
    manager = runtime.get_instance().uploaded_file_mgr if runtime.exists() else None
    return manager._total_bytes if isinstance(manager, MemoryUploadedFileManager) else 0


def forget_upload(file: UploadedFile) -> None:
    """Streamlit would keep its own copy of every file until the session ends."""
    if (run := get_script_run_ctx()) and isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager):
        run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)


def network_address() -> str | None:
    """This computer's address on its network, as in the Network URL that Streamlit prints."""
    return net_util.get_internal_ip()


def server() -> object:
    """The running server. A component is registered once with each, and tests start many in one process."""
    return runtime.get_instance()


def session_id() -> str:
    run = get_script_run_ctx()
    assert run is not None
    return run.session_id


def is_connected(session: str) -> bool:
    return runtime.get_instance().is_active_session(session)


def end_session(session: str) -> None:
    """Only an action of `repeat` may call this. Streamlit goes on referring to its last session, so it is emptied."""
    running = runtime.get_instance()
    if ended := running._session_mgr.get_session_info(session):
        running.close_session(session)
        ended.session.session_state.clear()
        ended.session.session_state._new_widget_state.widget_metadata.clear()
        ended.session._fragment_storage.clear()


def repeat(action: Callable[[], None], seconds: float) -> None:
    """Call `action` for as long as the server runs, on the thread that connects and disconnects sessions."""
    loop = runtime.get_instance()._get_async_objs().eventloop

    def again() -> None:
        loop.call_later(seconds, again)
        action()

    loop.call_soon_threadsafe(again)


def fragment(body: Callable[P, None]) -> Callable[P, None]:
    """Like st.fragment, but the whole page runs if the request also changed a widget outside the fragment.

    Streamlit sends the changes of one instant as one request, and runs only the first fragment among them. A live
    view reports many times a second, so sooner or later a click elsewhere on the page shares an instant with it.
    """

    @wraps(body)
    def checked(*args: P.args, **kwargs: P.kwargs) -> None:
        if (run := get_script_run_ctx()) and run.fragment_ids_this_run and changed_outside(run.fragment_ids_this_run):
            st.rerun()
        body(*args, **kwargs)

    return st.fragment(checked)


def changed_outside(fragments: list[str]) -> bool:
    """Whether this run's request changed a widget that is in none of these fragments."""
    run = get_script_run_ctx()
    assert run is not None
    state = run.session_state._state
    return any(
        widget.fragment_id not in fragments and name in state._new_widget_state.states and state._widget_changed(name)
        for name, widget in state._new_widget_state.widget_metadata.items()
    )
