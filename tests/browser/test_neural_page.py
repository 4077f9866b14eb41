from playwright.sync_api import expect

from tests.browser.driving import open_tab, settle, slider_position


def slider_of_tab(page, name, control):
    open_tab(page, name)
    return page.get_by_role("slider", name=control)


def test_one_neuron_follows_its_sliders_during_a_drag(visit):
    page = visit("/neural")
    scores, threshold = page.get_by_test_id("scores"), page.get_by_role("slider", name="Threshold")
    page.get_by_label("Gate").select_option("or")
    expect(scores).to_contain_text("2 of 4 right")
    page.mouse.move(*slider_position(threshold, 0.7))
    page.mouse.down()
    page.mouse.move(*slider_position(threshold, 0.55), steps=3)
    expect(scores).to_contain_text("4 of 4 right")
    expect(page.get_by_test_id("diagram")).to_contain_text("t = 0.1")
    page.mouse.up()

    page.get_by_label("Gate").select_option("majority")
    expect(scores).to_contain_text("5 of 8 right")
    expect(scores).to_contain_text("at least two inputs")
    edges = page.get_by_test_id("cut").locator("svg[role=img] path").first
    before = edges.get_attribute("d")
    page.get_by_role("slider", name="Turn the cube").press("ArrowRight")
    expect(edges).not_to_have_attribute("d", before)
    page.get_by_test_id("cut").locator("svg[role=img]").hover()
    page.mouse.down()
    page.mouse.move(1360, 760, steps=3)
    page.mouse.up()
    expect(page.get_by_role("slider", name="Turn the cube")).to_have_attribute("aria-valuetext", "180°")
    expect(page.get_by_role("slider", name="Tilt the cube")).to_have_attribute("aria-valuetext", "90°")


def test_from_one_line_to_backpropagation(visit):
    page = visit("/neural")
    scores, diagram = page.get_by_test_id("scores"), page.get_by_test_id("diagram")
    slider_of_tab(page, "Learning", "Update").press("End")
    expect(scores).to_contain_text("Settled")
    page.get_by_label("Data", exact=True).select_option("XOR")
    expect(scores).to_contain_text("never settles")

    epoch = slider_of_tab(page, "A hidden layer", "Epoch")
    expect(scores).to_contain_text("4 of 4 right")
    epoch.press("Home")
    expect(scores).not_to_contain_text("4 of 4 right")

    slider_of_tab(page, "Backpropagation", "Stage").press("End")
    expect(diagram).to_contain_text("E after the step")
    _, before, after = map(float, diagram.locator("dd").all_inner_texts())
    assert after < before


def test_training_plays_overfits_and_diverges(visit):
    page = visit("/neural")
    epoch, scores = slider_of_tab(page, "Train", "Epoch"), page.get_by_test_id("scores")
    expect(scores).to_contain_text("overfits")
    thumbnails = page.get_by_test_id("diagram").get_by_role("img")
    expect(thumbnails).to_have_count(2)
    expect(thumbnails.first).not_to_have_js_property("naturalWidth", 0)

    epoch.press("Home")
    settle(page)
    untrained = thumbnails.first.get_attribute("src")
    page.get_by_role("button", name="Play").click()
    expect(thumbnails.first).not_to_have_attribute("src", untrained)
    page.get_by_role("button", name="Pause").click()

    width = page.get_by_test_id("board").bounding_box()["width"]
    page.get_by_role("slider", name="Learning rate").press("End")
    page.get_by_role("slider", name="L2 penalty").press("End")
    expect(page.locator(".iaa-hint")).to_contain_text("diverged")
    expect(scores).to_have_count(0)
    assert page.get_by_test_id("board").bounding_box()["width"] == width


def test_the_playgrounds_network_shows_its_units_and_takes_a_size_for_each_layer(visit):
    page = visit("/")
    page.get_by_label("Algorithm").select_option("network")
    diagram = page.get_by_test_id("diagram")
    expect(diagram.locator("image")).to_have_count(2)
    expect(diagram).to_contain_text("Hold out some points")
    expect(page.get_by_role("slider", name="Batch size")).to_have_count(0)

    page.get_by_text("More settings").click()
    page.get_by_role("slider", name="Units in layer 2").press("Home")
    expect(diagram.get_by_role("img", name="layers of 2, 8, 1, 1 units")).to_be_visible()
    page.get_by_role("slider", name="Batch size").press("Home")
    expect(page.locator(".iaa-live")).to_contain_text("of the 200 rows, which take turns")
