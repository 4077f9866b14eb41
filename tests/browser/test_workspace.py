"""The browser keeps what a visitor has made, whatever they do next."""

import random
from contextlib import ExitStack

import pandas as pd
import pytest
from playwright.sync_api import expect

from iaa_core.data.generators import generate
from pages.workspace.formats import links
from pages.workspace.scene import Scene
from tests.browser.downloads import download
from tests.browser.driving import board_position, choose, open_share, open_tab, serving, settle, upload_input
from tests.browser.network import lose_answers, slow_line
from tests.browser.test_data_page import expect_size, pick, upload
from tests.browser.test_playground import board, expect_points, press
from tests.browser.test_races import go
from tests.pages.workspace.formats.test_storage import FROZEN, large_file

pytestmark = pytest.mark.nothing_ahead

FOUR = b"u,v,sort,class\n1.5,2,p,a\n2.5,1,q,a\n70.5,80,p,b\n80.5,70,q,b\n"
NOTE_PERSIST = "StorageManager.prototype.persist = async () => (window.askedToPersist = true)"
NOTE_CONNECTIONS = """{
  const { transaction } = IDBDatabase.prototype;
  window.connections = new Set();
  IDBDatabase.prototype.transaction = function (...given) {
    connections.add(this);
    return transaction.apply(this, given);
  };
}"""
OCCUPY_DATABASE = """() => new Promise((begun) => {
  indexedDB.open('iaa-playground').onsuccess = ({ target }) => {
    const versions = target.result.transaction('versions', 'readwrite').objectStore('versions');
    const hold = () => {
      begun();
      if (!window.released) versions.count().onsuccess = hold;
    };
    versions.count().onsuccess = hold;
  };
})"""
FULL_DATABASE = """if (sessionStorage.full) IDBObjectStore.prototype.put = () => {
  throw new DOMException('No room', 'QuotaExceededError');
}"""


def link(count, **settings):
    """The address of a link to Moons, edited to have this many points."""
    scene = Scene(settings)
    return f"/?scene={links.link_token(scene.with_drawing(scene.origin.key, generate('xor', count)), 'Playground')}"


def shows(page, count):
    expect_points(page, count)
    settle(page)


def draw(page, count, across=0.5):
    """Add the point that makes `count`."""
    shows(page, count - 1)
    page.mouse.click(*board_position(page, across, 0.95))
    shows(page, count)


def my_work(page):
    """Open the list, and return each item's name with its description."""
    page.get_by_role("button", name="My work").click()
    expect(page.get_by_role("button", name="Forget everything")).to_be_enabled()
    settle(page)
    items = page.locator(".st-key-iaa-work-list")
    descriptions = items.get_by_test_id("stCaptionContainer").all_inner_texts()
    return dict(zip(items.locator("strong").all_inner_texts(), descriptions, strict=True))


def row(page, name):
    return page.locator(".st-key-iaa-work-list .stHorizontalBlock").filter(has=page.get_by_text(name, exact=True))


def edit_cell(page, row, text):
    """In the first column, on the Data page."""
    grid = page.get_by_test_id("stDataFrame")
    expect(grid.locator(f"#glide-cell-1-{row}")).to_be_attached()
    box = grid.bounding_box()
    page.mouse.click(box["x"] + 70, box["y"] + 50 + 28 * row)
    expect(grid.locator(f"#glide-cell-1-{row}")).to_have_attribute("aria-selected", "true")
    page.keyboard.press("Enter")
    page.locator(".gdg-input").fill(text)
    page.keyboard.press("Enter")
    expect(grid.locator(f"#glide-cell-1-{row}")).to_have_text(text)
    expect(page.get_by_role("button", name="Undo all edits")).to_be_visible()
    settle(page)


def test_a_table_and_its_drawing_outlive_a_link_and_a_closed_tab(visit, app, samples):
    page = visit()
    upload(page, "penguins.csv", (samples / "penguins.csv").read_bytes())
    draw(page, 343)
    frame = board(page).get_attribute("data-frame")
    page.goto(app + link(30))
    shows(page, 30)
    page.close()
    page = visit(beside=page)
    assert list(my_work(page)) == ["Drawing on Moons (shared)", "Drawing on penguins.csv", "penguins.csv"]
    row(page, "Drawing on penguins.csv").get_by_role("button", name="Open").click()
    expect(board(page)).to_have_attribute("data-frame", frame)
    expect(page.get_by_test_id("scores")).to_contain_text("cross-validation")
    go(page, "Data")
    expect_size(page, 344, 7, 3)


def test_back_returns_to_what_was_there_and_a_link_opens_as_its_author_made_it(visit, app):
    page = visit()
    draw(page, 201)
    page.goto(app + link(30))
    draw(page, 31)
    page.goto(app + link(40))
    shows(page, 40)
    for count in 31, 201:
        page.go_back()
        shows(page, count)
    page.goto(app + link(30))
    shows(page, 30)
    press(page, "Clear")
    shows(page, 0)
    go(page, "SVM")
    page.goto(app + link(30))
    shows(page, 30)
    expect(page.get_by_test_id("stAlert")).to_contain_text("This is the shared scene")
    press(page, "Show my version")
    shows(page, 0)
    counts = sorted(int(text.split()[2]) for text in my_work(page).values())
    assert counts == [0, 30, 31, 40, 201]


def test_a_link_stays_as_it_was_left_also_in_a_hosts_frame(visit, app):
    host = f'<body style="margin:0"><iframe src="{link(30)}" style="border:0" width=1366 height=760>'
    page = visit(link(30))
    press(page, "Restore the original points")
    shows(page, 200)
    page.reload()
    shows(page, 200)
    page.route("**/host", lambda route: route.fulfill(content_type="text/html", body=host))
    page.goto(f"{app}/host")
    framed = page.frame_locator("iframe")
    expect_points(framed, 30)
    press(framed, "Clear")
    expect_points(framed, 0)
    page.reload()
    expect_points(framed, 0)


def test_two_tabs_keep_both_their_versions(visit):
    first = visit()
    draw(first, 201)
    second = visit(beside=first)
    draw(second, 202)
    draw(second, 203, 0.6)
    upload(second, "second.csv", FOUR)
    shows(second, 4)
    draw(first, 202, 0.3)
    frame = board(first).get_attribute("data-frame")
    for page in first, second:
        page.reload()
    expect(board(first)).to_have_attribute("data-frame", frame)
    shows(second, 4)
    choose(second, "Data", "moons")
    shows(second, 203)
    assert sorted(text.split()[2] for text in my_work(visit(beside=first)).values()) == ["1", "202", "203"]


def test_my_work_lists_and_saves_what_other_tabs_have_made(visit):
    first = visit(prepare=lambda page: page.add_init_script(NOTE_PERSIST))
    draw(first, 201)
    assert first.evaluate("window.askedToPersist")
    second = visit("/lab", beside=first)
    upload_input(second).set_input_files({"name": "large.csv", "mimeType": "text/csv", "buffer": large_file(3_000)})
    expect(second.get_by_test_id("split")).to_contain_text("2,400")
    assert list(my_work(first)) == ["Drawing on Moons", "large.csv"]
    dialog = first.get_by_role("dialog")
    dialog.evaluate("(dialog) => dialog.dataset.opened = 'once'")
    expect(dialog).to_contain_text("You have not saved your work as a file yet. This browser may delete")

    open_tab(second, "2. Train")
    press(second, "Add to your runs")
    expect(dialog).to_contain_text("1 run")
    expect(dialog).to_have_attribute("data-opened", "once")  # it has not flickered
    press(first, "Prepare a file of all")
    everything = links.open_file(download(first.get_by_role("button", name="Save all as a file")).read_bytes())
    (table,), (drawing,) = everything.scene.workspace.tables.values(), everything.scene.workspace.drawings.values()
    assert (table.source.file.unpacked(), len(drawing.points)) == (large_file(3_000), 201)
    assert len(everything.scene.settings["lab.runs"]) == 1
    expect(dialog).to_contain_text("You last saved a file today.")

    first.evaluate("now => { Date.now = () => now() + 6 * 86_400_000 }", first.evaluate_handle("() => Date.now"))
    go(second, "Playground")
    draw(second, 3_001)
    expect(dialog).to_contain_text("You last saved a file 6 days ago, and your work has changed since.")
    expect(dialog).to_contain_text("Drawing on large.csv")
    press(first, "Forget everything")
    expect(dialog).to_contain_text("Some of it is in no file that you have saved.")


def test_a_drawing_that_is_cleared_stays_in_my_work_until_undo_brings_it_back(visit):
    page = visit(prepare=slow_line)
    draw(page, 201)
    for button, count in ("Clear", 0), ("Undo", 201):
        press(page, button)
        shows(page, count)
    assert list(my_work(page)) == ["Drawing on Moons"]
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    settle(page)
    page.evaluate("window.delay = 60_000")  # the server hears neither of the last point nor of Clear
    page.mouse.click(*board_position(page, 0.2, 0.95))
    press(page, "Clear")
    page.reload()
    shows(page, 0)
    my_work(page)
    row(page, "Drawing on Moons (before Clear)").get_by_role("button", name="Open").click()
    shows(page, 202)


@pytest.mark.parametrize(("cleared", "reloads"), [(False, 0), (False, 2), (True, 1)])
def test_closing_or_reloading_keeps_the_edits_that_wait_for_a_busy_database(visit, app, cleared, reloads):
    page = visit(prepare=slow_line)
    draw(page, 201)
    other = page.context.new_page()
    other.goto(f"{app}/_stcore/health")
    other.evaluate(OCCUPY_DATABASE)
    page.evaluate("window.delay = 60_000")  # nor does the server hear of them
    for across in (0.2, 0.3):
        page.mouse.click(*board_position(page, across, 0.95))
    if cleared:
        press(page, "Clear")
    for _ in range(reloads):
        page.reload()
        page.locator("html[data-keeping]").wait_for(state="attached")
    if not reloads:
        page.close()
    other.evaluate("window.released = true")
    if not reloads:
        page = other
        page.goto(app)
    shows(page, 0 if cleared else 203)
    assert sorted(my_work(page)) == ["Drawing on Moons", "Drawing on Moons (before Clear)"][: 1 + cleared]
    assert not [name for name in page.evaluate("Object.keys(localStorage)") if "unfinished" in name]
    if cleared:
        row(page, "Drawing on Moons (before Clear)").get_by_role("button", name="Open").click()
        shows(page, 203)


def test_an_edit_that_waited_is_kept_until_the_database_has_room_for_it(visit, app):
    page = visit(prepare=slow_line)
    draw(page, 201)
    other = page.context.new_page()
    other.goto(f"{app}/_stcore/health")
    other.evaluate(OCCUPY_DATABASE)
    page.evaluate("window.delay = 60_000")
    # The browser may or may not finish a closed page's write. This one it cannot.
    page.evaluate("IDBObjectStore.prototype.put = IDBObjectStore.prototype.delete = () => {}")
    page.mouse.click(*board_position(page, 0.2, 0.95))
    page.close()
    other.evaluate("window.released = true; sessionStorage.full = 'yes'")
    other.add_init_script(FULL_DATABASE)
    other.goto(app)
    shows(other, 201)
    other.evaluate("delete sessionStorage.full")
    other.reload()
    shows(other, 202)
    assert list(my_work(other)) == ["Drawing on Moons"]
    assert not [name for name in other.evaluate("Object.keys(localStorage)") if "unfinished" in name]


@pytest.mark.chromium_only("DevTools session")
def test_work_is_kept_after_the_browser_has_closed_or_deleted_the_database(visit, app):
    page = visit(prepare=lambda page: page.add_init_script(NOTE_CONNECTIONS))
    upload(page, "four.csv", FOUR)
    draw(page, 5)
    page.evaluate("connections.forEach((connection) => connection.close())")
    draw(page, 6, 0.3)
    page.reload()
    shows(page, 6)
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", {"origin": app, "storageTypes": "indexeddb"})
    draw(page, 7, 0.7)
    expect(page.get_by_test_id("storage-notice")).to_have_count(0)
    page.reload()
    shows(page, 7)
    expect(page.get_by_label("Data", exact=True).locator("option:checked")).to_have_text("four.csv")


def test_a_drawing_stays_with_its_tabs_version_of_a_table(visit):
    first = visit("/data")
    upload(first, "four.csv", FOUR)
    expect_size(first, 4, 3, 2)
    second = visit("/data", beside=first)
    edit_cell(second, 0, "33.5")
    go(second, "Playground")
    draw(second, 5)
    edit_cell(first, 0, "11.5")
    go(first, "Playground")
    first.reload()
    shows(first, 4)
    data = first.get_by_label("Data", exact=True)
    data.select_option(data.locator("option:not(:checked)", has_text="four").get_attribute("value"))
    shows(first, 5)


def test_a_link_opened_at_its_own_address_or_reloaded_offers_both_versions(visit):
    page = visit(link(30))
    draw(page, 31)
    page.reload()
    shows(page, 31)
    press(page, "Show the author's version")
    draw(page, 31, 0.2)
    page.goto(page.url)
    shows(page, 30)


def test_restore_keeps_the_whole_drawing_also_when_it_is_late_or_redone(visit):
    page = visit(prepare=slow_line)
    page.evaluate("window.delay = 700")
    for across in 0.2, 0.3, 0.4:
        page.mouse.click(*board_position(page, across, 0.95))
    press(page, "Restore the original points")
    page.evaluate("window.delay = 0")
    expect(page.get_by_role("button", name="Restore the original points")).to_be_disabled()
    for button, count in ("Undo", 203), ("Redo", 200):
        settle(page)
        press(page, button)
        shows(page, count)
    page.reload()
    shows(page, 200)
    assert my_work(page) == {"Drawing on Moons": "Drawing · 203 points"}


def test_a_drawing_follows_a_cell_and_undo_cannot_bring_the_old_value_back(visit):
    page = visit()
    upload(page, "four.csv", FOUR)
    draw(page, 5)
    go(page, "Data")
    edit_cell(page, 0, "11.5")
    go(page, "Playground")
    shows(page, 5)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_on_a_slow_connection_a_second_click_does_not_undo_the_first(visit):
    page = visit("/data", prepare=slow_line)
    pick(page, "Data", "Iris")
    expect_size(page, 150, 4, 3)
    page.evaluate("window.delay = 1000")
    pick(page, "Class column", "petal width (cm)")
    page.get_by_role("tab", name="Columns").click()
    expect(page.get_by_role("radio", name="Feature")).to_be_visible()
    settle(page)
    expect(page.get_by_role("combobox", name="Data")).to_have_value("Iris (my copy)")
    expect(page.get_by_role("combobox", name="Column to predict")).to_have_value("petal width (cm)")


def test_items_are_renamed_downloaded_and_removed_and_then_all_is_forgotten(visit):
    page = visit()
    upload(page, "four.csv", FOUR)
    draw(page, 5)
    my_work(page)
    row(page, "four.csv").get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill("*mine* <b>")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Data", exact=True).locator("option:checked")).to_have_text("*mine* <b>")
    settle(page)
    for name, length in ("*mine* <b>", 4), ("Drawing on four.csv", 5):
        assert len(pd.read_csv(download(row(page, name).get_by_role("button", name="Download")))) == length
    everything = download(page.get_by_role("button", name="Save all as a file"))
    row(page, "*mine* <b>").get_by_role("button", name="Remove").click()
    expect(page.get_by_text("Remove “*mine* <b>”?")).to_be_visible()
    press(page, "Yes, remove it")
    shows(page, 200)
    other = visit(beside=page)
    assert list(my_work(other)) == ["Drawing on four.csv"]
    press(other, "Open")
    shows(other, 5)

    page.get_by_role("button", name="Forget everything").click()
    with page.expect_navigation(), other.expect_navigation():
        press(page, "Yes, forget everything")
    for tab in page, other:
        shows(tab, 200)
        assert my_work(tab) == {}
    assert "four" not in str(page.context.storage_state(indexed_db=True))
    upload_input(page).set_input_files(everything)
    shows(page, 5)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_large_table_and_its_edit_outlive_a_reload(visit):
    page = visit("/data")
    upload(page, "large.csv", large_file())
    expect_size(page, 9000, 12, 2)
    edit_cell(page, 0, "77")
    expect(page.get_by_test_id("progress-notice")).to_have_count(0)
    page.reload()
    expect(page.locator("#glide-cell-1-0")).to_have_text("77")
    expect(page.get_by_role("button", name="Undo all edits")).to_be_visible()
    pick(page, "Data", "Iris")
    expect_size(page, 150, 4, 3)
    my_work(page)
    press(page, "Prepare download")
    table = pd.read_csv(download(row(page, "large.csv").get_by_role("button", name="Download", exact=True)))
    assert (table.shape, table["v0"][0]) == ((9000, 13), 77)


@pytest.mark.parametrize(("route", "is_large"), [("work", False), ("work", True), ("upload", False)])
def test_a_reload_keeps_what_was_still_on_its_way_from_the_server(visit, route, is_large):
    content, size = (large_file(), (9000, 12, 2)) if is_large else (FOUR, (4, 3, 2))
    page = visit("/data")
    lose_answers(page, route)
    upload(page, "late.csv", content)
    page.wait_for_function("window.answerLost")
    page.reload()
    expect_size(page, *size)
    other = visit("/data", beside=page)  # it has only what the browser keeps
    expect_size(other, *size)
    assert list(my_work(other)) == ["late.csv"]


def test_a_late_change_does_not_replace_what_another_tab_has_made_since(visit, app):
    first = visit("/data")
    upload(first, "four.csv", FOUR)
    expect_size(first, 4, 3, 2)
    second = visit("/data", beside=first)
    lose_answers(first, "work")
    pick(first, "Class column", "sort")
    first.wait_for_function("window.answerLost")
    first.goto(f"{app}/_stcore/health")
    edit_cell(second, 0, "77")
    first.goto(f"{app}/data")
    expect(first.get_by_role("combobox", name="Class column")).to_have_value("sort")
    settle(first)
    assert len(my_work(first)) == 2
    second.reload()
    expect(second.locator("#glide-cell-1-0")).to_have_text("77")


def test_a_browser_without_storage_says_so_before_any_work_is_done(visit):
    forbid = """for (const name of ['indexedDB', 'localStorage', 'sessionStorage'])
        Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError'); } })"""
    page = visit(prepare=lambda page: page.add_init_script(forbid))
    expect(page.get_by_role("alert")).to_contain_text("does not let the app keep your work")
    press(page, "Dismiss")
    draw(page, 201)
    expect(page.get_by_role("alert")).to_contain_text("cannot keep “Drawing on Moons”")


@pytest.mark.chromium_only("DevTools session")
def test_a_full_browser_says_at_once_what_it_cannot_keep(visit, app):
    def limit(page):
        page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", {"origin": app, "quotaSize": 200_000})

    page = visit("/data", prepare=limit)
    upload(page, "large.csv", large_file())
    expect(page.get_by_test_id("storage-notice")).to_contain_text("cannot keep “large.csv”")
    pick(page, "Data", "Iris")
    expect_size(page, 150, 4, 3)
    pick(page, "Data", "large.csv")
    expect_size(page, 9000, 12, 2)


def test_what_version_1_left_in_the_tab_moves_to_the_workspace(visit, app):
    page = visit()
    page.goto(f"{app}/_stcore/health")
    page.evaluate(
        "kept => sessionStorage.setItem('iaa-playground-1', kept)", (FROZEN / "version-1-tab.json").read_text()
    )
    page.goto(app)
    shows(page, 5)
    expect(page.get_by_label("Max depth")).to_have_value("5")
    page.wait_for_function("!sessionStorage.getItem('iaa-playground-1')")
    assert sorted(text.split(" · ")[1] for text in my_work(visit(beside=page)).values()) == [
        "1 kB",
        "2 points",
        "5 points",
    ]


class Walk:
    """A visitor at random. Each point has a place of its own and each edit a number, which must be there in the end."""

    def __init__(self, visit, tmp_path, servers):
        self.log, self.servers = tmp_path / "log", servers
        self.address, self.server = servers.enter_context(serving(self.log))
        self.page, self.links = visit(self.address), 0
        self.points, self.cells, self.files = [], [], 0

    def on(self, title):
        if self.page.locator(".st-key-iaa-here").inner_text().strip() != title:
            go(self.page, title)

    def count(self):
        self.on("Playground")
        return int(board(self.page).get_attribute("data-points"))

    def has_table(self):
        self.on("Playground")
        return self.page.get_by_label("Data", exact=True).input_value().startswith("upload")

    def upload(self):
        self.on("Playground")
        self.files += 1
        upload(self.page, f"{self.files}.csv", FOUR + f"9.5,{self.files},p,a\n".encode())
        expect(self.page.get_by_label("Data", exact=True).locator("option:checked")).to_have_text(f"{self.files}.csv")
        shows(self.page, 5)

    def edit(self):
        if not self.has_table():
            self.upload()
        self.on("Data")
        self.cells.append(20.5 + len(self.cells))
        edit_cell(self.page, len(self.cells) % 5, str(self.cells[-1]))

    def draw(self):
        draw(self.page, self.count() + 1, 0.1 + 0.1 * len(self.points))
        open_share(self.page, "Points and code")
        points = pd.read_csv(download(self.page.get_by_role("button", name="Points (CSV)")))
        self.page.keyboard.press("Escape")
        expect(self.page.get_by_test_id("stPopoverBody")).to_have_count(0)
        self.points.append(tuple(points.iloc[-1, :2]))

    def change_the_class(self):
        if not self.has_table():
            self.upload()
        name = "sort" if self.page.get_by_role("button", name="Class a", exact=True).count() else "class"
        pick(self.page, "Class column", name)
        expect(self.page.get_by_role("button", name="Class p" if name == "sort" else "Class a")).to_be_visible()

    def open_a_link(self):
        self.links += 1
        self.page.goto(self.address + link(10 + self.links))
        shows(self.page, 10 + self.links)

    def go_back(self):
        if self.page.evaluate("navigation.canGoBack"):
            self.page.go_back()
            title = "Data" if "/data" in self.page.url else "Playground"
            expect(self.page.locator(".st-key-iaa-here")).to_have_text(title)

    def reload(self):
        count = self.count()
        self.page.reload()
        shows(self.page, count)

    def restart(self):
        """A point is drawn while the server is away."""
        count = self.count()
        self.server.kill()
        self.server.wait()
        self.page.mouse.click(*board_position(self.page, 0.5, 0.05))
        assert "Traceback" not in self.log.read_text()
        _, self.server = self.servers.enter_context(serving(self.log, port=int(self.address.rpartition(":")[2])))
        expect(board(self.page)).to_have_attribute("data-points", str(count + 1), timeout=90_000)


@pytest.mark.parametrize("seed", [0, 1])
def test_everything_that_is_made_on_a_random_walk_is_still_there(visit, tmp_path, seed):
    often = [Walk.upload, Walk.edit, Walk.change_the_class, Walk.open_a_link, Walk.go_back, Walk.reload]
    steps = [*often * 2, *[Walk.draw] * 5, Walk.restart]
    random.Random(seed).shuffle(steps)
    with ExitStack() as servers:
        walk = Walk(visit, tmp_path, servers)
        for step in steps:
            print(step.__name__)
            step(walk)
            settle(walk.page)
        walk.page.close()
        page = visit(walk.address, beside=walk.page)
        my_work(page)
        everything = download(page.get_by_role("button", name="Save all as a file")).read_bytes()
        assert "Traceback" not in walk.log.read_text()
    made = links.open_file(everything).scene.workspace
    assert [table.name for table in made.tables.values()] == [f"{number + 1}.csv" for number in range(walk.files)]
    assert set(walk.cells) <= {u for table in made.tables.values() for u in table.dataset.X["u"]}
    assert set(walk.points) <= {tuple(xy) for drawing in made.drawings.values() for xy in drawing.points.xy.tolist()}
