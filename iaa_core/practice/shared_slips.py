"""Slips that several kinds of problem have in common. Each is the result of a mistake, with its hint."""

from __future__ import annotations

import math
from typing import TypeAlias

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.probabilities import sigmoid
from iaa_core.trees.impurity import IMPURITIES, entropy, gain, split_information

Slips: TypeAlias = list[tuple[float, str]]

NO_PRIOR = "You left out the priors. Multiply each likelihood by its prior."
NOT_DIVIDED = "That is only the numerator. Divide it by the probability of the evidence: the sum of the products."
UNWEIGHTED = "You averaged the branches equally. Weight each one by its share of the rows."
ON_THE_THRESHOLD = "A value that equals the threshold passes the test ≤, and goes left."


def logarithm_slips(bits: float) -> Slips:
    return [
        (bits * math.log(2), "You used the natural logarithm. Entropy in bits needs log₂ x = ln x / ln 2."),
        (bits * math.log10(2), "You used log₁₀. Entropy in bits needs log₂ x = log x / log 2."),
    ]


def unweighted_gain(branches: Floats, criterion: str) -> float:
    """The gain that a student finds who counts the branches equally. `branches` is (classes, branches)."""
    impurity = IMPURITIES[criterion]
    return float(impurity(branches.sum(axis=1)) - impurity(branches).mean())


def gain_stands_out(branches: Floats, criterion: str) -> bool:
    """Whether the gain is clearly not what any of its typical slips gives."""
    gained = float(gain(branches, IMPURITIES[criterion]))
    return all(abs(slip - gained) > 0.0151 for slip, _ in gain_slips(branches, criterion))


def gain_slips(branches: Floats, criterion: str) -> Slips:
    impurity = IMPURITIES[criterion]
    gained = float(gain(branches, impurity))
    remaining = float(impurity(branches.sum(axis=1))) - gained
    slips = [(remaining, "That is the impurity left in the branches. Subtract it from the impurity of the node.")]
    if np.ptp(branches.sum(axis=0)) > 0:
        slips.append((unweighted_gain(branches, criterion), UNWEIGHTED))
    return slips + (logarithm_slips(gained) if criterion == "entropy" else [])


def split_information_slips(branches: Floats) -> Slips:
    node, even = float(entropy(branches.sum(axis=1))), math.log2(branches.shape[1])
    return [
        *logarithm_slips(float(split_information(branches))),
        (node, "That is the entropy of the classes. The split information is the entropy of the branches' sizes."),
        (even, "That would be right for branches of equal size. Use their shares of the rows."),
    ]


def other_way_round(given: object, wanted: object) -> str:
    """For P(given | wanted), where the question asks for P(wanted | given)."""
    return f"That is P({given} | {wanted}). The question asks the other way round."


def posterior_slips(products: Floats, priors: Floats) -> Slips:
    """For the posterior of the second of two classes. Each product is a prior times the likelihoods."""
    likelihoods = products / priors
    return [
        (float(likelihoods[1] / likelihoods.sum()), NO_PRIOR),
        (float(products[1]), NOT_DIVIDED),
        (float(products[0] / products.sum()), "That is the posterior of the other class."),
    ]


def sigmoid_slips(z: float, constant: float, name: str) -> Slips:
    """For σ(z), where the sum z includes a `constant` term with this name."""
    flipped, without = sigmoid(np.array([-z, z - constant])).tolist()
    return [
        (z, "That is the sum z. Now apply the sigmoid to it."),
        (flipped, "That is σ(−z). Check the sign in the exponent: σ(z) = 1 / (1 + e⁻ᶻ)."),
        (without, f"That leaves out {name}. Add it to the sum before you apply the sigmoid."),
    ]
