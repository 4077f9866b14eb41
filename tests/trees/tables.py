"""Seeded tables for the tree tests."""

import numpy as np
import pandas as pd


def smooth(seed, rows=400):
    """Four numbers and three classes. scikit-learn works in float32, so the numbers are ones that it can hold."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 4)).astype(np.float32).astype(float)
    return X, np.digitize(X[:, 0] + X[:, 1] * X[:, 2] + random.normal(0, 0.5, rows), [-0.4, 0.9])


def messy(seed, rows, gaps=None):
    """Numbers with ties, few and many categories, a constant, an empty column and, for odd seeds, gaps."""
    random = np.random.default_rng(seed)
    a, b, c = random.normal(size=rows).round(1), random.integers(0, 3, rows), random.integers(0, 12, rows)
    y = ((a > 0) + (b == 1) * (c > 4) + (random.random(rows) < 0.3) * random.integers(0, 3, rows)) % 3
    X = pd.DataFrame({"a": a, "b": pd.Categorical(b, range(4)), "c": pd.Categorical(c), "d": random.random(rows)})
    if seed % 2 if gaps is None else gaps:
        X = X.mask(random.random(X.shape) < 0.2).assign(empty=np.nan)
    return X.assign(constant=1.0).reindex(columns=[*"abcd", "constant", "empty"], fill_value=0.0), y


def same_tree(one, other):
    return (
        np.array_equal(one.attribute, other.attribute)
        and all(one.split(node) == other.split(node) for node in np.flatnonzero(~one.is_leaf))
        and np.allclose(one.totals, other.totals)
    )
