import re
import shutil

import pytest

from tests.conftest import ROOT

DOCS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
RELEASED = (ROOT / "tests" / "released_examples.md").read_text("utf-8").split("\n## ")[1:]
TEXTS = {doc.name: doc.read_text("utf-8") for doc in DOCS} | {part.splitlines()[0]: part for part in RELEASED}
EXAMPLES = {name: re.findall(r"^```python\n(.*?)^```", text, re.M | re.S) for name, text in TEXTS.items()}


@pytest.mark.parametrize("name", [name for name, blocks in EXAMPLES.items() if blocks])
def test_the_examples_run(name, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for block in EXAMPLES[name]:
        exec(block, names)


def test_links_between_files_lead_somewhere():
    for doc in DOCS:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", re.sub(r"`[^`\n]+`", "", doc.read_text("utf-8"))):
            assert (doc.parent / target).exists(), f"{doc.name}: {target}"


def test_the_paths_that_docs_name_exist():
    paths = {path for doc in DOCS for path in re.findall(r"`((?:pages|iaa_core|tests)/[\w./-]+)`", TEXTS[doc.name])}
    assert len(paths) > 20
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_doc():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [doc.name for doc in ROOT.glob("docs/*.md") if f"docs/{doc.name}" not in readme] == []


def test_the_reading_guide_names_what_its_files_define():
    rows = re.findall(r"^\|.*\]\(\.\./(\S+\.py)\) \| (.*) \|$", TEXTS["reading-guide.md"], re.M)
    assert len(rows) > 20
    for path, names in rows:
        defined = re.findall(r"^(?: *def |class )?(\w+)(?:[(:]| = )", (ROOT / path).read_text("utf-8"), re.M)
        assert [name for name in re.findall(r"`(\w+)`", names) if name not in defined] == [], path


def test_the_files_that_the_reading_guide_puts_first_are_short():
    paths = re.findall(r"^\| \*\*.*\]\(\.\./(\S+\.py)\)", TEXTS["reading-guide.md"], re.M)
    assert len(paths) == 10
    assert [path for path in paths if len((ROOT / path).read_text("utf-8").splitlines()) > 150] == []
