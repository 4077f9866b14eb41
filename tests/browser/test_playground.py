import csv
import io
import runpy

import pytest
from PIL import Image
from playwright.sync_api import expect

from iaa_core.catalog import ALGORITHMS
from tests.browser.downloads import download
from tests.browser.driving import board_position, choose, open_share, settle, slider_position
from tests.browser.network import slow_line


def board(page):
    return page.get_by_test_id("board")


def expect_points(page, count):
    expect(board(page)).to_have_attribute("data-points", str(count))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def stroke(page, *positions):
    page.mouse.move(*board_position(page, *positions[0]))
    page.mouse.down()
    for position in positions[1:]:
        page.mouse.move(*board_position(page, *position), steps=4)
    page.mouse.up()


def draw_four(page):
    choose(page, "Data", "blank")
    for name, across in (("Class A", 0.2), ("Class B", 0.8)):
        press(page, name)
        for up in (0.3, 0.7):
            page.mouse.click(*board_position(page, across, up))
    expect_points(page, 4)


def regions(page):
    return board(page).locator("canvas").first.evaluate("canvas => canvas.toDataURL()")


def exported(page, name):
    if "PNG" not in name:
        open_share(page, "Points and code")
    return download(page.get_by_role("button", name=name))


def test_drawn_classes_follow_the_depth_slider_before_it_is_released(visit):
    page = visit()
    choose(page, "Data", "blank")
    expect(board(page)).to_contain_text("Click or tap")
    press(page, "Spray")
    stroke(page, (0.1, 0.1), (0.4, 0.4))
    stroke(page, (0.6, 0.6), (0.9, 0.9))
    expect(board(page)).to_contain_text("another class")
    press(page, "Class B")
    stroke(page, (0.1, 0.9), (0.4, 0.6))
    stroke(page, (0.6, 0.4), (0.9, 0.1))
    depth = page.get_by_label("Max depth")
    page.mouse.move(*slider_position(depth, 0))
    page.mouse.down()
    settle(page)
    expect(page.get_by_test_id("diagram")).to_contain_text("2 leaves")
    before = regions(page), page.get_by_test_id("scores").inner_text(), board(page).get_attribute("data-frame")
    page.mouse.move(*slider_position(depth, 0.6), steps=6)
    settle(page)
    after = regions(page), page.get_by_test_id("scores").inner_text(), board(page).get_attribute("data-frame")
    assert [old != new for old, new in zip(before, after, strict=True)] == [True] * 3
    assert page.get_by_test_id("diagram").locator("g.node").count() > 3
    page.mouse.up()


def test_support_vectors_follow_c_before_it_is_released(visit):
    page = visit()
    choose(page, "Algorithm", "svm")
    slider = page.get_by_label("C", exact=True)
    rings = board(page).locator("canvas").nth(3)
    seen = []
    page.mouse.move(*slider_position(slider, 0))
    page.mouse.down()
    for share in (0.01, 0.9):
        page.mouse.move(*slider_position(slider, share), steps=3)
        settle(page)
        seen.append((page.get_by_test_id("diagram").inner_text(), rings.evaluate("canvas => canvas.toDataURL()")))
    assert "support vectors" in seen[0][0].lower()
    assert seen[0][0] != seen[1][0]
    assert seen[0][1] != seen[1][1]


@pytest.mark.parametrize("delay", [0, 600])
def test_thirty_rapid_clicks_are_thirty_points(visit, delay):
    page = visit(prepare=slow_line)
    page.evaluate(f"window.delay = {delay}")
    places = [board_position(page, 0.1 + 0.025 * i, 0.2 + 0.1 * (i % 5)) for i in range(30)]
    page.get_by_label("Data", exact=True).select_option("blank")  # the clicks do not wait for the empty board
    for place in places:
        page.mouse.click(*place)
    settle(page)
    expect_points(page, 30)


def test_a_click_just_before_leaving_the_page_is_kept(visit):
    page = visit(prepare=slow_line)
    page.evaluate("window.delay = 500")
    for across in (0.2, 0.3, 0.4):
        page.mouse.click(*board_position(page, across, 0.9))
    page.get_by_role("link", name="Data", exact=True).click()
    expect(page.get_by_test_id("stMain")).to_contain_text("203")


def test_editing_tools_and_history(visit):
    page = visit()
    draw_four(page)
    press(page, "Move")
    before = regions(page)
    page.mouse.move(*board_position(page, 0.2, 0.3))
    page.mouse.down()
    page.mouse.move(*board_position(page, 0.6, 0.3), steps=5)
    settle(page)
    assert regions(page) != before, "the boundary follows a point that is still held"
    page.mouse.up()
    press(page, "Erase")
    stroke(page, (0.8, 0.1), (0.8, 0.5))
    expect_points(page, 3)
    press(page, "Clear")
    expect_points(page, 0)
    for count in (3, 4):
        press(page, "Undo")
        expect_points(page, count)
    press(page, "Undo")
    settle(page)
    assert regions(page) == before, "a whole drag is one step of history"
    for _ in range(2):
        page.keyboard.press("Control+Shift+z")
    expect_points(page, 3)
    press(page, "Add a class")
    page.mouse.click(*board_position(page, 0.5, 0.9))
    rows = list(csv.reader(io.StringIO(exported(page, "Points (CSV)").read_text("utf-8-sig"))))
    assert [row[2] for row in rows] == ["class", "A", "A", "B", "C"]
    assert [float(cell) for cell in rows[1][:2]] == pytest.approx([1, -2], abs=0.03)


def test_edits_survive_other_data_and_can_be_given_up(visit):
    page = visit()
    page.mouse.click(*board_position(page, 0.5, 0.9))
    choose(page, "Data", "iris")
    expect_points(page, 150)
    choose(page, "Data", "moons")
    expect_points(page, 201)
    press(page, "Restore the original points")
    expect_points(page, 200)
    press(page, "Undo")
    expect_points(page, 201)


@pytest.mark.chromium_only("touch")
def test_touch_and_keyboard_draw_on_a_phone(visit):
    page = visit(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    page.touchscreen.tap(*board_position(page, 0.5, 0.9))
    expect_points(page, 201)
    board(page).focus()
    for key in ("2", "Shift+ArrowLeft", "Enter", "Shift+ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect_points(page, 203)
    page.keyboard.press("Delete")
    expect_points(page, 202)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390


@pytest.mark.nothing_ahead
def test_a_new_tree_lights_the_path_to_a_pointer_that_has_not_moved(visit):
    page = visit()
    lit = page.get_by_test_id("diagram").locator("g.node.iaa-lit")
    page.mouse.move(*board_position(page, 0.3, 0.9))
    page.evaluate(
        """() => {
            const board = document.querySelector('[data-testid=board]');
            const note = () => { window.firstLit = document.querySelectorAll('g.node.iaa-lit').length };
            new MutationObserver(note).observe(board, { attributeFilter: ['data-frame'] });
        }"""
    )
    for depth in (1, 2, 3):
        page.get_by_role("slider", name="Max depth", exact=True).fill(str(depth))
        settle(page)
        assert page.evaluate("window.firstLit") == lit.count() == depth + 1


def test_the_board_and_the_tree_light_each_other(visit):
    page = visit()
    diagram = page.get_by_test_id("diagram")
    page.mouse.move(*board_position(page, 0.3, 0.9))
    expect(page.locator(".iaa-readout")).to_contain_text("A: 100% (−2")
    expect(diagram.locator("g.node.iaa-lit")).to_have_count(4)
    hover_layer = board(page).locator("canvas").last
    page.mouse.move(700, 20)
    settle(page)
    unlit = hover_layer.evaluate("canvas => canvas.toDataURL()")
    test = diagram.locator("g.node[data-toggle]").last
    test.hover()
    settle(page)
    assert hover_layer.evaluate("canvas => canvas.toDataURL()") != unlit
    nodes = diagram.locator("g.node").count()
    test.click()
    expect(diagram.locator("g.node")).to_have_count(nodes - 2)
    width = diagram.locator("svg.iaa-graph").bounding_box()["width"]
    press(page, "Zoom in")
    assert diagram.locator("svg.iaa-graph").bounding_box()["width"] == pytest.approx(1.5 * width, rel=0.02)


def test_every_algorithm_fits_the_screen(visit):
    page = visit()
    for key in ALGORITHMS:
        choose(page, "Algorithm", key)
        expect(page.get_by_test_id("scores")).to_contain_text("5-fold")
        scrolling = page.evaluate(
            """async () => {
                await new Promise((done) => setTimeout(done, 100));  // a panel fits its pictures 40 ms after they come
                return [...document.querySelectorAll('[data-testid=stMain], .iaa-controls, .iaa-panel > .iaa-body')]
                    .filter((box) => box.scrollHeight > box.clientHeight + 1).map((box) => box.className);
            }"""
        )
        assert scrolling == [], key


def test_play_runs_through_the_epochs(visit):
    page = visit()
    choose(page, "Algorithm", "perceptron")
    epoch = page.get_by_role("slider", name="Epoch")
    epoch.fill("46")
    press(page, "Play")
    expect(epoch).to_have_value("50")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_penguins_upload_gives_a_boundary_and_outlives_a_change_of_page(visit, samples):
    page = visit()
    before = regions(page)
    page.locator("input[type=file]").set_input_files(samples / "penguins.csv")
    expect_points(page, 342)
    expect(page.get_by_role("button", name="Class Gentoo")).to_be_visible()
    expect(page.get_by_test_id("scores")).to_contain_text("5-fold")
    assert regions(page) != before
    choose(page, "Vertical axis", "body_mass_g")
    page.mouse.click(*board_position(page, 0.5, 0.5))
    page.get_by_label("Max depth").fill("2")
    page.get_by_role("link", name="Bayes").click()
    expect(page.get_by_role("tab").first).to_be_visible()
    page.get_by_role("link", name="Playground").click()
    expect(page.get_by_label("Max depth")).to_have_value("2")
    page.get_by_label("Min leaf").fill("3")
    settle(page)
    expect_points(page, 343)
    expect(page.get_by_test_id("diagram")).to_contain_text("depth 2")
    expect(page.get_by_label("Vertical axis")).to_have_value("body_mass_g")


def test_exports_show_the_model_on_screen(visit):
    page = visit()
    page.get_by_label("Max depth").fill("1")
    model = runpy.run_path(str(exported(page, "Python script")))["model"]
    assert model.n_leaves_ == 2
    page.keyboard.press("Escape")
    picture = Image.open(exported(page, "Download the plot as PNG")).convert("RGB")
    assert picture.width > 1000
    assert {(0x00, 0x72, 0xB2), (0xE6, 0x9F, 0x00)} <= {colour for _, colour in picture.getcolors(2**24)}


def test_an_outline_is_painted_with_fewer_corners_but_through_all_its_points(visit):
    corners, missed = visit().evaluate(
        """async () => {
          const { name } = performance.getEntriesByType('resource').find(({ name }) => name.endsWith('/regions.js'));
          const { polylines } = await import(name);
          const ring = Array.from({ length: 800 }, (_, i) => [Math.cos(i / 128), Math.sin(i / 128)].map((v) => v / 3));
          const points = [...ring, [0, 0], [0.4, 0], [0.2, 0]];  // the second line doubles back on itself
          let corners = 0;
          const { lineTo } = Path2D.prototype;
          Path2D.prototype.lineTo = function (...to) { corners += 1; lineTo.apply(this, to); };
          const path = new Path2D();
          path.addPath(polylines(Float32Array.from(points.flat()), [800, 3], false), new DOMMatrix().scale(500));
          const context = document.createElement('canvas').getContext('2d');
          Object.assign(context, { lineWidth: 0.6, lineCap: 'round', lineJoin: 'round' });
          return [corners, points.filter(([x, y]) => !context.isPointInStroke(path, 500 * x, 500 * y))];
        }"""
    )
    assert corners < 200
    assert missed == []


def test_hovering_shows_the_nearest_neighbours(visit):
    page = visit()
    choose(page, "Algorithm", "neighbours")
    page.mouse.move(*board_position(page, 0.5, 0.95))
    page.wait_for_function(
        """() => {
          const canvas = [...document.querySelectorAll('[data-testid=board] canvas')].pop();
          return canvas.getContext('2d').getImageData(0, 100, canvas.width, 200).data.some(Boolean);
        }"""
    )


def test_a_cleared_lesson_board_stays_put_and_takes_a_click(visit):
    page = visit("/svm")
    place = board_position(page, 0.8, 0.3)
    press(page, "Clear")
    expect_points(page, 0)
    assert board_position(page, 0.8, 0.3)[0] == pytest.approx(place[0], abs=20)
    page.mouse.click(*place)
    expect_points(page, 1)


def test_the_keyboard_moves_a_point_and_says_when_it_holds_one(visit):
    page = visit()
    choose(page, "Data", "blank")
    board(page).focus()
    page.keyboard.press("Enter")
    press(page, "Move")
    board(page).focus()
    for keys, said in (
        ("Shift+ArrowLeft Enter", "There is no point here"),
        ("Shift+ArrowRight Enter", "holding a point"),
    ):
        for key in keys.split():
            page.keyboard.press(key)
        expect(board(page).get_by_role("status")).to_contain_text(said)
    for key in ("Shift+ArrowUp", "Enter", "Shift+ArrowUp"):
        page.keyboard.press(key)
    expect(board(page).get_by_role("status")).not_to_contain_text("holding")
    (point,) = csv.DictReader(io.StringIO(exported(page, "Points (CSV)").read_text("utf-8-sig")))
    assert (float(point["x"]), float(point["y"])) == (0, 1)


def test_the_toolbars_buttons_keep_the_focus(visit):
    page = visit()
    for name in ("Add a class", "Undo", "Redo", "Clear", "Restore the original points"):
        button = page.get_by_role("button", name=name, exact=True)
        button.focus()
        page.keyboard.press("Enter")
        settle(page)
        expect(button).to_be_focused()
        expect(button).to_be_enabled(enabled=name == "Add a class")
