from streamlit.testing.v1 import AppTest


def cut_short_once():
    import streamlit as st

    from pages.shell import inputs

    st.selectbox("Class column", ["first", "second"], **inputs.showing("column", "second", print))
    if "ran" not in st.session_state:
        st.session_state["ran"] = True
        st.rerun()


def test_a_widget_is_sent_its_value_again_if_the_run_that_gave_it_was_cut_short():
    (menu,) = AppTest.from_function(cut_short_once, default_timeout=60).run().selectbox
    assert (menu.proto.set_value, menu.proto.raw_value) == (True, "second")
