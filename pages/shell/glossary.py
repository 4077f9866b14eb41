"""Having the browser mark the glossary's terms in a page's live views."""

from __future__ import annotations

from pages.lessons.terms import names_in
from pages.shell import component, session
from pages.shell.large_files import tables_of_page


def send_glossary() -> None:
    """Call it once on a page. A word that the visitor's tables use as a name is not taken for a term."""
    scene = session.scene()
    tables = (scene.workspace.tables[key] for key in tables_of_page(scene, session.visitor().page))
    names = {name for table in tables if not table.problem for name in names_in(table.dataset)}
    component.mount("glossary", "iaa-glossary", sorted(names))
