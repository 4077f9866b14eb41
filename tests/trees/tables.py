"""Seeded tables for the tree tests."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from iaa_core.trees.fast.conversion import as_nodes
from iaa_core.trees.impurity import IMPURITIES
from iaa_core.trees.rules import PRUNINGS

SETTINGS = st.fixed_dictionaries(
    {
        "algorithm": st.sampled_from(["cart", "id3", "c45"]),
        "criterion": st.sampled_from([None, *IMPURITIES]),
        "pruning": st.sampled_from(PRUNINGS),
        "category_splits": st.sampled_from(["multiway", "binary"]),
        "intervals": st.sampled_from([2, 4]),
        "min_samples_leaf": st.sampled_from([None, 3]),
        "class_weight": st.sampled_from([None, "balanced"]),
    }
)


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
    """Whether two trees, each of nodes or flat, have the same tests and the same counts."""
    ones, others = as_nodes(one).nodes(), as_nodes(other).nodes()
    if [(node.path, node.split) for node in ones] != [(node.path, node.split) for node in others]:
        return False
    return np.allclose([(a.counts, a.shares) for a in ones], [(b.counts, b.shares) for b in others])


def trees_of(forest):
    return list(map(as_nodes, forest.flat_.trees()))


def counts(tree):
    """(classes, nodes), level by level."""
    return np.array([node.counts for node in tree.nodes()]).T
