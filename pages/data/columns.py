"""The Columns tab: each column's name, type and role, controls to change them, and its values by class."""

from __future__ import annotations

import numpy as np
import streamlit as st

from iaa_core.data.readers.reading import TARGET_WORD
from iaa_core.data.schema import encode_labels
from iaa_core.views.data import summary
from pages.data import name_fields
from pages.shell import inputs
from pages.shell.messages import plain
from pages.shell.tables import Shown

_KINDS = {"number": "Number", "category": "Category"}


def show(shown: Shown) -> None:
    reading = shown.table.reading
    roles = {"feature": "Feature", "class": TARGET_WORD[shown.table.task].capitalize(), "aside": "Set aside"}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = inputs.choice("data.columns.column", "Column", list(reading.values.columns))
        name_fields.one_name(shown, name)
        kind = "number" if name in reading.values.decimals else "category"
        role = "class" if name == reading.target else "aside" if name in reading.aside else "feature"
        bound = shown.showing(f"kind-{name}", kind, lambda table, chosen: table.with_kind(name, chosen))
        st.segmented_control("Type", list(_KINDS), default=kind, format_func=_KINDS.__getitem__, required=True, **bound)
        bound = shown.showing(
            f"role-{name}-{shown.table.task}", role, lambda table, chosen: table.with_role(name, chosen)
        )
        st.segmented_control("Role", list(roles), default=role, format_func=roles.__getitem__, required=True, **bound)
    inputs.html(summary.columns(reading, name))
    name_fields.all_names(shown)
    if name != reading.target:
        y, column = reading.dataset.y, reading.values.columns[name][reading.values.columns[reading.target].notna()]
        classes, labels = encode_labels(y) if shown.table.task == "classification" else (np.empty(0), y.to_numpy(float))
        inputs.html(summary.distribution(column, labels, list(map(str, classes))))
    for remark in reading.values.remarks[name]:
        st.caption(plain(remark))
