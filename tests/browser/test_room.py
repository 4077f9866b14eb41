"""A server with room for one large file."""

import sys

from playwright.sync_api import expect

from tests.browser.driving import serving, settle

SMALL_SERVER = """
from pages.live import budget
budget.FILE_BYTES = 2**20
from pages.shell import large_files, server
server.SHORT_WAIT, server.BETWEEN_SWEEPS = 0, 0.3
import pathlib, time
read = large_files._read
def read_once_seen(table, say):
    # A quick machine would take the message away before the browser had shown it.
    def say_and_wait(text, done):
        say(text, done)
        while not pathlib.Path(SEEN).exists():
            time.sleep(0.02)
    return read(table, say_and_wait)
large_files._read = read_once_seen
from streamlit.web.cli import main
main()
"""
NOTE_MESSAGES = """new MutationObserver(() => {
    window.keeping ||= document.querySelector('[data-testid=progress-notice]')?.textContent.includes('Keeping');
}).observe(document.body, { childList: true, subtree: true, characterData: true })"""


def upload(page, name, rows):
    lines = (f"{i}.5,{i % 97}.25,{'ab'[i % 2]},{' ' * 2_000}\n" for i in range(rows))
    file = {"name": name, "mimeType": "text/csv", "buffer": "".join(["x,y,class,\n", *lines]).encode()}
    page.locator(".st-key-iaa-uploader input[type=file]").set_input_files(file)


def shows(page, rows):
    expect(page.get_by_test_id("board")).to_have_attribute("data-points", str(rows))
    settle(page)
    expect(page.get_by_test_id("progress-notice")).to_have_count(0)


def test_without_room_a_visitor_is_told_and_loses_nothing(visit, tmp_path):
    program = f"SEEN = {str(tmp_path / 'seen')!r}{SMALL_SERVER}"
    with serving(tmp_path / "log", command=(sys.executable, "-c", program, "run", "app.py")) as (app, _):
        first, second = visit(app), visit(app)
        first.evaluate(NOTE_MESSAGES)
        second.evaluate(NOTE_MESSAGES)
        upload(first, "first.csv", 300)
        expect(first.get_by_test_id("reading-notice")).to_contain_text("Reading “first.csv”")
        (tmp_path / "seen").touch()
        first.wait_for_function("window.keeping")
        shows(first, 300)

        upload(second, "second.csv", 310)
        refusal = second.get_by_text("The server has no room for it")
        expect(refusal).to_be_visible()
        shows(second, 200)

        first.goto("about:blank")
        for _ in range(20):  # until the server has noticed
            second.get_by_role("button", name="Dismiss").click()
            expect(refusal).to_have_count(0)
            upload(second, "second.csv", 310)
            expect(refusal.or_(second.get_by_text("See how it was read"))).to_be_visible()
            if not refusal.count():
                break
        second.wait_for_function("window.keeping")
        shows(second, 310)

        first.goto(app)
        expect(first.get_by_test_id("progress-notice")).to_contain_text("no room for “first.csv”")
        second.close()
        shows(first, 300)
    assert "Traceback" not in (tmp_path / "log").read_text()
