"""The downloads under a step's live view. Each file is made when it is asked for, from the result that is on show."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import streamlit as st

from iaa_core.data.phrases import listed
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.figures import on_paper
from iaa_core.views.markup import Html
from pages.lab import bundle, rows
from pages.lab.authoring import conclusions_of, with_conclusions
from pages.lab.fitting import Tested
from pages.lab.notebook import differences, notebook
from pages.lab.notebook_plan import plan_of
from pages.lab.predicting import Predictions
from pages.lab.take_away import Finished
from pages.live.admission import make_room
from pages.live.serialise import figure_json
from pages.live.table_budget import TABLE_BUDGET
from pages.shell import component, downloads, session
from pages.shell.fields import Fields
from pages.shell.messages import plain
from pages.shell.visitor import LiveView
from pages.workspace.conclusions import LONGEST_CONCLUSIONS, Conclusions
from pages.workspace.downloads import file_stem

_BYTES_FOR_FILES = 30 * 2**20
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
    elif isinstance(result, Tested):
        with st.container(key="iaa-lab-files"):
            name = f"{file_stem(rows.table_of(session.scene()).name)} test predictions.csv"
            _download("Download the test rows' predictions", partial(bundle.predictions_csv, result), name)
    elif isinstance(result, Finished):
        with st.container(key="iaa-lab-files", gap="xsmall"):
            _own_words()
            _main_files(result)
            _single_files(result)


def _own_words() -> None:
    """No frame shows them, so the result on show stays good."""
    visitor = session.visitor()
    _, written = conclusions_of(visitor.scene)
    fields = Fields(("conclusions", written.table))

    def keep(name: str, text: str) -> None:
        visitor.go_on_with(with_conclusions(visitor.scene, **{name: text}))

    with st.container(key="iaa-lab-own-words", horizontal=True):
        fields.line("Your name", written.author, partial(keep, "author"))
        hint = "Which model did you choose, and why? How good is it, and where does it fail?"
        more = {"placeholder": hint, "max_chars": LONGEST_CONCLUSIONS, "height": 120}
        fields.lines("Your conclusions", written.text, partial(keep, "text"), **more)
    if others := [each.name for each in visitor.workspace.conclusions.values() if each.table == written.table][:-1]:
        st.caption(plain(f"Another browser tab wrote another version. It is under My work, as {listed(others)}."))


def _main_files(lab: Finished) -> None:
    stem, (_, written), plan = file_stem(lab.table_name), conclusions_of(session.scene()), plan_of(lab)

    def in_turn(make: Callable[[Finished, Conclusions], bytes]) -> bytes:
        with TABLE_BUDGET.turn(_BYTES_FOR_FILES):
            make_room(_BYTES_FOR_FILES)
            return make(lab, written)

    with st.container(horizontal=True, gap="xsmall"):
        _download("Report (HTML)", partial(in_turn, bundle.report_of), f"{stem} report.html", main=True)
        _download("Jupyter notebook", partial(notebook, plan), f"{stem} lab.ipynb", main=True)
        _download("Everything (ZIP)", partial(in_turn, bundle.everything), f"{stem} lab.zip", main=True)
    st.caption(
        "The ZIP has the report, the notebook, and the files `train.csv` and `test.csv`, which the notebook reads. "
        f"These two hold your rows. Its `model.py` gives exactly this page's model. {plain(differences(plan))}"
    )


def _single_files(lab: Finished) -> None:
    stem = file_stem(lab.table_name)
    with (more := st.expander("Each table and figure on its own", key="iaa-lab-single", on_change="rerun")):
        if not more.open:
            return
        with st.container(horizontal=True, gap="xsmall"):
            for file in bundle.single_files(lab):
                _download(plain(file.label), file.content, f"{stem} {file.name}")
        with st.container(key="iaa-lab-figures", horizontal=True, gap="xsmall"):
            for exhibit in lab.exhibits:
                if exhibit.figure:
                    _figure(exhibit, f"{stem} {exhibit.panel.name}")


def _figure(exhibit: Exhibit, file: str) -> None:
    assert exhibit.figure is not None
    title, name = exhibit.panel.title, exhibit.panel.name
    saves = [_PICTURE.format(kind, file, f"{title} ({kind.upper()})", kind.upper()) for kind in ("png", "svg")]
    with st.container(key=f"iaa-lab-figure-{name}", border=True, gap="xxsmall"):
        st.html(str(Html('<div class="iaa-lab-figure"><b>{}</b>{}{}</div>').format(title, *saves)))
        component.mount("figure", f"iaa-lab-chart-{name}", {"json": figure_json(on_paper(exhibit.figure()))})


def _download(label: str, content: Callable[[], str | bytes], name: str, *, main: bool = False) -> None:
    kind = "primary" if main else "secondary"
    downloads.button(label, content, name, key=f"iaa-lab-{name}", icon=":material/download:", type=kind)
