import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import beta
from sklearn.tree import DecisionTreeClassifier

from iaa_core.trees import DecisionTree, pruning
from iaa_core.trees.error_based import estimated_errors
from iaa_core.trees.impurity import gini
from iaa_core.trees.routing import Flow, step
from tests.trees.tables import messy, same_tree, smooth


def every_pruning(tree, node=0):
    """Each set of nodes that could be cut, by brute force."""
    if tree.is_leaf[node]:
        return [[]]
    ways = [[]]
    for child in tree.children(node):
        ways = [way + more for way in ways for more in every_pruning(tree, child)]
    return [*ways, [node]]


def test_the_cost_complexity_path_is_that_of_scikit_learn():
    X, y = smooth(1)
    tree = DecisionTree(min_samples_leaf=20).fit(X, y).tree_
    path = DecisionTreeClassifier(min_samples_leaf=20, random_state=0).cost_complexity_pruning_path(X, y)
    cuts = pruning.weakest_links(tree, gini)
    assert len(cuts) > 8
    assert [cut.alpha for cut in cuts] == pytest.approx(path.ccp_alphas[1:])
    assert [cut.after - cut.before for cut in cuts] == pytest.approx(np.diff(path.impurities))
    for i, cut in enumerate(cuts, 1):
        pruned = DecisionTree(min_samples_leaf=20, ccp_alpha=cut.alpha + 1e-12).fit(X, y)
        assert same_tree(pruned.tree_, pruning.apply(tree, cuts[:i]))


@pytest.mark.parametrize("seed", range(4))
def test_reduced_error_finds_the_smallest_tree_of_least_held_out_error(seed):
    X, y = messy(seed, 90, gaps=False)
    model = DecisionTree(max_depth=3, pruning="reduced-error", seed=seed).fit(X, y)
    held = model.held_out_
    assert (len(held.y), model.grown_.weight[0]) == (30, 60)

    def judged(tree):
        other = model.replayed()
        other.tree_ = tree
        return int((other._scores(held.X).argmax(axis=1) != held.y).sum()), tree.n_leaves

    every = [model.grown_.cut(np.array(nodes, dtype=int)) for nodes in every_pruning(model.grown_)]
    assert judged(model.tree_) == min(map(judged, every))


def test_reduced_error_says_when_it_has_no_rows_to_prune_with():
    model = DecisionTree(pruning="reduced-error").fit([[0], [1]], ["a", "b"])
    assert model.n_leaves_ == 2
    assert "too few rows" in model.notes_[0]


def test_mdl_finds_the_shortest_message():
    model = DecisionTree(max_depth=4, pruning="mdl").fit(*smooth(0))

    def bits(tree):
        total = 0
        for counts, is_leaf in zip(tree.totals.T.astype(int), tree.is_leaf, strict=True):
            n, e = counts.sum(), counts.sum() - counts.max()
            choices = 3 * int(n + 1) * math.comb(n, e) * 2 ** int(e) if is_leaf else 4 * (n - 1)
            total += 1 + math.log2(choices)
        return total

    every = [model.grown_.cut(np.array(nodes, dtype=int)) for nodes in every_pruning(model.grown_)]
    assert 1 < model.n_leaves_ < model.grown_.n_leaves
    assert bits(model.tree_) == pytest.approx(min(map(bits, every)))


def test_the_pessimistic_estimate_is_the_upper_confidence_limit():
    for n, e in [(6, 0), (9, 0), (1, 0), (16, 1), (100, 20)]:
        exact = n * beta.ppf(0.75, e + 1, n - e)
        assert estimated_errors(np.array([n - e, e], dtype=float), 0.25) == pytest.approx(
            exact, rel=0.04 if e else 1e-9
        )


def one_node_at_a_time(tree, data, node, flow):
    """Error-based pruning as the book tells it, by recursion. Returns the tree with this node's subtree pruned."""

    def parts(tree, node, flow):
        moved, stopped = step(tree, data.X, flow.moved(np.full(len(flow.row), node)))
        return [(child, moved.where(moved.node == child)) for child in tree.children(node)], stopped

    def as_leaf(flow):
        return estimated_errors(np.bincount(data.y[flow.row], flow.weight, 3) * 1.0, 0.25)

    def errors(tree, node, flow):
        if tree.is_leaf[node]:
            return as_leaf(flow)
        children, stopped = parts(tree, node, flow)
        return as_leaf(stopped) + sum(errors(tree, *child) for child in children)

    if tree.is_leaf[node]:
        return tree
    children = parts(tree, node, flow)[0]
    for child in children:
        tree = one_node_at_a_time(tree, data, *child)
    largest = max(children, key=lambda child: round(child[1].weight.sum(), 9))[0]
    as_is, raised = errors(tree, node, flow), errors(tree, largest, flow)
    if as_leaf(flow) <= min(as_is, raised) + 0.1:
        return pruning.rewired(tree, [pruning.Cut(node, 0, 0)])
    if raised <= as_is + 0.1:
        return one_node_at_a_time(pruning.rewired(tree, [pruning.Cut(node, 0, 0, largest)]), data, node, flow)
    return tree


def test_error_based_pruning_of_many_nodes_at_once_equals_the_recursion():
    raised = 0
    for seed in range(24):
        model = DecisionTree("c45" if seed % 4 < 2 else "cart", pruning="error-based").fit(*messy(seed, 110))
        expected = one_node_at_a_time(model.unpruned_, model.data_, 0, Flow.at_root(110)).tidied()
        assert same_tree(model.tree_, replace(expected, totals=model.tree_.totals))
        assert model.tree_.weight[0] == pytest.approx(110)
        raised += sum(cut.raised is not None for cut in model.cuts_)
    assert raised >= 2
