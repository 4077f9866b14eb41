"""Bayes' theorem for one hypothesis H and one piece of evidence E:  P(H | E) = P(E | H) P(H) / P(E)."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from iaa_core.errors import DataError
from iaa_core.formatting import digits


@dataclass(frozen=True)
class Theorem:
    """Three probabilities that can hold together. They are exact, so the limits of what is possible are sharp."""

    likelihood: Fraction  # P(E | H)
    prior: Fraction  # P(H)
    evidence: Fraction  # P(E)

    def __post_init__(self) -> None:
        for name in ("likelihood", "prior", "evidence"):
            if not 0 <= getattr(self, name) <= 1:
                raise DataError(f"The {name} is a probability, so it must be from 0 to 1.")
        if self.evidence < self.both:
            raise DataError(
                f"These numbers cannot all be true. A share of {_text(self.both)} has both the condition and the "
                "sign (likelihood × prior), so the evidence, which counts everyone with the sign, cannot be less."
            )
        most = self.both + 1 - self.prior
        if self.evidence > most:
            raise DataError(
                "These numbers cannot all be true. Even if everyone without the condition had the sign, "
                f"the evidence would only reach {_text(most)}."
            )
        if self.evidence == 0:
            raise DataError("Nobody has the sign, so there is nobody to ask about: the posterior would be 0/0.")

    @classmethod
    def from_rates(cls, likelihood: Fraction, prior: Fraction, false_alarms: Fraction) -> Theorem:
        """By total probability:  P(E) = P(E | H) P(H) + P(E | not H) P(not H)."""
        return cls(likelihood, prior, likelihood * prior + false_alarms * (1 - prior))

    @property
    def both(self) -> Fraction:
        """P(H and E)."""
        return self.likelihood * self.prior

    @property
    def posterior(self) -> Fraction:
        return self.both / self.evidence


def _text(share: Fraction) -> str:
    return digits(float(share))
