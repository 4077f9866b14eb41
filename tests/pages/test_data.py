from streamlit.testing.v1 import AppTest

from iaa_core.data.builtin import load_table
from iaa_core.data.location import APP_FOLDER
from iaa_core.scene import Scene
from pages.widgets.state import Visitor


def data_page(scene):
    app = AppTest.from_file(APP_FOLDER / "app.py", default_timeout=60)
    app.session_state["iaa-visitor"] = Visitor(scene)
    app.switch_page("pages/data.py").run()
    assert not app.exception
    return app


def choose_class(app, name):
    app.selectbox(key="iaa-data-upload-target").select(name).run()
    assert not app.exception
    return app.session_state["iaa-visitor"].scene.upload


def test_a_change_to_a_built_in_table_makes_a_copy():
    copy = choose_class(data_page(Scene({"source": "tax"})), "Refund")
    assert (copy.name, copy.y.name, load_table("tax").y.name) == ("Tax (my copy)", "Refund", "Cheat")


def test_a_table_from_a_link_has_no_file_but_can_be_changed():
    app = data_page(Scene({"data.tab": "Reading"}).with_upload(load_table("penguins")))
    changed = choose_class(app, "sex")
    assert (changed.name, len(changed.y), "species" in changed.X) == ("Penguins", 333, True)


def test_an_empty_board_says_what_to_do():
    assert "Draw some points" in data_page(Scene({"source": "blank"})).warning[0].value


def test_a_change_to_a_built_in_table_does_not_cost_the_visitor_their_own():
    app = data_page(Scene().with_upload(load_table("penguins")).with_settings({"source": "tax"}))
    choose_class(app, "Refund")
    for name, target in [("Penguins", "species"), ("Tax (my copy)", "Refund")]:
        app.selectbox[0].select(f"earlier:{name}").run()
        table = app.session_state["iaa-visitor"].scene.table
        assert (table.name, table.y.name) == (name, target)
