"""The inputs for renaming columns: one at a time, or all at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import streamlit as st

from iaa_core.errors import DataError
from pages.data.renaming import names_typed, with_renamed_columns
from pages.shell import session
from pages.shell.fields import Fields
from pages.shell.messages import plain
from pages.shell.tables import Shown
from pages.workspace.table import LONGEST_COLUMN_NAME

_REFUSED = "iaa-names-refused"


def one_name(shown: Shown, name: str) -> None:
    def rename(new: str) -> None:
        session.visitor().table_problem = _rename(shown, lambda: {name: new})

    Fields(("name", shown.key, name)).line("Name", name, rename, LONGEST_COLUMN_NAME)


def all_names(shown: Shown) -> None:
    """What was typed stays in the form if it is refused."""
    old = shown.table.column_names
    key = f"iaa-names-{shown.table.digest}"

    def rename() -> None:
        st.session_state[_REFUSED] = _rename(shown, lambda: names_typed(session.widget_values()[key], old))

    with st.popover("Rename columns", icon=":material/edit:"), st.form(f"{key}-form", border=False):
        if problem := st.session_state.pop(_REFUSED, ""):
            st.error(plain(problem), width=340)
        label = "One name on each line, in this order. Or paste a row of names."
        st.text_area(label, "\n".join(old), key=key, height=min(240, 70 + 23 * len(old)), width=340)
        st.form_submit_button("Use these names", on_click=session.action(key, rename), type="primary")


def _rename(shown: Shown, wanted: Callable[[], Mapping[str, str]]) -> str:
    """Returns the reason if the names are refused."""
    try:
        shown.table.with_names(names := wanted())  # so that no copy is made for names that are refused
        if not shown.key:  # a built-in table
            shown.use(shown.table)
        scene = session.scene()
        session.set_scene(with_renamed_columns(scene, shown.key or scene.source, names))
    except DataError as error:
        return f"No column was renamed. {error}"
    return ""
