"""The private parts of Streamlit that the app relies on. A failure here means that a new version has moved one."""

import asyncio
import importlib
import io
import tempfile
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Thread
from unittest.mock import Mock

import pytest
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import StopException
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState
from streamlit.runtime.state import SafeSessionState, SessionState
from streamlit.runtime.state.common import WidgetMetadata
from streamlit.runtime.uploaded_file_manager import UploadedFileRec
from streamlit.testing.v1 import AppTest

MEND = "Streamlit has changed a private part. Mend pages/shell/streamlit_internals.py"


def outcome(app):
    app.run()
    assert not app.exception, f"{MEND}: {app.exception[0].message}"
    return app.text[0].value


def test_the_private_modules_are_where_they_were():
    try:
        importlib.import_module("pages.shell.streamlit_internals")
    except ImportError as error:
        pytest.fail(f"{MEND}: {error}")


def test_a_fragment_can_tell_whether_a_widget_outside_it_has_changed():
    def page():
        import streamlit as st
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        from pages.shell.streamlit_internals import changed_outside, fragment

        @fragment
        def part():
            st.checkbox("Inside")
            st.text(changed_outside(list(get_script_run_ctx().fragment_storage._fragments)))

        st.checkbox("Outside")
        part()

    app = AppTest.from_function(page, default_timeout=60)
    outcome(app)  # a widget counts as changed in the run that makes it
    assert outcome(app) == "False", MEND
    app.checkbox[0].check()
    assert outcome(app) == "True", MEND
    app.checkbox[1].check()
    assert outcome(app) == "False", MEND


def test_the_server_drops_its_copy_of_an_upload():
    def page():
        import streamlit as st
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        from pages.shell.streamlit_internals import forget_upload

        def copies():
            run = get_script_run_ctx()
            return len(run.uploaded_file_mgr.get_files(run.session_id, [file.file_id]))

        if file := st.file_uploader("File"):
            before = copies()
            forget_upload(file)
            st.text(f"{before} then {copies()}")

    app = AppTest.from_function(page, default_timeout=60).run()
    app.file_uploader[0].upload("table.csv", b"1,a\n")
    assert outcome(app) == "1 then 0", MEND


def test_the_web_server_keeps_a_large_upload_off_the_disk(monkeypatch):
    importlib.import_module("pages.shell.streamlit_internals")
    monkeypatch.delattr(tempfile, "TemporaryFile")
    content = b"1,a\n" * 2**20
    body = b'--x\r\nContent-Disposition: form-data; name="f"; filename="f.csv"\r\n\r\n' + content + b"\r\n--x--\r\n"

    async def receive():
        return {"type": "http.request", "body": body}

    async def upload():
        request = Request({"type": "http", "headers": [(b"content-type", b"multipart/form-data; boundary=x")]}, receive)
        async with request.form() as form:
            return await form["f"].read()

    with ThreadPoolExecutor(1) as thread:  # the browser tests leave an event loop running in this one
        assert thread.submit(asyncio.run, upload()).result() == content, MEND


def test_the_network_address_is_the_one_that_streamlit_has_found(monkeypatch):
    monkeypatch.setattr("streamlit.net_util._internal_ip", "10.0.0.7")
    assert importlib.import_module("pages.shell.streamlit_internals").network_address() == "10.0.0.7", MEND


def test_an_upload_without_room_is_never_held(monkeypatch):
    internals, asked = importlib.import_module("pages.shell.streamlit_internals"), []
    monkeypatch.setattr(MultiPartParser, "parse", MultiPartParser.parse)
    internals.limit_uploads(lambda count, held: asked.append(count))
    body = b'--x\r\nContent-Disposition: form-data; name="f"; filename="f.csv"\r\n\r\n1,a\r\n--x--\r\n'
    headers = [(b"content-type", b"multipart/form-data; boundary=x"), (b"content-length", b"%d" % len(body))]

    async def receive():
        return {"type": "http.request", "body": body}

    async def upload():
        async with Request({"type": "http", "headers": headers}, receive).form() as form:
            return io.BytesIO(await form["f"].read())

    with ThreadPoolExecutor(1) as thread:
        assert internals.was_turned_away(thread.submit(asyncio.run, upload()).result()), MEND
    assert asked == [len(body)], MEND


def test_the_server_counts_its_uploads_repeats_an_action_and_ends_a_session(monkeypatch):
    internals = importlib.import_module("pages.shell.streamlit_internals")
    monkeypatch.setattr(Runtime, "_instance", None)
    uploads = MemoryUploadedFileManager("/upload")

    async def serve():
        server = Runtime(RuntimeConfig("app.py", MemoryMediaFileStorage("/media"), uploads))
        await server.start()
        session, calls = server.connect_session(Mock(), {}), asyncio.Queue()
        uploads.add_file(session, UploadedFileRec("id", "f.csv", "text/csv", b"1,a"))
        assert (internals.is_connected(session), internals._uploaded_bytes()) == (True, 3), MEND
        state = server._session_mgr.get_session_info(session).session.session_state
        state["visitor"] = 1
        server.disconnect_session(session)
        assert not internals.is_connected(session), MEND
        internals.repeat(lambda: calls.put_nowait(internals.end_session(session)), 0.01)
        async with asyncio.timeout(30):
            await calls.get(), await calls.get()
        assert (internals._uploaded_bytes(), len(state)) == (0, 0), MEND
        server.stop()
        await server.stopped

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, serve()).result()


def session_with_a_menu(on_change):
    importlib.import_module("pages.shell.streamlit_internals")
    ThreadState.initialize()
    state = SessionState()
    state._set_widget_metadata(WidgetMetadata("menu", str, str, "string_value", callback=on_change))
    return state


def picking(option):
    request = WidgetStates()
    request.widgets.add(id="menu", string_value=option)
    return request


def test_a_run_that_is_told_to_stop_first_finishes_its_callback():
    overtaken = Event()

    def stop_if_overtaken():
        if overtaken.is_set():
            raise StopException

    def changed():
        overtaken.set()
        run["kept"] = "the edit"

    state = session_with_a_menu(changed)
    run = SafeSessionState(state, stop_if_overtaken)
    run.on_script_will_rerun(picking("b"))
    assert state["kept"] == "the edit"
    with pytest.raises(StopException):
        run["kept"]


def test_the_next_run_waits_for_that_callback():
    order = []

    def next_run():
        ThreadState.initialize()
        SafeSessionState(state, lambda: None).on_script_will_rerun(picking("b"))
        order.append("next run")

    def changed():
        second.start()
        second.join(0.2)
        order.append("callback")

    state, second = session_with_a_menu(changed), Thread(target=next_run)
    SafeSessionState(state, lambda: None).on_script_will_rerun(picking("b"))
    second.join()
    assert order == ["callback", "next run"]
