import pytest
from streamlit.testing.v1 import AppTest

from iaa_core.scene import Scene
from pages.shell.session import Visitor
from tests.conftest import ROOT

DIVERGED = {"source": "xor", "algorithm": "network", "network.rate": 10, "network.l2": 10}


@pytest.mark.parametrize(("settings", "why"), [({}, ""), ({"source": "blank"}, "add points"), (DIVERGED, "diverged")])
def test_a_script_is_offered_only_for_a_model(settings, why):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
    app.session_state["iaa-visitor"], app.session_state["iaa-export"] = Visitor(Scene(settings)), True
    (script,) = (button for button in app.run().get("download_button") if button.proto.label == "Python script")
    assert script.proto.disabled == bool(why)
    assert why in " ".join(caption.value for caption in app.caption)
