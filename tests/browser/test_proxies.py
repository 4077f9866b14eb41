"""The routes behind a real proxy: the one in docs/hosting.md, and one with Community Cloud's rules."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, board_position, open_share, serving, settle
from tests.conftest import unavailable

pytestmark = pytest.mark.nothing_ahead

DOCUMENTED = re.search(r"```haproxy\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.DOTALL)[1]
COMMUNITY_CLOUD = """
defaults
    mode http
    timeout connect 5s
    timeout client 60s
    timeout server 60s

frontend cloud
    bind :8080
    acl in_frame path_beg /~/+/
    http-request return content-type text/html lf-string "FRAME" if { path_reg ^/[a-z]*$ }
    http-request redirect location /login code 303 unless in_frame
    http-request deny if METH_POST !{ req.hdr_val(content-length) gt 0 }
    http-request deny if { req.hdr(upgrade) -m found } !{ path_end /_stcore/stream }
    http-request del-header Authorization
    http-request del-header If-Match
    http-request del-header Cookie
    http-request replace-path /~/[+](.*) \\1
    default_backend app

backend app
    server one 127.0.0.1:8501
""".replace("FRAME", "<body style='margin:0'><iframe src='/~/+%[pathq]' style='border:0' width=1366 height=760>")
TABLE = {"name": "pets.csv", "mimeType": "", "buffer": b"u,v,pet\n" + b"1,2,cat\n2,1,cat\n5,6,dog\n6,4,dog\n"}


@contextmanager
def proxy(configuration, folder, *apps):
    """HAProxy on a free loopback port, with these apps in the place of those on ports 8501, 8502 and so on."""
    if not (program := shutil.which("haproxy", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")):
        unavailable("HAProxy is not installed")
    with socket.create_server(("127.0.0.1", 0)) as door:
        configuration = configuration.replace("bind :8080", f"bind fd@{door.fileno()}")
        configuration = re.sub(r"127.0.0.1:850(\d)\b", lambda at: apps[int(at[1]) - 1][len("http://") :], configuration)
        (folder / "haproxy.cfg").write_text(configuration)
        running = subprocess.Popen([program, "-n", "200", "-f", folder / "haproxy.cfg"], pass_fds=[door.fileno()])
        try:
            yield f"http://127.0.0.1:{door.getsockname()[1]}"
        finally:
            running.kill()
            running.wait()


def use_every_route(page, app):
    """`app` is the page itself, or the frame in it."""
    page.mouse.click(*board_position(app, 0.5, 0.9))
    expect(app.get_by_test_id("board")).to_have_attribute("data-points", "201")
    open_share(app, "Points and code")
    with page.expect_download() as download:
        app.get_by_role("button", name="Points (CSV)").click()
    assert len(download.value.path().read_text().splitlines()) == 202
    page.keyboard.press("Escape")
    app.locator("input[type=file]").set_input_files(TABLE)
    expect(app.get_by_test_id("board")).to_have_attribute("data-points", "4")
    settle(app)
    with app.expect_navigation():
        app.evaluate("location.reload()")
    expect(app.get_by_test_id("board")).to_have_attribute("data-points", "4")
    app.get_by_role("link", name="Lectures", exact=True).click()
    expect(app.get_by_test_id("slide")).to_have_attribute("data-slide", "1")
    settle(app)
    page.keyboard.press("End")
    expect(app.get_by_test_id("slide")).not_to_have_attribute("data-slide", "1")
    settle(app)


def test_two_visitors_on_two_replicas_use_every_route(visit, app, tmp_path):
    with serving(tmp_path / "log") as (second, _), proxy(DOCUMENTED, tmp_path, app, second) as hall:
        pages = visit(hall), visit(hall)
        cookies = [cookie for page in pages for cookie in page.context.cookies() if cookie["name"] == "REPLICA"]
        assert sorted(cookie["value"] for cookie in cookies) == ["one", "two"]
        for page in pages:
            use_every_route(page, page)


def test_every_route_works_in_the_frame_of_community_cloud(visit, app, tmp_path):
    with proxy(COMMUNITY_CLOUD, tmp_path, app) as cloud:
        page = visit(f"{cloud}/~/+/trees")
        assert page.request.post(f"{cloud}/api/frame", data="x", max_redirects=0).status == 303
        page.goto(cloud)
        page.frame_locator("iframe").get_by_test_id("board").wait_for()
        settle(page.frames[1])
        use_every_route(page, page.frames[1])


def test_two_pages_that_are_opened_together_on_a_cold_server_both_work(visitors, tmp_path):
    with serving(tmp_path / "log") as (address, _):
        pages = [visitors.new_tab(address) for _ in range(2)]
        for page, path in zip(pages, ("/", "/lectures"), strict=True):
            page.goto(address + path, wait_until="commit")
        for page, hook in zip(pages, ("board", "slide"), strict=True):
            expect(page.get_by_test_id(hook).first).to_be_visible()
        visitors.leave()
    assert "Traceback" not in (tmp_path / "log").read_text()
