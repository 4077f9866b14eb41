"""Running exported notebooks as a student would: in a fresh process, beside their files, and without the app.

(run,) = run_notebooks([text], tmp_path, {"titanic_train.csv": content})
run.assert_repeats(test=0.8, validation=0.79)
"""

import ast
import contextlib
import io
import json
import os
import re
import subprocess
import sys
import traceback
import warnings
from dataclasses import dataclass

_WORDS = {"training": "training", "validation": "cross-validation", "test": "test", "search": "Each setting's"}
_ALLOWED = {"pandas", "sklearn", "numpy", "csv", "re", "unicodedata", "warnings"}


@dataclass
class Run:
    """`values` holds the notebook's variables, as far as JSON can. `printed` has each cell's last value too."""

    text: str
    values: dict
    printed: str
    warnings: list
    error: str = ""

    @property
    def words(self):
        return words_of(self.text)

    def distance(self, score):
        return stated_distance(self.text, score)

    def assert_repeats(self, rounding=1e-9, **page_scores):
        """Scores are named `training`, `validation` and `test`. For a score read off the page, pass its `rounding`."""
        assert not self.error, self.error
        for score, on_page in page_scores.items():
            here, distance = self.values[f"{score}_accuracy"], self.distance(score)
            assert abs(here - on_page) <= distance + rounding, f"{score}: {here} is not within {distance} of {on_page}"


def sources(text, kind):
    return ["".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == kind]


def words_of(text):
    return "\n\n".join(sources(text, "markdown"))


def stated_distance(text, score):
    """How far from the page's score the notebook tells its reader that its own may be."""
    words = words_of(text)
    if stated := re.search(rf"{_WORDS[score]} accuracy should be within \*\*([\d.]+) percentage", words):
        return float(stated[1]) / 100
    assert "**expect the same scores**" in words
    return 0.0


def run_notebooks(texts, folder, files=None):
    """Check each notebook against Jupyter's schema, and run its cells. They share one process, but no variables."""
    import nbformat

    for text in texts:
        nbformat.validate(json.loads(text), version=4)
    for name, content in (files or {}).items():
        (folder / name).write_bytes(content)
    done = subprocess.run(
        [sys.executable, "-I", __file__], input=json.dumps(texts), cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return [Run(text, **result) for text, result in zip(texts, json.loads(done.stdout), strict=True)]


def run_here(text, until=None):
    """Run a notebook in this process, which is quicker. It stops when a variable named `until` has been set."""
    return Run(text, **execute(text, until))


def execute(text, until=None):
    os.environ["MPLBACKEND"] = "agg"  # plots open no window
    variables, printed, error = {"__name__": "__main__"}, io.StringIO(), ""
    with contextlib.redirect_stdout(printed), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for source in sources(text, "code"):
            if until in variables:
                break
            try:
                cell = ast.parse(source)
                for node in cell.body:
                    if isinstance(node, ast.Import | ast.ImportFrom):
                        module = getattr(node, "module", node.names[0].name)
                        assert module.partition(".")[0] in _ALLOWED, f"It imports {module}."
                last = cell.body.pop() if isinstance(cell.body[-1], ast.Expr) else None
                exec(compile(cell, "<cell>", "exec"), variables)
                if (
                    last
                    and (shown := eval(compile(ast.Expression(last.value), "<cell>", "eval"), variables)) is not None
                ):
                    print(shown)
            except Exception:
                error = f"{source[:2000]}\n{traceback.format_exc()}"
                break
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")  # as Jupyter does once it has shown them
    values = {name: plain for name, value in variables.items() if (plain := _as_json(value)) is not None}
    said = sorted({f"{warning.category.__name__}: {warning.message}" for warning in caught})
    return {"values": values, "printed": printed.getvalue(), "warnings": said, "error": error}


def _as_json(value):
    with contextlib.suppress(TypeError, ValueError):
        if hasattr(value, "columns"):
            value = value.astype(object).where(value.notna(), None).to_dict("list") if value.size < 30_000 else None
        return json.loads(json.dumps(value.tolist() if hasattr(value, "tolist") else value))
    return None


if __name__ == "__main__":
    sys.modules.update(iaa_core=None, pages=None)  # importing either now fails
    json.dump([execute(text) for text in json.load(sys.stdin)], sys.stdout)
