"""A Python script that reproduces the model on show."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Sequence
from itertools import accumulate

from iaa_core.base import Classifier
from iaa_core.data.points import Points

_SCRIPT = '''"""A model from IAA Playground. To run this, install the project: `pip install .` in a copy of it."""
{notes}
from {module} import {name}
from iaa_core import cross_validate

axes = {axes!r}
classes = {classes!r}
# Each point: its position on the two axes, and the position of its class in `classes`.
points = [
{rows}
]
X = [point[:2] for point in points]
y = [point[2] for point in points]

model = {model!r}.fit(X, y)
print("Training score:", model.score(X, y))
if len(set(y)) < len(y):
    print("Cross-validation:", cross_validate(model, X, y, k={k}).scores)
print("The first point is classed as", ascii(classes[model.predict(X[:1])[0]]))
'''


def script(points: Points, model: Classifier, k: int, notes: Sequence[str] = ()) -> str:
    """Users' text enters only through repr, so it stays text. The `notes` are our own, and become comments."""
    name = type(model).__name__
    rows = " ".join(f"({x!r},{y!r},{c})," for (x, y), c in zip(points.xy.tolist(), points.labels.tolist(), strict=True))
    return _SCRIPT.format(
        notes="".join(f"# {line}\n" for note in notes for line in textwrap.wrap(note, 116)),
        module=_home(type(model)),
        name=name,
        axes=list(points.axes),
        classes=list(points.classes),
        rows=textwrap.fill(rows, 116, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False),
        model=model,
        k=k,
    )


def _home(kind: type) -> str:
    """The shortest name of a module that the class can be imported from: a package, or else its own file."""
    names = accumulate(kind.__module__.split("."), "{}.{}".format)
    return next(name for name in names if getattr(sys.modules[name], kind.__name__, None) is kind)
