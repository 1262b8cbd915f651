"""What the browser keeps: across reloads, tabs, restarts and disconnections."""

import json

import pytest
from playwright.sync_api import expect

from tests import serving
from tests.browser.using import box, card, click, download, enter, slide, upload
from tests.known import known
from tests.serving import settle, visit

CHECK = "armor = 12 in 5..25; d20 %2B {} >= armor"


def stored(page):
    return page.evaluate("({...localStorage})")


def store(page, server, records):
    page.goto(f"{server}/_stcore/health")
    page.evaluate("records => Object.assign(localStorage, records) && null", records)


def save(page, name, lowest=None):
    click(page, "button", "Save")
    if lowest:
        enter(page, "From %", lowest)
    enter(page, "Name", name)
    click(page, "button", "Save to my game")
    expect(page.get_by_text(f"Saved {name} in")).to_be_visible()


def mechanics(page):
    return page.locator(".mechanic h4")


def test_a_game_outlives_its_tab_and_the_server_and_runs_the_same(stranger, cli, tmp_path):
    port, context = serving.free_port(), stranger.context
    with serving.app(port=port) as server:
        for bonus in (2, 5):
            save(
                visit(stranger, f"{server.url}/dice?formula={CHECK.format(bonus)}"),
                f"Plus {bonus}",
                55,
            )
        stranger.close()
    with serving.app(port=port) as server:
        page = visit(context.new_page(), server.url)
        expect(page.get_by_role("link", name="Continue")).to_contain_text("Plus 5")
        click(page, "link", "2 mechanics")
        page.get_by_role("combobox", name="Share a number").click()
        click(page, "option", "Armor")
        slide(page, "Armor")
        expect(page.get_by_test_id("stAlert")).to_contain_text(
            "Plus 2: Chance of yes went from 55.00% to 50.00%"
        )
        click(page, "button", "Export")
        (path := tmp_path / "game.json").write_bytes(download(page, "JSON"))
    done = cli("run", path)
    assert done.exit_code == 1
    assert "FAILED Plus 2: chance is 50.00%" in done.stdout
    assert "1 of 2 expectations met" in done.stdout


def test_an_open_tab_loses_nothing_when_the_server_forgets_it(page):
    """A restart and a long disconnection both leave the tab with a server that never knew it."""
    port, settings = serving.free_port(), {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}
    lines, is_offline = [], False

    def connect(line):
        if is_offline:
            line.close()
        else:
            lines.extend([line, line.connect_to_server()])

    def carries_on(target, chance):
        expect(box(page, "Attack target")).to_be_enabled(timeout=60_000)
        settle(page)
        enter(page, "Attack target", target)
        expect(card(page, "Attack hit chance")).to_have_text(chance)
        expect(page.get_by_role("button", name="Remove")).to_have_count(1)

    page = page.context.new_page()
    page.route_web_socket("**/_stcore/stream", connect)
    with serving.app(port=port, **settings) as server:
        visit(page, f"{server.url}/attack_defense?view.tab=compare")
        click(page, "button", "Pin these inputs")
        slide(page, "Attack dice", "ArrowLeft")
        is_offline = True
        for line in lines:
            line.close()
        expect(box(page, "Attack target")).to_be_disabled()
        page.wait_for_timeout(2_000)
        is_offline = False
        carries_on(8, "41.67%")
    expect(box(page, "Attack target")).to_be_disabled()
    with serving.app(port=port, **settings):
        carries_on(7, "58.33%")
    page.close()


def test_a_link_wins_but_replaces_what_is_stored_only_after_a_change(page, server):
    slide(visit(page, f"{server}/board_game"), "Players")
    visit(page, f"{server}/board_game?v=1&players=2")
    expect(card(page, "Fair share")).to_have_text("50.00%")
    page.add_init_script(
        """window.seen = new Set();
        new MutationObserver(() => document.querySelectorAll('[data-testid=stMetricValue]')
          .forEach(card => seen.add(card.textContent)))
          .observe(document, {subtree: true, childList: true, characterData: true})"""
    )
    expect(card(visit(page, f"{server}/board_game"), "Fair share")).to_have_text("20.00%")
    assert "25.00%" not in page.evaluate("[...seen]"), "the defaults flashed"
    visit(page, f"{server}/board_game?v=1&players=2")
    click(page, "button", "Undo")
    expect(card(page, "Fair share")).to_have_text("20.00%")


def test_two_tabs_keep_each_others_saves_and_a_stranger_sees_neither(page, stranger, server):
    save(visit(page, f"{server}/chess"), "First")
    other = visit(page.context.new_page(), f"{server}/risk")
    save(page, "Second")
    save(other, "Third")
    other.close()
    click(page, "link", "My game")
    expect(mechanics(page)).to_have_text(["First", "Second", "Third"])
    expect(mechanics(visit(stranger, f"{server}/my_game")).first).to_have_text("Sword attack")
    page.get_by_text("Rename, load or remove").click()
    click(page, "button", "Forget everything")
    click(page, "button", "Yes, forget everything")
    expect(mechanics(page).first).to_have_text("Sword attack")
    assert not [key for key in stored(page) if key.startswith("gamecalc/")]


def test_the_first_storage_format_opens_with_its_typed_games_and_no_upload_joins_it(page, server):
    store(page, server, known("storage_version_1"))
    expect(visit(page, f"{server}/my_game").get_by_text("5 of 5 targets are met")).to_be_visible()
    expect(visit(page, f"{server}/playtest").get_by_text("Ivo beat Nell, 3 to 9")).to_be_visible()
    click(page, "radio", "Upload")
    upload(page, "log.csv", b"winner,loser\nSecret,Other\n")
    expect(page.get_by_text("Secret beat Other")).to_be_visible()
    assert "Secret" not in str(stored(page))


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "can't be read"), ('{"version": 9}', "a newer release")]
)
def test_what_cannot_be_read_is_kept_and_offered(page, server, text, cause):
    store(page, server, {"gamecalc/page/board-game": text})
    slide(visit(page, f"{server}/board_game"), "Players")
    expect(page.get_by_test_id("stAlert")).to_contain_text(cause)
    assert stored(page)["gamecalc/page/board-game"] == text
    assert json.loads(download(page, "Download the stored data")) == {"page/board-game": text}


@pytest.mark.parametrize(
    ("error", "words"), [("SecurityError", "does not let"), ("QuotaExceededError", "is full")]
)
def test_blocked_or_full_storage_says_so_and_offers_the_file(page, server, error, words):
    page = page.context.new_page()
    page.add_init_script(
        f"""const set = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, text) {{
          if (key.startsWith('gamecalc/')) throw new DOMException('', '{error}');
          set.call(this, key, text) }}"""
    )
    slide(visit(page, f"{server}/board_game"), "Players")
    expect(page.get_by_test_id("stAlert")).to_contain_text(words)
    assert json.loads(download(page, "Download it"))["scenarios"][0]["inputs"]["players"] == 5
    page.close()
