"""A real server on loopback and a real browser, for tests, benchmarks and install checks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import Browser, Page, sync_playwright

GAMECALC = (sys.executable, "-m", "gamecalc", "serve", "--headless", "--port")
_QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
_QUIET += ["--disable-background-networking", "--disable-component-update"]


class Server(NamedTuple):
    url: str
    pid: int


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def running(
    command: Sequence[str], url: str, env: Mapping[str, str] | None = None, cwd: Path | None = None
) -> Iterator[Server]:
    """Run a command for as long as the block, from when the app at the address is healthy."""
    environment = os.environ | dict(env or {})
    with subprocess.Popen(command, env=environment, cwd=cwd, stdout=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + 60
            while not _is_healthy(url):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command} did not start")
                time.sleep(0.1)
            yield Server(url, process.pid)
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()


def _is_healthy(url: str) -> bool:
    try:
        with build_opener(ProxyHandler({})).open(f"{url}/_stcore/health", timeout=2):
            return True
    except OSError:
        return False


@contextmanager
def app(
    command: Sequence[str] = GAMECALC, port: int | None = None, cwd: Path | None = None, **env: str
) -> Iterator[Server]:
    """The command ends with its flag for the port."""
    port = port or free_port()
    url = f"http://127.0.0.1:{port}/{env.get('STREAMLIT_SERVER_BASE_URL_PATH', '')}".rstrip("/")
    with running([*command, str(port)], url, env, cwd) as server:
        yield server


def find_chromium() -> str | None:
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)


def settle(page: Page) -> None:
    """Wait until the page has stopped running, and stays so."""
    for _ in range(2):
        page.wait_for_timeout(200)
        page.wait_for_selector('[data-test-script-state="notRunning"]', state="attached")
    page.wait_for_function("!document.querySelector('[data-testid=stSkeleton]')")


def visit(page: Page, url: str) -> Page:
    page.goto(url)
    page.wait_for_selector("h1")
    settle(page)
    return page


def go(page: Page, url: str, title: str) -> Page:
    """From one page to another by a step in the history, which spares loading the app again."""
    page.evaluate("url => history.pushState({}, '', url)", url)
    page.evaluate("dispatchEvent(new PopStateEvent('popstate'))")
    page.get_by_role("heading", name=title, level=1, exact=True).wait_for()
    settle(page)
    return page
