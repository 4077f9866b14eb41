from streamlit.testing.v1 import AppTest

from tests.conftest import ROOT


def test_the_code_stays_open_when_the_page_runs_again_but_not_after_another_page():
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60).switch_page("pages/trees.py").run()
    next(button for button in app.button if button.label == "Show the code").click().run()
    assert "def entropy" in "".join(code.value for code in app.run().code)
    assert not app.switch_page("pages/data.py").run().switch_page("pages/trees.py").run().code
