import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

from playwright.sync_api import expect

from gamecalc.catalog import CATALOG
from tests import serving
from tests.browser.using import card, cards, click, copy_link, enter, slide
from tests.serving import settle, visit

CHANGES = {
    "attack_defense": ("Attack modifier", 2),
    "dice": ("Formula", "bonus = 2 in 0..5\n2d6 + bonus # a & b"),
    "duel": ("Damage dice", None),
    "risk": ("Further territories", "3,2"),
    "battle": ("Round limit", 2),
    "board_game": ("Skill weight", None),
    "playtest_plan": ("Suspected win rate (%)", 40),
    "chess": ("Your rating", 1720),
    "chess_match": ("Your lead", -1),
}


def change(page, address):
    label, value = CHANGES[address]
    if address in ("attack_defense", "battle", "board_game"):
        page.get_by_text("Advanced", exact=True).click()
    if address == "duel":
        page.get_by_role("spinbutton", name="To-hit bonus").last.press("ArrowUp")
        settle(page)
    elif value is None:
        slide(page, label)
    else:
        enter(page, label, value)


def test_every_link_gives_the_same_cards_after_a_restart(page, stranger):
    assert CHANGES.keys() == {calculator.address for calculator in CATALOG.values()}
    port, shared = serving.free_port(), {}
    with serving.app(port=port) as server:
        for address in CHANGES:
            before = cards(visit(page, f"{server.url}/{address}"))
            expect(page).to_have_url(re.compile("v=1"))
            opening = page.url
            change(page, address)
            expect(page).not_to_have_url(opening)
            link = copy_link(page)
            expect(page).to_have_url(link)
            shared[link] = cards(page)
            assert shared[link] != before
    with serving.app(port=port):
        for link, expected in shared.items():
            shown = visit(stranger, link).get_by_test_id("stMetric")
            expect(shown).to_have_text(expected, use_inner_text=True)


def test_a_deep_link_to_a_fresh_server_and_a_slider(page):
    inputs = "attack_dice=2&attack_target=8&defense_dice=1&defense_target=5"
    with serving.app() as server:
        visit(page, f"{server.url}/attack_defense?{inputs}")
        expect(card(page, "Hit chance")).to_have_text("41.67%")
        expect(card(page, "Defense chance")).to_have_text("33.33%")
        expect(page.get_by_text("Dice and battles").last).to_be_visible()
        bars = page.locator(".js-plotly-plot .subplot.xy .point")
        expect(bars).to_have_count(11)
        slide(page, "Attack dice")
        expect(card(page, "Hit chance")).to_have_text("83.80%")
        expect(bars).to_have_count(16)


def test_inputs_survive_reloading_and_leaving_and_do_not_flood_the_history(page, server):
    visit(page, f"{server}/board_game")
    entries = page.evaluate("history.length")
    assert entries < 45, "a browser stops counting at 50"
    for _ in range(3):
        slide(page, "Players")
    expect(page).to_have_url(re.compile("players=7"))
    assert page.evaluate("history.length") == entries
    page.reload()
    expect(card(page, "Fair share")).to_have_text("14.29%")
    click(page, "link", "Build a table from real playtests")
    expect(page.get_by_text("Players at the table")).to_be_visible()
    page.go_back()
    expect(card(page, "Fair share")).to_have_text("14.29%")
    click(page, "link", "Home")
    click(page, "link", "Board game win chance")
    expect(card(page, "Fair share")).to_have_text("14.29%")
    click(page, "button", "Reset")
    expect(card(page, "Fair share")).to_have_text("25.00%")


def test_a_click_while_the_page_loads_keeps_the_links_values(page, server):
    page.goto(f"{server}/attack_defense?attack_dice=9&attack_target=30")
    page.get_by_role("tab", name="Compare").dispatch_event("click")
    settle(page)
    expect(page.get_by_role("spinbutton", name="Attack target")).to_have_value("30")


def test_text_in_a_link_stays_text(page, server):
    text = "![i](http://x.invalid/i) <b>*a*</b> www.x.invalid a@x.invalid :smile: $x$"
    for url in (
        f"{server}/dice?formula={quote(repr(text))}",
        f"{server}/chess?{quote(text[:38])}=1",
    ):
        main = visit(page, url).get_by_test_id("stMain")
        expect(main.get_by_test_id("stMetric").first).to_be_visible()
        assert text[:38] in main.inner_text().replace("\u2060", "")
        assert main.locator('a[href*="invalid"], img[src*="invalid"], em, .katex').count() == 0


def test_the_embed_works_in_another_origins_frame(page, server, tmp_path):
    visit(page, f"{server}/chess?rating=1600")
    click(page, "button", "Share")
    (tmp_path / "index.html").write_text(page.get_by_text("<iframe").inner_text())
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        page.goto(f"http://localhost:{site.server_port}/")
        frame = page.frame_locator("iframe")
        expect(card(frame, "Expected score")).to_have_text("0.5")
        frame.get_by_role("spinbutton", name="Your rating").press("ArrowUp")
        expect(card(frame, "Expected score")).to_have_text("0.53")
        expect(frame.get_by_role("tab").or_(frame.get_by_text("Board games"))).to_have_count(0)
        site.shutdown()
