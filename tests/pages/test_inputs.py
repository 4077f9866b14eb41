from tests.pages.apps import app_at, visitor_of


def test_a_request_that_still_holds_a_widgets_old_value_does_not_undo_a_change_made_elsewhere():
    app = app_at("Practice").run()
    on_its_way = app._tree.get_widget_states()
    next(button for button in app.button if button.label == "Next problem").click().run()
    dealt = app.number_input[0].value
    assert visitor_of(app).scene.settings["practice.problem.seed"] == dealt > 1
    assert app._run(on_its_way).number_input[0].value == dealt


def test_a_widget_has_its_value_as_its_default_and_stays_for_as_long_as_it_shows_it():
    app = app_at("Practice").run()
    key = app.number_input[0].key
    (field,) = app.number_input[0].set_value(7).run().number_input
    assert (field.key, field.proto.default, visitor_of(app).scene.settings["practice.problem.seed"]) == (key, 7, 7)
