"""The gain ratio of a test with many branches, against that of a test with two."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import product
from typing import ClassVar, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.random import RandomState

from iaa_core.arrays import Floats
from iaa_core.formatting import number
from iaa_core.practice.marking import Number, OneOf, Part
from iaa_core.practice.problem import group_sizes, pick
from iaa_core.practice.shared_slips import gain_slips, gain_stands_out, split_information_slips
from iaa_core.trees.impurity import entropy, gain, gain_ratio, split_information
from iaa_core.views.markup import Html, bold, formula, fraction, join, paragraph, table
from iaa_core.views.trees.worked import impurity_arithmetic, split_arithmetic

Branches: TypeAlias = tuple[tuple[int, int], ...]
"""For each branch of a test, its rows of class yes and its rows of class no."""


class Words(NamedTuple):
    target: str
    wide: str
    wide_values: tuple[str, ...]
    narrow: str
    narrow_values: tuple[str, ...]


_WORDS = (
    Words("Cycles", "Sky", ("clear", "cloudy", "wet", "foggy"), "Wind", ("calm", "strong")),
    Words("Passes", "Study", ("daily", "weekly", "monthly", "never"), "Sleep", ("good", "poor")),
    Words("Repays", "Job", ("fixed", "casual", "retired", "student"), "Home", ("owns", "rents")),
    Words("Edible", "Cap", ("brown", "red", "white", "grey"), "Smell", ("mild", "sharp")),
)


@dataclass(frozen=True)
class GainRatioProblem:
    """The `wide` test has three or four branches, and the `narrow` test has two."""

    title: ClassVar[str] = "Gain ratio"
    wide: Branches
    narrow: Branches
    words: Words = field(compare=False)

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """The wide test always has the higher gain. In half of the problems it has the lower ratio."""
        totals = (15, 17, 19) if homework else (14, 16, 18, 20)
        lead = pick(rng, (1, -1))  # of the wide test's ratio
        while True:
            sizes = group_sizes(rng, pick(rng, totals), pick(rng, (3, 4)), fewest=2)
            wide = tuple(pick(rng, [(yes, size - yes) for yes in range(size + 1)]) for size in sizes)
            yes, no = (sum(counts) for counts in zip(*wide, strict=True))
            if max(sizes) - min(sizes) < 3 or min(yes, no) < 5 or not _is_instructive(_counts(wide)):
                continue
            lefts = [left for left in product(range(yes + 1), range(no + 1)) if 4 <= sum(left) <= yes + no - 4]
            narrows = [((a, b), (yes - a, no - b)) for a, b in lefts]
            (wide_gain, _, wide_ratio), (gains, _, ratios) = _scores(_counts(wide)), _scores(_counts(narrows))
            suitable = (gains > 0.0501) & (gains < wide_gain - 0.0201) & (lead * (wide_ratio - ratios) > 0.0201)
            if suitable.any():
                return cls(wide, narrows[pick(rng, np.flatnonzero(suitable).tolist())], pick(rng, _WORDS))

    def question(self) -> Html:
        target, wide, wide_values, narrow, narrow_values = self.words
        rows = [[f"{wide} = {value}", *counts] for value, counts in zip(wide_values, self.wide, strict=False)]
        rows += [[f"{narrow} = {value}", *counts] for value, counts in zip(narrow_values, self.narrow, strict=True)]
        return join(
            paragraph(
                f"A node of a decision tree has {sum(map(sum, self.wide))} rows. It can test {wide} or {narrow}, with "
                "one branch for each value. The table counts the rows of each class in each branch."
            ),
            table(["Branch", f"{target} = yes", f"{target} = no"], rows),
            paragraph(
                f"The information gain of {narrow} is {number(float(_scores(_counts(self.narrow))[0]))}. Find the "
                f"information gain, the split information and the gain ratio of {wide}. Which test has the higher "
                "gain ratio? Use entropy in bits, with log₂, and take 0\u00a0log₂\u00a00 to be 0."
            ),
        )

    def parts(self) -> list[Part]:
        counts, wide, narrow = _counts(self.wide), self.words.wide, self.words.narrow
        gained, information, ratio = map(float, _scores(counts))
        narrow_ratio = float(_scores(_counts(self.narrow))[2])
        node = float(entropy(counts.sum(axis=1)))
        ratio_slips = [
            (gained, "That is the gain. Divide it by the split information."),
            (information / gained, "That is upside down. Divide the gain by the split information."),
            (gained / node, "That divides the gain by the entropy of the node. Divide it by the split information."),
            (gained / len(self.wide), "That divides the gain by the number of branches, not by the split information."),
        ]
        wrong_choices = {wide: f"{wide} has the higher gain. Now divide each gain by its own split information."}
        return [
            Number(f"Information gain of {wide}", gained, gain_slips(counts, "entropy")),
            Number(f"Split information of {wide}", information, split_information_slips(counts)),
            Number(f"Gain ratio of {wide}", ratio, ratio_slips),
            OneOf("Higher gain ratio", (wide, narrow), [wide if ratio > narrow_ratio else narrow], wrong_choices),
        ]

    def hints(self) -> list[Html]:
        counts, words = _counts(self.wide), self.words
        return [
            paragraph(
                "The gain favours a test with many small branches. The gain ratio corrects this: it divides the gain "
                "by the split information, which grows as the rows are spread over more branches."
            ),
            join(
                paragraph("Let s be the share of the rows that go down a branch. Each sum is over the branches."),
                formula("Gain = Entropy(node) − Σ s · Entropy(branch)"),
                formula("Split information = −Σ s log₂ s"),
            ),
            join(
                paragraph(f"Add up the branches of {words.wide} to get the classes of the whole node."),
                impurity_arithmetic(counts.sum(axis=1), "entropy", "node"),
            ),
            paragraph(
                f"The shares s of the branches of {words.wide} are ",
                join(*(fraction(sum(branch), int(counts.sum())) for branch in self.wide), between=", "),
                f". {words.narrow} has shares of its own, and so a split information of its own.",
            ),
        ]

    def solution(self) -> Html:
        words = self.words
        narrow_gain, information, narrow_ratio = map(float, _scores(_counts(self.narrow)))
        sizes = ", ".join(str(sum(branch)) for branch in self.narrow)
        if narrow_ratio > _scores(_counts(self.wide))[2]:
            verdict = f"{words.wide} has the higher gain, but {words.narrow} has the higher gain ratio."
        else:
            verdict = f"{words.wide} has the higher gain, and also the higher gain ratio."
        return join(
            paragraph(bold(words.wide)),
            split_arithmetic(_counts(self.wide), words.wide_values, "gain-ratio"),
            paragraph(bold(words.narrow)),
            formula(f"Split information = Entropy({sizes}) = {number(information)}"),
            formula("Gain ratio = ", fraction(number(narrow_gain), number(information)), f" ≈ {number(narrow_ratio)}"),
            paragraph(verdict),
        )


def _counts(tests: Branches | list[tuple[tuple[int, int], tuple[int, int]]]) -> Floats:
    """(classes, branches) for one test, or (classes, branches, tests) for a list of them."""
    return np.array(tests, dtype=float).T


def _scores(counts: Floats) -> tuple[Floats, Floats, Floats]:
    """The gain, the split information and the gain ratio, of one test or of many tests of the same rows."""
    gained, information = gain(counts, entropy), split_information(counts)
    return gained, information, gain_ratio(gained, information)


def _is_instructive(counts: Floats) -> bool:
    """The gain is worth having, and no typical slip gives nearly the same."""
    return 0.1501 < float(gain(counts, entropy)) < 0.6501 and gain_stands_out(counts, "entropy")
