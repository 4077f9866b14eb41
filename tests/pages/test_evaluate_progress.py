from streamlit.testing.v1 import AppTest

from pages.shell.evaluate import progress


def script():
    import streamlit as st

    from pages.shell.evaluate.progress import finished

    def job():
        yield 0.25
        yield 1.0
        return "done"

    st.text(finished(job(), "Training") or "waiting")


def test_long_work_pauses_until_it_is_asked_to_go_on(monkeypatch):
    monkeypatch.setattr(progress, "SECONDS", -1.0)
    app = AppTest.from_function(script, default_timeout=30).run()
    assert app.text[0].value == "waiting"
    assert "paused at 25%" in app.get("progress")[0].proto.text
    monkeypatch.setattr(progress, "SECONDS", 60.0)
    app.button[0].click().run()
    assert (app.text[0].value, len(app.button)) == ("done", 0)
