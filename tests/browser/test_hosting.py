"""The app as a host runs it: installed from a wheel, cold, under a prefix, with no programs on the PATH."""

import os
import subprocess
import sys
import zipfile

import psutil
import pytest
from playwright.sync_api import expect

from pages.workspace.formats.document import PAGES
from pages.workspace.formats.links import link_token
from pages.workspace.scene import Scene
from tests.browser.driving import ROOT, board_position, serving, settle
from tests.browser.teaching import expect_count, press

pytestmark = pytest.mark.nothing_ahead


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """hosted() starts a cold server from the unpacked wheel, through the function behind `iaa-playground`."""
    folder = tmp_path_factory.mktemp("hosted")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(folder)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    assert "iaa-playground = iaa_core.command:main" in next(folder.glob("site/*/entry_points.txt")).read_text()
    env = os.environ | {"PYTHONPATH": str(folder / "site"), "PATH": str(folder / "nothing")}
    command = sys.executable, "-c", "from iaa_core.command import main; main()"
    return lambda: serving(folder / "log", command=command, prefix="class/iaa", cwd=folder, env=env)


@pytest.mark.parametrize("title", PAGES[1:])
def test_a_cold_deep_link_opens_its_page(visit, hosted, title):
    with hosted() as (address, _):
        page = visit(f"{address}/{title.lower()}")
        expect(page.locator(".st-key-iaa-here")).to_have_text(title)
        expect(page.get_by_test_id("stException")).to_have_count(0)
        assert len(page.locator(".st-key-iaa-page").inner_text()) > 100


def test_a_cold_share_link_works_inside_a_frame(visit, hosted):
    with hosted() as (address, _):
        link = f"{address}/?scene={link_token(Scene({'source': 'iris', 'tree.max_depth': 1}), 'Playground')}"
        page = visit(link)
        page.get_by_role("button", name="Share").click()
        expect(page.get_by_test_id("stCode")).to_contain_text(f"{address}/?scene=")
        place = board_position(page, 0.5, 0.5)
        page.goto(f"{address}/_stcore/health")
        page.set_content(f'<body style="margin:0"><iframe src="{link}" style="border:0" width=1366 height=760>')
        frame = page.frame_locator("iframe")
        expect(frame.get_by_test_id("diagram")).to_contain_text("2 leaves")
        page.mouse.click(*place)
        expect(frame.get_by_test_id("board")).to_have_attribute("data-points", "151")


def test_a_class_runs_under_the_prefix_on_the_event_loop_that_does_not_hold_replies_back(visit, phone, hosted):
    with hosted() as (address, server):
        projector = visit(f"{address}/lectures?lecture=1&slide=12")
        press(projector, "Start a class")
        link = projector.get_by_role("link", name="/class/iaa/join").get_attribute("href")
        student = phone(link)
        student.get_by_role("radio", name="Car type").check()
        expect_count(projector, joined=1, answered=1)
        student.goto(f"{link}&follow=1")
        student.wait_for_url(f"{address}/lectures?lecture=1&slide=12")
        settle(student)
        assert any("uvloop" in library.path for library in psutil.Process(server.pid).memory_maps())
