from streamlit.testing.v1 import AppTest

from tests.known import ROOT


def open_page(address, **query):
    app = AppTest.from_file(str(ROOT / "streamlit_app.py"), default_timeout=60)
    app.run()
    app.query_params.update(query)
    return checked(app.switch_page(f"pages/{address}.py").run())


def checked(app):
    assert not app.exception, "see the captured log"
    return app


def run(app):
    return checked(app.run())


def unescaped(markdown):
    return markdown.replace("\\", "").replace("\u2060", "")


def cards(app):
    return {unescaped(card.label): unescaped(card.value) for card in app.metric}


def widget(app, kind, label):
    return next(each for each in app.get(kind) if unescaped(each.label) == label)


def tab_key(address):
    return f"{address.replace('_', '-')}:tab"


def open_tab(app, address, label):
    app.session_state[tab_key(address)] = label
    return run(app)
