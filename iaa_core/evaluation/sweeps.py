"""Training and held-out error for a series of settings. Together they show underfitting and overfitting."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from iaa_core.arrays import Bools, Floats

TIE = 1e-9
Verdict = Literal["too simple", "too complex", "best", "about as good", "worse"]


@dataclass(frozen=True, eq=False)
class ErrorCurve:
    """Both arrays are (settings, folds). A fold whose training failed is NaN, and its setting then has no score."""

    training_by_fold: Floats
    held_out_by_fold: Floats

    @property
    def training(self) -> Floats:
        return np.asarray(self.training_by_fold.mean(axis=1))

    @property
    def held_out(self) -> Floats:
        return np.asarray(self.held_out_by_fold.mean(axis=1))

    @property
    def sd(self) -> Floats:
        return np.asarray(self.held_out_by_fold.std(axis=1, ddof=1))

    @property
    def scored(self) -> Bools:
        return ~np.isnan(self.held_out)

    @property
    def ends(self) -> tuple[int, int]:
        """The outermost settings with a score: first the simpler, which is the one with more training error."""
        first, last = np.flatnonzero(self.scored)[[0, -1]].tolist()
        return (last, first) if self.training[last] > self.training[first] + TIE else (first, last)

    @property
    def best(self) -> int:
        """The setting with the least held-out error and, of those that tie, the nearest to the simpler end."""
        tied = np.flatnonzero(self.held_out <= np.nanmin(self.held_out) + TIE)
        return int(tied[np.abs(tied - self.ends[0]).argmin()])

    @property
    def of_choosing(self) -> Floats:
        """For each fold, the held-out error of the setting that is best on the other folds.

        The best setting's own error is too low, because it won partly by luck on the very rows that measure it.
        Here no fold has a say in the setting that it scores. Settings that tie share the fold equally.
        """
        errors = self.held_out_by_fold[self.scored]
        on_others = errors.sum(axis=1, keepdims=True) - errors
        return np.asarray(np.average(errors, axis=0, weights=on_others <= on_others.min(axis=0) + TIE))

    def verdict(self, i: int) -> Verdict:
        """A clearly worse setting is too simple if it is worse on its training rows too, and too complex if it does
        clearly better on them than on held-out rows. "Clearly" is by more than the best's standard error, sd / √k.
        """
        chance = self.sd[self.best] / np.sqrt(self.held_out_by_fold.shape[1]) + TIE
        if self.held_out[i] <= self.held_out[self.best] + chance:
            return "best" if i == self.best else "about as good"
        if self.training[i] > self.training[self.best] + TIE:
            return "too simple"
        return "too complex" if self.held_out[i] > self.training[i] + chance else "worse"
