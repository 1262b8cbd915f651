"""Where the app's pages are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

APP_FOLDER = _PACKAGE / "app" if (_PACKAGE / "app").is_dir() else _PACKAGE.parent
"""A wheel carries the app inside the package. A checkout has it at the top."""
