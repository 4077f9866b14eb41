"""Measure how far the notebooks' scores are from the app's, on the course files and on the board's shapes.

python -m tests.pages.lab.notebook.notebook_distances FIRST_SEED LAST_SEED [ALGORITHM ...]
"""

import random
import sys
from dataclasses import replace
from itertools import product

import pandas as pd

from iaa_core.catalog import ALGORITHMS, translated
from iaa_core.data.generators import generate
from iaa_core.errors import FitError
from pages.lab.notebook import notebook
from pages.live import budget
from pages.workspace.table import OwnTable
from tests.conftest import ROOT
from tests.pages.lab.notebook.notebook_plans import course_files, opened, page_scores, plan_of
from tests.pages.lab.notebook.notebook_runner import execute, stated_distance

SAMPLES = ROOT.parent / "shared" / "samples"
SHAPES = ("blobs", "moons", "xor", "spirals")


def tables():
    shapes = (replace(OwnTable.of_dataset(generate(name).as_dataset()), name=name) for name in SHAPES)
    return [*map(opened, course_files(SAMPLES)), *shapes]


def random_model(algorithm, chance):
    """Each control keeps its default half of the time, and otherwise takes any of its values."""
    values = {"standardise": chance.random() < 0.8}
    for control in algorithm.controls:
        if chance.random() < 0.5:
            values[control.key] = chance.choice(list(getattr(control, "stops", None) or control.options))
    model = algorithm.build(values)
    if algorithm.key == "bayes":
        model.set_params(smoothing=chance.choice(["laplace", "none", "m-estimate"]), m=chance.choice([0.5, 3, 20]))
    return model


def models(name, seeds, keys):
    """For each split and algorithm: the default model of a table, and one with random settings."""
    for seed, key in product(seeds, keys):
        yield seed, key, "default", ALGORITHMS[key].build({"standardise": True})
        yield seed, key, "random", random_model(ALGORITHMS[key], random.Random(f"{name} {seed} {key}"))


def trials(seeds, keys):
    for own in tables():
        X, y = own.dataset.X, own.dataset.y
        inputs = sum(1 if column.dtype.kind == "f" else min(column.nunique(), 100) for _, column in X.items())
        size = budget.Size(len(X), X.shape[1], inputs, y.nunique())
        for seed, key, settings, asked in models(own.name, seeds, keys):
            model = budget.limited(asked, size)
            try:
                plan = plan_of(own, model, seed=seed, k=5)
            except FitError:
                continue
            text = notebook(replace(plan, table=replace(plan.table, own=None)))  # reading the file again is slow
            run = execute(text, until="test_accuracy")
            assert not run["error"], (own.name, model, run["error"])
            likeness = translated(model, plan.facts(plan.columns)).likeness.name
            for score, on_page in page_scores(plan).items():
                yield {
                    "table": own.name, "algorithm": key, "settings": settings, "model": repr(model),
                    "likeness": likeness, "warnings": run["warnings"],
                    "score": score, "rows": len(plan.test if score == "test" else plan.training),
                    "gap": abs(run["values"][f"{score}_accuracy"] - on_page), "stated": stated_distance(text, score),
                }  # fmt: skip


def summary(results, by):
    """Distances in percentage points, and the share of the scores that kept to the notebook's word."""
    results = results.assign(points=100 * results.gap, within=100 * (results.gap <= results.stated + 1e-9))
    figures = {"scores": ("gap", "size"), "median": ("points", "median")}
    figures |= {"nine in ten": ("points", lambda points: points.quantile(0.9)), "largest": ("points", "max")}
    return results.groupby(by).agg(**figures, within=("within", "mean")).round(1)


if __name__ == "__main__":
    first, last, *keys = sys.argv[1:]
    results = pd.DataFrame(trials(range(int(first), int(last) + 1), keys or list(ALGORITHMS)))
    print(summary(results[results.settings == "default"], "algorithm"), summary(results, "likeness"), sep="\n\n")
