"""Five visitors upload five different 18 MB files while a class works. The peak is Linux's own record."""

from __future__ import annotations

import asyncio
import json
import re
import urllib.request
from collections.abc import Iterator
from http.cookiejar import CookieJar
from pathlib import Path
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.apps import running
from benchmarks.crowd import VISITORS, visit
from benchmarks.reading import numbers_csv
from benchmarks.report import Row
from pages.shell.departures import SHORT_WAIT

UPLOADS = 5


class Uploader:
    """Speaks Streamlit's protocol, and answers for the browser's storage as web/keeper.js would."""

    def __init__(self, socket: ClientConnection, address: str) -> None:
        self.socket, self.address, self.session = socket, address, ""
        self.elements: dict[str, tuple[Any, str]] = {}  # by kind or component: the last one seen, and its fragment

    def data(self, component: str) -> Any:
        return json.loads(self.elements[component][0].json)

    async def run(self, name: str = "", **value: Any) -> None:
        """Set this widget, if any, and wait for the end of the run."""
        message = BackMsg()
        message.rerun_script.SetInParent()
        if name:
            element, message.rerun_script.fragment_id = self.elements[name]
            message.rerun_script.widget_states.widgets.add(id=element.id, **value)
        await self.socket.send(message.SerializeToString())
        while not (reply := ForwardMsg.FromString(await self.socket.recv(decode=False))).HasField("script_finished"):
            self.session = reply.new_session.initialize.session_id or self.session
            element = reply.delta.new_element
            if kind := element.WhichOneof("type"):
                name = element.bidi_component.component_name or kind
                self.elements[name] = getattr(element, kind), reply.delta.fragment_id

    async def upload(self, content: bytes) -> None:
        await self.run()
        await asyncio.to_thread(self._put, content)
        file = {"name": "table.csv", "size": len(content), "file_id": "table"}
        await self.run("file_uploader", file_uploader_state_value={"uploaded_file_info": [file]})
        (change,) = self.data("iaa-keeper")["changes"]  # there is none if the server had no room
        parts = change["record"]["parts"]
        for kept in range(len(parts) + 1):
            report = {"id": kept, "ack": change["seq"], "lacking": parts[kept:]}
            await self.run("iaa-keeper", json_value=json.dumps({"report": report}))

    def _put(self, content: bytes) -> None:
        cookies = CookieJar()
        direct = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(cookies)
        )
        direct.open(f"{self.address}/_stcore/health").close()
        headers = {"X-Xsrftoken": str(next(iter(cookies)).value), "Content-Type": "multipart/form-data; boundary=end"}
        body = b'--end\r\nContent-Disposition: form-data; name="f"; filename="table.csv"\r\n\r\n%b\r\n--end--\r\n'
        url = f"{self.address}/_stcore/upload_file/{self.session}/table"
        direct.open(urllib.request.Request(url, body % content, headers, method="PUT")).close()


async def _upload(address: str, content: bytes, all_done: asyncio.Barrier) -> None:
    url = address.replace("http", "ws") + "/_stcore/stream"
    async with connect(url, max_size=None, ping_interval=None, open_timeout=120, proxy=None) as socket:
        await Uploader(socket, address).upload(content)
        await all_done.wait()


def _megabytes(pid: int, field: str) -> float:
    return int(re.findall(rf"{field}:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6


async def _measure(address: str, pid: int, files: list[bytes]) -> list[Row]:
    """Uploaders leave once their browsers have their files. Any visitor's error ends the run."""
    rows = []
    await visit(address, 0, False, 1)  # imports and other first-time work
    async with asyncio.timeout(600), asyncio.TaskGroup() as tasks:
        visits = [tasks.create_task(visit(address, number, False, 3_600)) for number in range(VISITORS)]
        await asyncio.sleep(10)
        for how, groups in (("together", [files]), ("in turn", [[file] for file in files])):
            await asyncio.to_thread(Path(f"/proc/{pid}/clear_refs").write_text, "5")  # the peak starts afresh
            before = _megabytes(pid, "VmRSS")
            for group in groups:
                all_done = asyncio.Barrier(len(group))
                await asyncio.gather(*(_upload(address, file, all_done) for file in group))
            await asyncio.sleep(SHORT_WAIT + 8)
            peak, after = _megabytes(pid, "VmHWM"), _megabytes(pid, "VmRSS")
            name = f"Server memory, {UPLOADS} uploads of 18 MB {how}, beside {VISITORS} visitors"
            rows.append(Row(name, f"peak {peak:.0f} MB; {before:.0f} MB before, {after:.0f} MB after they have left"))
        for task in visits:
            task.cancel()
    return rows


def measure() -> Iterator[Row]:
    files = [numbers_csv(seed) for seed in range(UPLOADS)]
    with running(usual=False, one_core=True) as (address, server):
        yield from asyncio.run(_measure(address, server.pid, files))
