"""A live class behind real proxies: through restarts in the imitation of Community Cloud, and on two replicas."""

import csv
import io
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driving import serving, settle
from tests.browser.teaching import (
    OWN_LECTURE,
    expect_count,
    expect_status,
    press,
    results,
    start_activity,
    start_class,
    tap_board,
)
from tests.browser.test_proxies import COMMUNITY_CLOUD, DOCUMENTED, proxy
from tests.browser.test_workspace import my_work, row

pytestmark = pytest.mark.nothing_ahead


class Server:
    """The app, which can be stopped and started again at the same address."""

    def __init__(self, stack, folder):
        self._stack, self._folder, self.logs = stack, folder, []
        self.address = "http://127.0.0.1:0"
        self.start()

    def start(self):
        self.logs.append(self._folder / f"log-{id(self)}-{len(self.logs)}")
        self.address, self._process = self._stack.enter_context(
            serving(self.logs[-1], port=urlsplit(self.address).port)
        )

    def stop(self):
        self._process.kill()
        self._process.wait()


@pytest.fixture
def new_server(tmp_path):
    servers = []
    with ExitStack() as stack:
        yield lambda: servers.append(Server(stack, tmp_path)) or servers[-1]
    assert not [log for server in servers for log in server.logs if "Traceback" in log.read_text()]


def test_every_activity_goes_on_through_a_restart_in_the_frame_of_community_cloud(visit, phone, new_server, tmp_path):
    server = new_server()
    with proxy(COMMUNITY_CLOUD, tmp_path, server.address) as cloud:
        page = visit(f"{cloud}/~/+/trees")
        page.goto(f"{cloud}/lectures")
        page.frame_locator("iframe").get_by_test_id("slide").wait_for()
        projector = page.frames[1]
        settle(projector)
        projector.locator("input[type=file]").set_input_files(OWN_LECTURE)
        expect(projector.get_by_test_id("slide")).to_contain_text("Welcome")
        settle(projector)
        press(projector, "Start a class")
        link = projector.get_by_role("link", name=f"{urlsplit(cloud).netloc}/join").get_attribute("href")
        press(projector, "Back to the page")
        typed = phone(f"{cloud}/join", viewport={"width": 1366, "height": 768})
        typed.frame_locator("iframe").get_by_label("Type the code").fill(link[-6:].lower())
        typed.keyboard.press("Enter")
        phones = [phone(link), phone(link), typed.frames[1]]
        expect_count(projector, joined=3)

        def restart(meanwhile):
            server.stop()
            meanwhile()
            server.start()

        page.keyboard.press("PageDown")
        vote(projector, phones, restart)
        follow(phones[0])
        add_points(projector, phones, restart)
        beat_the_model(projector, phones, restart)

        start_activity(projector, "End the class")
        press(projector, "Yes, end it. The counts stay in My work.")
        for each in phones:
            expect(each.get_by_text("The class has ended")).to_be_visible()
        expect(projector.get_by_test_id("class-code")).to_have_count(0)
        settle(projector)
        work = my_work(projector)
        name = next(name for name in work if name.startswith("Class of"))
        assert work[name] == "Class · 2 questions · 3 phones"
        assert work["The room's points"].startswith("Drawing · 4 points")
        with page.expect_download() as download:
            row(projector, name).get_by_role("button", name="Download").click()
        counts = [*csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))]
        votes = [(each["answer"], each["first vote"], each["second vote"]) for each in counts]
        assert votes[:2] == [("One", "2", "1"), ("<b>Two</b>", "1", "2")]
        assert sum(int(first) for _, first, _ in votes[2:]) == 3


def vote(projector, phones, restart):
    """One phone answers and is then locked, one changes its mind, and one answers while the server is away."""
    locked, changing, late = phones
    for each, option in ((locked, "One"), (changing, "<b>Two</b>")):
        each.get_by_test_id("class-question").get_by_role("radio", name=option).check()
        expect_status(each, "counted")
    locked.context.set_offline(True)

    def meanwhile():
        changing.get_by_role("radio", name="One").check()
        late.get_by_role("radio", name="<b>Two</b>").check()
        expect_status(late, "Your answer is safe on this phone")
        press(projector, "Vote again")

    restart(meanwhile)
    locked.context.set_offline(False)
    for each, option in zip(phones, ("<b>Two</b>", "<b>Two</b>", "One"), strict=True):
        expect(each.get_by_text("Second vote")).to_be_visible()
        each.get_by_role("radio", name=option).check()
    expect_count(projector, answered=3, joined=3)
    expect(projector.get_by_test_id("class-results")).to_have_count(0)
    press(projector, "Reveal")
    assert results(projector) == {"One": [2, 1], "✓ <b>Two</b>": [1, 2]}
    expect(projector.get_by_test_id("class-results")).to_contain_text("One test makes two leaves.")
    expect(locked.get_by_text("✓ Right")).to_be_visible()
    expect(late.get_by_text("The right answer: <b>Two</b>")).to_be_visible()
    press(projector, "Back to the page")


def follow(student):
    with student.context.expect_page() as opened:
        student.get_by_role("link", name="Open the slide on show").click()
    expect(opened.value.get_by_test_id("slide")).to_have_attribute("data-slide", "2")
    expect(opened.value.get_by_test_id("slide")).to_contain_text("How many leaves")
    opened.value.close()


def add_points(projector, phones, restart):
    start_activity(projector, "Start from an empty board")
    for label, each in zip("AB", phones, strict=False):
        each.get_by_test_id("class-points").get_by_role("radio", name=label).check()
        tap_board(each, 0.3 if label == "A" else 0.7, 0.5)
    expect(projector.get_by_test_id("board")).to_have_attribute("data-points", "2")
    restart(lambda: (tap_board(phones[0], 0.3, 0.8), tap_board(phones[2], 0.5, 0.1)))
    expect(projector.get_by_test_id("board")).to_have_attribute("data-points", "4")
    expect(projector.get_by_test_id("diagram")).to_contain_text("leaves")
    press(projector, "Finish")


def beat_the_model(projector, phones, restart):
    def draw(each, height):
        each.get_by_test_id("class-contest").wait_for()
        tap_board(each, 0.1, height)
        tap_board(each, 0.9, 1 - height)

    start_activity(projector, "Play Beat the model")
    draw(phones[0], 0.2)
    expect_count(projector, answered=1)
    restart(lambda: (draw(phones[1], 0.5), draw(phones[2], 0.8)))
    press(projector, "Reveal")
    expect(projector.get_by_role("dialog")).to_contain_text("of 3 beat the SVM")
    svm = projector.get_by_role("heading", name="The SVM").locator("b").inner_text()
    for each in phones:
        expect(each.get_by_test_id("class-contest")).to_contain_text("of the room's 3 lines")
        expect(each.get_by_test_id("class-contest")).to_contain_text(f"The SVM gets {svm}")
    press(projector, "Finish")


def test_a_class_reaches_one_replica_by_its_code_and_moves_when_that_one_stops(visit, phone, new_server, tmp_path):
    servers = new_server(), new_server()
    with proxy(DOCUMENTED, tmp_path, *(server.address for server in servers)) as hall:
        projector = visit(f"{hall}/lectures")
        projector.locator("input[type=file]").set_input_files(OWN_LECTURE)
        expect(projector.get_by_test_id("slide")).to_contain_text("Welcome")
        settle(projector)
        code = start_class(projector)
        phones = [phone(f"{hall}/join?code={typed}") for typed in (code, code.lower(), code.title())]
        assert {cookie["value"] for each in phones for cookie in each.context.cookies()} == {"one", "two"}
        expect_count(projector, joined=3)

        def has_class(address, typed=code):
            body = '{"secret": "a phone", "size": 2}\n{}'
            return projector.request.post(f"{address}/api/class/follow?code={typed}", data=body).ok

        assert sorted(has_class(server.address) for server in servers) == [False, True]
        assert all(has_class(hall, typed) for typed in (code.lower(), code.title(), code.title().swapcase()))
        projector.keyboard.press("PageDown")
        for each in phones[:2]:
            each.get_by_role("radio", name="One").check()
            expect_status(each, "counted")
        press(projector, "Reveal")
        for each in phones[:2]:  # their sessions are on different replicas
            follow(each)
        press(projector, "Vote again")
        phones[0].get_by_role("radio", name="One").check()
        expect_count(projector, answered=1)

        next(server for server in servers if has_class(server.address)).stop()
        phones[2].get_by_role("radio", name="<b>Two</b>").check()
        expect(projector.get_by_test_id("class-count")).to_have_attribute("data-answered", "2", timeout=60_000)
        press(projector, "Reveal")
        assert results(projector) == {"One": [2, 1], "✓ <b>Two</b>": [0, 1]}
