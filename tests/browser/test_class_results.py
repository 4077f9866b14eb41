"""The results of a class in My work."""

import json

import pandas as pd
import pytest
from playwright.sync_api import expect

from pages.workspace.formats import links
from tests.browser.downloads import download
from tests.browser.driving import settle
from tests.browser.test_workspace import my_work, row
from tests.pages.workspace.formats.test_class_results import KEY, RESULTS, STORED

pytestmark = pytest.mark.nothing_ahead

NAME = "Class of 4 January 2027, 10:\u206015"  # `messages.plain` puts a word joiner after a colon
STORE = """([key, text]) => new Promise((done) => {
  indexedDB.open('iaa-playground').onsuccess = ({ target }) => {
    const writing = target.result.transaction('versions', 'readwrite');
    writing.objectStore('versions').put({ stamp: 'a1', key, tab: 'another', made: 1, record: JSON.parse(text) });
    writing.oncomplete = () => done(target.result.close());
  };
})"""


def test_a_stored_class_is_opened_renamed_and_downloaded(visit):
    page = visit()
    my_work(page)  # this makes the database
    page.evaluate(STORE, [KEY, json.dumps(STORED)])
    page.reload()
    settle(page)
    assert my_work(page) == {NAME: "Class · 2 questions · 31 phones"}
    dialog = page.get_by_role("dialog")
    row(page, NAME).get_by_role("button", name="Open").click()
    expect(dialog.get_by_role("row", name="Car type").get_by_role("cell")).to_have_text(["Car type", "yes", "12", "24"])
    expect(dialog.get_by_text("2. Is <b>João</b> *right*?")).to_be_visible()
    expect(row(page, NAME).get_by_role("button", name="Hide")).to_be_focused()
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("table")).to_have_count(0)

    row(page, NAME).get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill("Monday *1*")
    page.keyboard.press("Enter")
    expect(row(page, "Monday *1*")).to_be_visible()
    settle(page)
    page.reload()
    settle(page)
    assert list(my_work(page)) == ["Monday *1*"]

    file = download(row(page, "Monday *1*").get_by_role("button", name="Download"))
    assert file.name == "Monday _1_.csv"
    assert list(pd.read_csv(file)["answer"]) == ["Car type", "Customer number", "'=1+1", "Não"]
    everything = download(page.get_by_role("button", name="Save all as a file")).read_bytes()
    assert links.open_file(everything).scene.workspace.items == {KEY: RESULTS._replace(name="Monday *1*")}
