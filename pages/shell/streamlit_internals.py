"""Every use of a private part of Streamlit. Each does something for which Streamlit has no public call.

tests/pages/test_streamlit_internals.py says which part has moved when a new version of Streamlit breaks one.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import net_util, runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile

from iaa_core.data.readers.limits import MOST_BYTES

P = ParamSpec("P")

# Streamlit's web server would otherwise pass any upload over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * MOST_BYTES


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
