"""P(attribute | class) for one attribute: counts for a category, a bell for a number, shares for the words of a text.

Each `log_likelihood` takes a column of n values and returns a (classes, n) matrix. A value that is missing, or was
never seen, says nothing about the class. It gets ln 1 = 0 in every class, which leaves it out of the product.
"""

from typing import TypeAlias

from iaa_core.bayes.likelihoods.bell import Bell
from iaa_core.bayes.likelihoods.counts import Counts, Smoothing
from iaa_core.bayes.likelihoods.text import Text
from iaa_core.bayes.likelihoods.words import Word

Likelihood: TypeAlias = Counts | Bell | Word | Text

__all__ = ["Bell", "Counts", "Likelihood", "Smoothing", "Text", "Word"]
