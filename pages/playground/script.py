"""A Python script that reproduces the model on show."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Callable, Sequence
from itertools import accumulate

from iaa_core.base import Classifier
from iaa_core.data.points import Points
from iaa_core.data.sampling import bootstraps
from iaa_core.evaluation.balance import Balanced
from iaa_core.evaluation.cross_validation import cross_validate, fit_parts
from iaa_core.terms import Terms
from pages.playground.preparation import Prepared

_SCRIPT = '''"""A model from IAA Playground. To run this, install the project: `pip install .` in a copy of it."""
{notes}
{imports}

axes = {axes!r}
classes = {classes!r}
# Each point: its position on the two axes, and the position of its class in `classes`.
points = [
{rows}
]
{features}X = {X}
y = [point[2] for point in points]

model = {model!r}.fit(X, y)
print("Training score:", model.score(X, y))
if len(set(y)) < len(y):
    print("Cross-validation:", cross_validate(model, X, y, {folds}).scores)
print("The first point is classed as", ascii(classes[model.predict(X[:1])[0]]))
'''
_HELD_OUT = """
# The model never trains on these points.
held_out = [
{rows}
]
X_test = {X}
y_test = [point[2] for point in held_out]
print("Held-out score:", model.score(X_test, y_test))
"""
_RECALL = """
predictions = cross_validate(model, X, y, {folds}).predictions
for label in sorted(set(y)):
    found = [answer == label for answer, truth in zip(predictions, y) if truth == label]
    print("Cross-validated recall of", ascii(classes[label]), "is", sum(found) / len(found))
"""
_RESAMPLES = """
# The models whose boundaries the board draws as pink lines. A resample that has only one class always answers it.
resamples = fit_parts(model, np.array(X), np.array(y), bootstraps(len(y), {count}))
print("The resamples' scores:", [round(each.score(X, y), 3) for each in resamples])
"""
_OTHERS = """
# The other algorithms, with the settings of their small boards.
others = [
{models}
]
for other in others:
    print(ascii(other), cross_validate(other, X, y, {folds}).mean)
"""


def script(
    prepared: Prepared,
    model: Classifier,
    k: int,
    notes: Sequence[str] = (),
    *,
    recall: bool = False,
    resamples: int = 0,
    others: Sequence[Classifier] = (),
) -> str:
    """Users' text enters only through repr, so it stays text. The `notes` are our own, and become comments."""
    points, terms, is_balanced = prepared.training, prepared.terms, prepared.balance != "none"
    used: list[Callable[..., object]] = [*(type(each) for each in (model, *others)), cross_validate]
    used += [Terms] * (not terms.is_plain) + [Balanced] * is_balanced
    used += [bootstraps, fit_parts] if resamples else []
    imports = ["import numpy as np\n"] * bool(resamples) + [
        f"from {_home(each)} import {each.__name__}" for each in used
    ]
    model, *others = (Balanced(each, prepared.balance) if is_balanced else each for each in (model, *others))
    X = "[point[:2] for point in {}]" if terms.is_plain else "terms.of([point[:2] for point in {}])"
    folds = f"k={k}" if terms.is_plain else f"k={k}, made_from=positions"
    features = f"terms = {terms!r}\npositions = [point[:2] for point in points]\n"
    text = _SCRIPT.format(
        notes="".join(f"# {line}\n" for note in notes for line in textwrap.wrap(note, 116)),
        imports="\n".join(imports),
        axes=list(points.axes),
        classes=list(points.classes),
        rows=_rows(points),
        features="" if terms.is_plain else features,
        X=X.format("points") if terms.is_plain else "terms.of(positions)",
        model=model,
        folds=folds,
    )
    text += _HELD_OUT.format(rows=_rows(prepared.unseen), X=X.format("held_out")) if prepared.unseen else ""
    text += _RECALL.format(folds=folds) if recall else ""
    text += _RESAMPLES.format(count=resamples) if resamples else ""
    models = "\n".join(f"    {each!r}," for each in others)
    return text + (_OTHERS.format(models=models, folds=folds) if others else "")


def _rows(points: Points) -> str:
    rows = " ".join(f"({x!r},{y!r},{c})," for (x, y), c in zip(points.xy.tolist(), points.labels.tolist(), strict=True))
    return textwrap.fill(rows, 116, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False)


def _home(kind: Callable[..., object]) -> str:
    """The shortest name of a module that a class or function can be imported from: a package, or else its own file."""
    names = accumulate(kind.__module__.split("."), "{}.{}".format)
    return next(name for name in names if getattr(sys.modules[name], kind.__name__, None) is kind)
