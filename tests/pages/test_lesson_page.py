from tests.pages.apps import app_at, go_to


def test_the_code_stays_open_when_the_page_runs_again_but_not_after_another_page():
    app = app_at("Trees").run()
    next(button for button in app.button if button.label == "Show the code").click().run()
    assert "def entropy" in "".join(code.value for code in app.run().code)
    assert not go_to(go_to(app, "Data").run(), "Trees").run().code
