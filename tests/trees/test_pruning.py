import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.stats import beta
from sklearn.tree import DecisionTreeClassifier

from iaa_core.trees.decision_tree import PlainTree
from iaa_core.trees.impurity import gini, winners
from iaa_core.trees.induction import divide
from iaa_core.trees.prediction import class_shares
from iaa_core.trees.pruning.cost_complexity import weakest_links
from iaa_core.trees.pruning.cuts import after_cuts
from iaa_core.trees.pruning.error_based import error_based, estimated_errors
from tests.trees.tables import messy, same_tree, smooth


def every_pruning(node):
    """Each tree that pruning could leave, by brute force."""
    leaf = replace(node, split=None, children=[])
    if not node.split:
        return [leaf]
    return [leaf, *(replace(node, children=list(below)) for below in product(*map(every_pruning, node.children)))]


def test_the_cost_complexity_path_is_that_of_scikit_learn():
    X, y = smooth(1)
    tree = PlainTree(min_samples_leaf=20).fit(X, y).tree_
    path = DecisionTreeClassifier(min_samples_leaf=20, random_state=0).cost_complexity_pruning_path(X, y)
    cuts = weakest_links(tree, gini)
    assert len(cuts) > 8
    assert [cut.price for cut in cuts] == pytest.approx(path.ccp_alphas[1:])
    assert [cut.after - cut.before for cut in cuts] == pytest.approx(np.diff(path.impurities))
    for i, cut in enumerate(cuts, 1):
        pruned = PlainTree(min_samples_leaf=20, ccp_alpha=cut.price + 1e-12).fit(X, y)
        assert same_tree(pruned.tree_, after_cuts(tree, cuts[:i], pruned.table_))


@pytest.mark.parametrize("seed", range(4))
def test_reduced_error_finds_the_smallest_tree_of_least_held_out_error(seed):
    X, y = messy(seed, 90, gaps=False)
    model = PlainTree(max_depth=3, pruning="reduced-error", seed=seed).fit(X, y)
    held = model.held_out_
    assert (len(held.y), model.grown_.weight) == (30, 60)

    def judged(tree):
        return int((winners(class_shares(tree, held.X)) != held.y).sum()), tree.n_leaves

    every = every_pruning(model.grown_)
    assert judged(model.tree_) == min(map(judged, every))


def test_reduced_error_says_when_it_has_no_rows_to_prune_with():
    model = PlainTree(pruning="reduced-error").fit([[0], [1]], ["a", "b"])
    assert model.n_leaves_ == 2
    assert "too few rows" in model.notes_[0]


def test_mdl_finds_the_shortest_message():
    model = PlainTree(max_depth=4, pruning="mdl").fit(*smooth(0))

    def bits(tree):
        total = 0
        for node in tree.nodes():
            n, e = int(node.weight), int(node.weight - node.counts.max())
            choices = 4 * (n - 1) if node.split else 3 * (n + 1) * math.comb(n, e) * 2**e
            total += 1 + math.log2(choices)
        return total

    every = every_pruning(model.grown_)
    assert 1 < model.n_leaves_ < model.grown_.n_leaves
    assert bits(model.tree_) == pytest.approx(min(map(bits, every)))


def test_the_pessimistic_estimate_is_the_upper_confidence_limit():
    for n, e in [(6, 0), (9, 0), (1, 0), (16, 1), (100, 20)]:
        exact = n * beta.ppf(0.75, e + 1, n - e)
        assert estimated_errors(np.array([n - e, e], dtype=float), 0.25) == pytest.approx(
            exact, rel=0.04 if e else 1e-9
        )


def prune_by_recursion(node, table, rows):
    """Error-based pruning as the book tells it. It changes the tests of the tree, but not the counts."""

    def as_leaf(rows):
        return estimated_errors(table.counts(rows), 0.25)

    def errors(node, rows):
        if not node.split:
            return as_leaf(rows)
        branches = divide(table, rows, node.split)
        stopped = rows.where(~np.isin(rows.index, np.concatenate([branch.index for branch in branches])))
        return as_leaf(stopped) + sum(map(errors, node.children, branches))

    if not node.split:
        return
    children = list(zip(node.children, divide(table, rows, node.split), strict=True))
    for child, its_rows in children:
        prune_by_recursion(child, table, its_rows)
    largest = max(children, key=lambda child: round(child[1].weight.sum(), 9))[0]
    as_is, raised = errors(node, rows), errors(largest, rows)
    if as_leaf(rows) <= min(as_is, raised) + 0.1:
        node.make_leaf()
    elif raised <= as_is + 0.1:
        node.split, node.children = largest.split, largest.children
        prune_by_recursion(node, table, rows)


def test_error_based_pruning_equals_the_recursion():
    raised = 0
    for seed in range(24):
        model = PlainTree("c45" if seed % 4 < 2 else "cart", pruning="none").fit(*messy(seed, 110))
        expected, pruned = model.tree_.copy(), model.unfitted(pruning="error-based").fit(*messy(seed, 110)).tree_
        prune_by_recursion(expected, model.table_, model.table_.all_rows)
        assert [node.split for node in pruned.nodes()] == [node.split for node in expected.nodes()]
        assert sum(node.weight for node in pruned.nodes() if not node.split) <= pruned.weight + 1e-9
        assert pruned.weight == pytest.approx(110)
        raised += sum(cut.raised is not None for cut in error_based(model.tree_, model.table_, 0.25))
    assert raised >= 2
