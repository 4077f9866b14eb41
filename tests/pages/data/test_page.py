import pytest

from iaa_core.data.builtin import load_table
from pages.workspace.formats.links import open_token
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from tests.pages.apps import app_at, go_to, visitor_of


def data_page(scene):
    app = app_at("Playground", scene)
    go_to(app, "Data").run()
    assert not app.exception
    return app


def menu(app, label):
    return next(box for box in app.selectbox if box.label == label)


def choose_class(app, name):
    menu(app, "Class column").select(name).run()
    assert not app.exception
    return visitor_of(app).scene.table


def test_a_change_to_a_built_in_table_makes_a_copy():
    copy = choose_class(data_page(Scene({"source": "tax"})), "Refund")
    assert (copy.name, copy.y.name, load_table("tax").y.name) == ("Tax (my copy)", "Refund", "Cheat")


def test_a_table_from_a_link_has_no_file_but_can_be_changed():
    app = data_page(Scene({"data.tab": "Reading"}).with_table(OwnTable.of_dataset(load_table("penguins"))))
    changed = choose_class(app, "sex")
    assert (changed.name, len(changed.y), "species" in changed.X) == ("Penguins", 333, True)


def test_an_empty_board_says_what_to_do():
    assert "Draw some points" in data_page(Scene({"source": "blank"})).warning[0].value


def test_a_change_to_a_built_in_table_does_not_cost_the_visitor_their_own():
    app = data_page(Scene().with_table(OwnTable.of_dataset(load_table("penguins"))).with_settings({"source": "tax"}))
    choose_class(app, "Refund")
    for name, target in [("Penguins", "species"), ("Tax (my copy)", "Refund")]:
        keys = {name: key for key, name in visitor_of(app).scene.own_tables.items()}
        app.selectbox[0].select(keys[name]).run()
        table = visitor_of(app).scene.table
        assert (table.name, table.y.name) == (name, target)


def test_a_close_call_about_the_class_is_asked_until_it_is_answered(faults):
    app = data_page(Scene().with_table(OwnTable.of_file("close.csv", (faults / "class-in-middle.csv").read_bytes())))
    answers = [button for button in app.button if button.key and button.key.startswith("iaa-class-answer")]
    assert [button.label for button in answers] == ["default", "job"]
    answers[1].click().run()
    assert visitor_of(app).scene.table.y.name == answers[1].label
    assert not any("Which column is the class" in text.value for text in app.markdown)


def test_a_reading_choice_that_fails_is_named_and_can_be_taken_back():
    table = OwnTable.of_file("mine.csv", b"u,v,kind\n1,2,a\n2,1,b\n2,1,a\n").with_target("v")
    app = data_page(Scene({"data.tab": "Reading"}).with_table(table))
    menu(app, "Separator").select(";").run()
    assert "cannot be read with Separator set to “Semicolon" in app.error[0].value
    menu(app, "Separator").select(",").run()
    assert (len(app.error), visitor_of(app).scene.table.y.name) == (0, "v")


def test_a_link_holds_the_column_on_show_and_not_one_left_from_another_table():
    app = data_page(Scene({"source": "tax", "data.tab": "Columns", "data.columns.column": "petal width"}))
    app.session_state["iaa-share"] = True
    linked = open_token(app.run().code[0].value.partition("?scene=")[2]).scene
    assert linked.settings["data.columns.column"] == menu(app, "Column").value == "Tid"


@pytest.mark.parametrize("tab", ["Columns", "Reading"])
def test_each_input_has_its_value_as_its_default_for_a_browser_that_draws_it_late(tab):
    lines = ["A title", "a;size;b", *(f"{i % 3};{i * 7},5;{'xy?'[i % 3]}" for i in range(60))]
    table = OwnTable.of_file("t.csv", "\n".join(lines).encode()).with_target("size")
    table = table.with_meaning(decimal=",", bins=4, equal_widths=True, merge_case=True)
    app = data_page(Scene({"data.tab": tab, "data.columns.column": "b"}).with_table(table))
    assert len(app.selectbox) >= 5
    for box in app.selectbox:
        assert box.proto.default == box.index, box.label
    for widget in (*app.toggle, *app.number_input):
        assert widget.proto.default == widget.value, widget.label
    for widget in (*app.multiselect, *app.button_group):
        assert list(widget.proto.default) == list(widget.indices) != [], widget.label
