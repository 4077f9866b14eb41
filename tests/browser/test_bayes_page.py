from playwright.sync_api import expect

from tests.browser.driving import board_position, choose, open_tab, settle, slider_position


def test_from_the_theorem_to_the_animal(visit):
    page = visit("/bayes")
    expect(page.locator(".iaa-bayes-theorem")).to_contain_text("= 0.0002")
    prior = page.get_by_role("textbox", name="Prior")
    prior.fill("50%")
    prior.press("Enter")
    expect(page.get_by_text("These numbers cannot all be true")).to_be_visible()

    open_tab(page, "Count")
    page.get_by_role("button", name="1/13", exact=True).click()
    expect(page.get_by_test_id("rows").locator(".iaa-marked")).to_contain_text(["leopard shark"])

    open_tab(page, "Classify")
    posterior = page.get_by_test_id("posterior")
    choose(page, "Give Birth", "(blank)")
    expect(posterior).to_contain_text("0.592")
    choose(page, "Give Birth", "yes")
    expect(posterior.locator(".iaa-marked")).to_contain_text("mammals0.885")
    page.get_by_role("radio", name="m-estimate").check()
    expect(posterior).to_contain_text("0.767")


def test_a_zero_mends_and_naive_fails(visit):
    page = visit("/bayes")
    open_tab(page, "Zero frequency")
    choose(page, "Table", "Tax")
    expect(page.get_by_test_id("diagram")).to_contain_text("0/3 = 0")
    page.get_by_role("radio", name="Laplace").check()
    expect(page.get_by_test_id("diagram")).to_contain_text("(0 + 1)/(3 + 3)")
    choose(page, "Table", "Animals")
    expect(page.get_by_test_id("diagram")).to_contain_text("mammals")

    open_tab(page, "When “naive” fails")
    expect(page.get_by_test_id("diagram")).to_contain_text("Naive Bayes: 50% right")
    page.mouse.click(*board_position(page, 0.8, 0.8))
    expect(page.get_by_test_id("board")).to_have_attribute("data-points", "161")

    open_tab(page, "On a table")
    expect(page.get_by_test_id("confidence")).to_contain_text("Now0.988")
    page.mouse.click(*slider_position(page.get_by_role("slider", name="Copies"), 0.5))
    expect(page.get_by_test_id("confidence")).to_contain_text("Now0.999")

    open_tab(page, "Belief network")
    page.get_by_test_id("diagram").get_by_role("button", name="Can Fly").click()
    settle(page)
    expect(page.get_by_test_id("confidence")).to_contain_text("P(Can Fly | class, Live in Water)")
