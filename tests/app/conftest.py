import pytest

from gamecalc.ui.charts import figures


@pytest.fixture(autouse=True)
def _validate_figures(monkeypatch):
    monkeypatch.setattr(figures, "VALIDATE", True)
