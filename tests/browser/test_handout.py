"""A lecture on paper: its handout, and the browser's own Print."""

import base64
import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.downloads import download
from tests.browser.driving import settle
from tests.browser.test_lectures import open_lecture, slide

pytestmark = pytest.mark.nothing_ahead


def _picture():
    content = io.BytesIO()
    Image.new("RGB", (120, 60), "teal").save(content, "PNG")
    return base64.b64encode(content.getvalue()).decode()


LECTURE = rf"""format = "iaa-lecture"
version = 2
title = "On <b>paper</b>"

[[slide]]
title = "Depth"
view = "Playground"
panels = ["board", "diagram"]
controls = ["tree.max_depth"]
settings = {{ "tree.max_depth" = 1 }}
text = "> How many leaves will one more level give?"
notes = "A **secret** note."

[[slide.step]]
text = "Twice as many."
settings = {{ "tree.max_depth" = 2 }}

[[slide]]
title = "<img src=x onerror=alert(1)>"
text = '![A box](box) $\frac{{a}}{{b}}$ [More](https://example.org/more)'
notes = 'Another secret: ![A box](box) $x^2$ [Source](https://example.org/source)'

[[slide]]
title = "Long work"
view = "Evaluate/Learning curve"

[pictures]
box = 'data:image/png;base64,{_picture()}'
"""


def lecture_with_notes(page):
    open_lecture(page, LECTURE.encode())
    expect(slide(page)).to_have_attribute("data-slides", "3")
    settle(page)
    return page


def handout(page, choice, app=None):
    """Its text. `app` is the frame that holds the player, if one does."""
    (app or page).get_by_role("button", name="Handout").click()
    path = download((app or page).get_by_role("button", name=choice))
    (app or page).get_by_role("button", name="Close").click()
    return path.read_text("utf-8")


def opened(page, text):
    """The file in a tab of its own, where the test fails if it loads anything."""
    paper, loaded = page.context.new_page(), []
    paper.on("request", lambda asked: asked.url.startswith("data:") or loaded.append(asked.url))
    paper.set_content(re.sub("<meta http-equiv[^>]*>", "", text))  # which would hide an attempt
    paper.evaluate("document.fonts.ready")
    assert loaded == []
    expect(paper.locator("script, canvas, input, select, [onerror]")).to_have_count(0)
    return paper


def test_a_handout_has_every_slide_as_its_author_set_it_and_in_light_colours(visit):
    page = lecture_with_notes(visit("/lectures", color_scheme="dark"))
    page.get_by_role("slider", name="Max depth").fill("5")
    settle(page)
    text = handout(page, "With answers")
    expect(page.get_by_role("slider", name="Max depth")).to_have_value("5")
    assert "secret" not in text
    paper = opened(page, text)
    expect(paper.locator("h1")).to_have_text("On <b>paper</b>")
    depth, words, work = paper.locator("article").all()
    expect(depth.get_by_test_id("diagram")).to_contain_text(["2 leaves", "4 leaves"])
    expect(depth.locator(".iaa-values")).to_contain_text(["Max depth: 1", "Max depth: 2"])
    expect(depth.get_by_role("img", name="QR code of slide 1")).to_be_visible()
    source = depth.locator(".iaa-board img").first.get_attribute("src")
    board = Image.open(io.BytesIO(base64.b64decode(source.partition(",")[2]))).convert("RGB")
    assert min(board.getpixel((0, 0))) > 245
    assert len(board.getcolors(2**24)) > 1000
    expect(words.get_by_role("img", name="A box")).to_have_js_property("naturalWidth", 120)
    expect(words.get_by_role("link", name="More")).to_have_attribute("href", "https://example.org/more")
    expect(words.locator("math")).to_be_visible()
    assert paper.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded", "loaded"]
    expect(work.locator(".iaa-panel svg").first).to_be_visible()

    student = visit(depth.get_by_role("link").first.get_attribute("href"))
    expect(slide(student)).to_contain_text("How many leaves")


def test_a_phone_makes_a_handout_without_answers_after_cancelling_one(visit):
    page = lecture_with_notes(visit("/lectures", viewport={"width": 360, "height": 740}))
    held, downloads = [], []
    page.on("download", lambda download: downloads.append(download))
    page.route("**/api/handout", lambda route: held.append(route), times=1)
    page.get_by_role("button", name="Handout").click()
    with page.expect_request("**/api/handout"):
        page.get_by_role("button", name="With answers").click()
    expect(page.get_by_text("Drawing slide 1 of 3")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    held[0].continue_()

    text = handout(page, "Without answers")
    if page.context.browser.browser_type.name == "chromium":  # Firefox's downloads raise no event
        assert [each.suggested_filename for each in downloads] == ["on-b-paper-b-handout-without-answers.html"]
    assert "2 leaves" in text
    assert not any(answer in text for answer in ("Twice as many", "4 leaves", "secret"))
    expect(opened(page, text).locator(".iaa-room")).to_have_count(1)


def test_a_handout_that_fails_says_so(visit):
    page = visit("/lectures?lecture=3")
    page.route("**/api/handout", lambda route: route.abort())
    page.get_by_role("button", name="Handout").click()
    page.get_by_role("button", name="With answers").click()
    expect(page.get_by_text("The handout was not made")).to_be_visible()
    expect(page.get_by_role("button", name="With answers")).to_be_enabled()


@pytest.mark.chromium_only("print media")
def test_printing_the_page_gives_the_whole_slide_on_one_sheet(visit):
    page = visit("/lectures?lecture=3&slide=2")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1
    page.emulate_media(media="print")
    box = slide(page).bounding_box()
    assert box["x"] + box["width"] <= 980  # what both A4 and Letter have room for
    assert box["y"] + box["height"] <= 715
    assert "Handout" in page.locator(".iaa-lecture").evaluate("(it) => getComputedStyle(it, '::before').content")
