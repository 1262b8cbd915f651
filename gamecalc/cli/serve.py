"""Starting the app."""

import os
import subprocess
import sys

import click

from gamecalc.installation import APP_FOLDER


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="[default 8501, or the next one free]")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves the network.")
@click.option("--headless", is_flag=True, help="Do not open a browser.")
def serve(port: int | None, host: str, headless: bool) -> None:
    """Start the app. So does gamecalc with no command."""
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        str(APP_FOLDER / "streamlit_app.py"),
        f"--server.address={host}",
    ]
    if port:
        command.append(f"--server.port={port}")
    if headless:
        command.append("--server.headless=true")
    if budget := click.get_current_context().find_root().params.get("budget"):
        os.environ["GAMECALC_BUDGET"] = budget
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # visitors already share the processors
    os.environ.setdefault("MALLOC_ARENA_MAX", "2")  # every rerun is a new thread
    if sys.platform == "win32":
        raise click.exceptions.Exit(subprocess.call(command))
    os.execv(sys.executable, command)
