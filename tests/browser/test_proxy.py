import json
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests import serving
from tests.browser.conftest import require
from tests.browser.using import card, click, copy_link, download, enter, upload
from tests.known import ROOT
from tests.serving import visit


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """Two copies behind our nginx settings. Each has room for one visitor."""
    tmp_path = tmp_path_factory.mktemp("nginx")
    nginx = require(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")
    site = (ROOT / "deploy" / "nginx.conf").read_text()
    site = site.replace("/var/cache/gamecalc", "cache")
    settings = {"STREAMLIT_SERVER_BASE_URL_PATH": "odds", "GAMECALC_MAX_VISITORS": "1"}
    with ExitStack() as stack:
        for example in ("8501", "8502"):
            port = serving.free_port()
            stack.enter_context(serving.app(port=port, **settings))
            site = site.replace(f":{example};", f":{port};")
        port = serving.free_port()
        site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
        folders = "".join(
            f"{n}_temp_path {n};" for n in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        config = tmp_path / "nginx.conf"
        config.write_text(
            f"daemon off; master_process off; pid pid; events {{}} http "
            f"{{ access_log off; {folders}\n{site} }}"
        )
        url = f"http://127.0.0.1:{port}/odds"
        stack.enter_context(
            serving.running([nginx, "-p", str(tmp_path), "-c", str(config), "-e", "stderr"], url)
        )
        yield url


def test_a_first_visit_is_small_and_cached_and_a_full_house_waits(url, stranger, page):
    loaded = []
    stranger.on("requestfinished", lambda request: loaded.append(request))
    visit(stranger, f"{url}/attack_defense").wait_for_selector(".js-plotly-plot")
    stranger.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in loaded]
    sent = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"A first visit downloads {sent / 1e6:.1f} MB")
    assert 1e6 < sent < 3.5e6
    script = next(request.url for request in loaded if "PlotlyChart" in request.url)
    headers = stranger.request.get(script).headers
    assert (headers["x-cache"], headers["content-encoding"]) == ("HIT", "gzip")
    assert "immutable" in headers["cache-control"]

    visit(page, f"{url}/playtest_plan?v=1&players=5")
    expect(page.get_by_role("heading", name="Every seat")).to_be_visible()
    visit(stranger, f"{url}/playtest_plan?v=1&players=2")  # a reload keeps its place
    expect(card(stranger, "Fair share")).to_have_text("50.00%")
    stranger.close()
    expect(card(page, "Fair share")).to_have_text("20.00%", timeout=30_000)
    page.goto("about:blank")


def test_two_copies_behind_nginx_under_a_sub_path(url, page):
    visit(page, f"{url}/")
    click(page, "link", "Chess match")
    enter(page, "Games left", 2)
    link = copy_link(page)
    assert link.startswith(f"{url}/chess_match?v=1&")
    tied = card(page, "Tied match").inner_text()
    expect(card(visit(page, link), "Tied match")).to_have_text(tied)
    click(page, "button", "Export")
    assert json.loads(download(page, "for programs"))["inputs"]["games"] == 2

    visit(page, f"{url}/chess_event")
    click(page, "radio", "Upload")
    upload(page, "games.csv", b"opponent,result\n1800,1\n1800,0\n")
    expect(card(page, "Performance (FIDE)")).to_have_text("1800")
    page.goto("about:blank")
