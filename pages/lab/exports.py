"""The downloads under a step's live view. Each file is made when it is asked for, from the result that is on show."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import streamlit as st

from iaa_core.data.writing import table_csv
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.figures import on_paper
from iaa_core.views.markup import Html
from pages.lab import rows
from pages.lab.notebook import notebook
from pages.lab.notebook_plan import plan_of
from pages.lab.predicting import Predictions
from pages.lab.report import report
from pages.lab.take_away import Finished
from pages.live.serialise import figure_json
from pages.shell import component, downloads
from pages.shell.messages import plain
from pages.shell.visitor import LiveView
from pages.workspace.downloads import file_stem

_PICTURE = Html(
    '<button type="button" class="iaa-outlined iaa-lab-save" data-picture="{}" data-name="{}" aria-label="{}">'
    "{}</button>"
)
"""pictures.js works this button."""


def offer(view: LiveView) -> None:
    if isinstance(result := view.result, Predictions):
        with st.container(key="iaa-lab-files"):
            name = f"{file_stem(result.name)} predictions.csv"
            _download("Download the predictions", result.csv, name, main=True)
    elif isinstance(result, Finished):
        with st.container(key="iaa-lab-files", gap="xsmall"):
            _all_files(result)


def _all_files(lab: Finished) -> None:
    name = rows.table_of(lab.scene).name
    stem, title = file_stem(name), f"Lab report: {name}"
    with st.container(horizontal=True, gap="xsmall"):
        _download("Report (HTML)", lambda: report(title, lab.sections), f"{stem} report.html", main=True)
        _download("Jupyter notebook", lambda: notebook(plan_of(lab)), f"{stem} lab.ipynb", main=True)
    exhibits = [exhibit for section in lab.sections for exhibit in section.exhibits]
    st.markdown("**Each table and diagram on its own**")
    with st.container(horizontal=True, gap="xsmall"):
        for exhibit in exhibits:
            label, file = plain(exhibit.panel.title), f"{stem} {exhibit.panel.name}"
            if exhibit.table:
                _download(f"{label} (CSV)", partial(_csv, exhibit), f"{file}.csv")
            if exhibit.svg:
                _download(f"{label} (SVG)", exhibit.svg, f"{file}.svg")
    st.markdown("**Each figure on its own**")
    with st.container(key="iaa-lab-figures", horizontal=True, gap="xsmall"):
        for exhibit in exhibits:
            if exhibit.figure:
                _figure(exhibit, f"{stem} {exhibit.panel.name}")


def _figure(exhibit: Exhibit, file: str) -> None:
    assert exhibit.figure is not None
    title, name = exhibit.panel.title, exhibit.panel.name
    saves = [_PICTURE.format(kind, file, f"{title} ({kind.upper()})", kind.upper()) for kind in ("png", "svg")]
    with st.container(key=f"iaa-lab-figure-{name}", border=True, gap="xxsmall"):
        st.html(str(Html('<div class="iaa-lab-figure"><b>{}</b>{}{}</div>').format(title, *saves)))
        component.mount("figure", f"iaa-lab-chart-{name}", {"json": figure_json(on_paper(exhibit.figure()))})


def _csv(exhibit: Exhibit) -> bytes:
    assert exhibit.table is not None
    return table_csv(exhibit.table())


def _download(label: str, content: Callable[[], str | bytes], name: str, *, main: bool = False) -> None:
    kind = "primary" if main else "secondary"
    downloads.button(label, content, name, key=f"iaa-lab-{name}", icon=":material/download:", type=kind)
