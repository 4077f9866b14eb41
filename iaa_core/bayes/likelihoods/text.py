"""A column of free text, taken as a bag of words: their order is ignored, and each one gives a factor.

    P(text | class) ∝ Π P(word | class)        over the words of the text, as often as each occurs

P(word | class) is the word's share of all the words in the class's training texts. With Laplace's rule it is
(count + 1) / (total + v), where v is the size of the vocabulary.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, repeat

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.bayes.by_class import ByClass
from iaa_core.bayes.classifier import log
from iaa_core.bayes.likelihoods.counts import Smoothing
from iaa_core.data.blocks import blocks
from iaa_core.data.text import words_of

_USUAL_WORDS = 20  # in a text


@dataclass(frozen=True)
class Text:
    """The table of one column. `counts` and `probabilities` have a row for each class, a column for each word."""

    vocabulary: dict[str, int]  # the words of the training texts, in alphabetical order, and the position of each
    counts: Floats
    probabilities: Floats

    @classmethod
    def of(cls, texts: Sequence[str], by_class: ByClass, smoothing: Smoothing) -> Text:
        """Count how often each class uses each word, and turn each class's counts into probabilities."""
        vocabulary, counts = count_words(texts, by_class)
        return cls(vocabulary, counts, smoothing.probabilities(counts))

    def log_likelihood(self, texts: Sequence[str]) -> Floats:
        """Add up ln P(word | class) over each text's words. A word that is not in the vocabulary is skipped."""
        rows, words = occurrences(texts, self.vocabulary)
        return np.array([np.bincount(rows, log(shares)[words], len(texts)) for shares in self.probabilities], float)

    def zeros_apart(self, texts: Sequence[str]) -> tuple[Floats, Floats]:
        """For each class and text: how many different words have P = 0, and the log-likelihood of the other words."""
        rows, words = occurrences(texts, self.vocabulary)
        first = np.zeros(len(rows), dtype=bool)
        first[np.unique(rows * len(self.vocabulary) + words, return_index=True)[1]] = True
        zeros, logs = np.zeros((2, len(self.probabilities), len(texts)))
        for c, shares in enumerate(self.probabilities):
            is_zero = shares[words] == 0
            zeros[c] = np.bincount(rows[is_zero & first], minlength=len(texts))
            logs[c] = np.bincount(rows[~is_zero], log(shares[words[~is_zero]]), len(texts))
        return zeros, logs


def count_words(texts: Sequence[str], by_class: ByClass) -> tuple[dict[str, int], Floats]:
    """The vocabulary, and how often each class uses each word."""
    met, counts = defaultdict[str, int](count().__next__), np.zeros((by_class.n_classes, 0))  # words get 0, 1, 2, …
    for block in blocks(len(texts), _USUAL_WORDS):
        rows, words = _numbered(texts[block], partial(map, met.__getitem__))
        earlier, counts = counts, by_class.among(block.start + rows).table(words, len(met))
        counts[:, : earlier.shape[1]] += earlier
    vocabulary = {word: at for at, word in enumerate(sorted(met))}
    return vocabulary, counts.take([met[word] for word in vocabulary], axis=1)


def occurrences(texts: Iterable[str], vocabulary: Mapping[str, int]) -> tuple[Ints, Ints]:
    """One entry for each time that a known word occurs: its row, and its position in the vocabulary.

    A table of rows × words would say the same, but nearly all of its cells would be 0.
    """
    rows, words = _numbered(texts, lambda bag: map(vocabulary.get, bag, repeat(-1)))
    return rows[words >= 0], words[words >= 0]


def _numbered(texts: Iterable[str], numbers_of: Callable[[list[str]], Iterable[int]]) -> tuple[Ints, Ints]:
    """The row and the number of each word of the texts. Only one text's words are held at a time."""
    numbers: list[int] = []
    ends = [0]
    for text in texts:
        numbers += numbers_of(words_of(text))
        ends.append(len(numbers))
    return np.repeat(np.arange(len(ends) - 1), np.diff(ends)), np.fromiter(numbers, np.intp, len(numbers))
