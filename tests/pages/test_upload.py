import asyncio
import importlib
import tempfile
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import Request


def test_the_web_server_keeps_a_large_upload_off_the_disk(monkeypatch):
    importlib.import_module("pages.shell.upload")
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
        assert thread.submit(asyncio.run, upload()).result() == content
