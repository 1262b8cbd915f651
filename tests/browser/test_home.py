from playwright.sync_api import expect

from tests.browser.using import card, click, enter, slide
from tests.serving import settle, visit


def test_a_stranger_plays_with_a_roll_and_follows_cards(page, server):
    visit(page, server)
    answer = page.get_by_role("heading", name="of the time")
    slide(page, "Target")
    expect(answer).to_have_text("3d6 rolls 13 or more 25.93% of the time.")
    click(page, "radio", "Advantage")
    expect(answer).to_have_text("2d20kh1 rolls 13 or more 64.00% of the time.")
    enter(page, "Type any roll", "d4")
    slide(page, "Target")
    expect(answer).to_have_text("d4 rolls 3 or more 50.00% of the time.")

    corner = page.get_by_test_id("stGridCell").filter(has_text="Chess game").first
    box = corner.bounding_box()
    corner.click(position={"x": box["width"] - 8, "y": box["height"] - 8})
    expect(page.get_by_role("heading", name="Chess game", level=1)).to_be_visible()
    page.go_back()
    settle(page)
    expect(answer).to_contain_text("d4 rolls 3")
    click(page, "link", "45% at a table of three")
    expect(card(page, "Fair share")).to_have_text("33.33%")
