"""The multinomial model on a few made-up messages: each use of a word multiplies by that word's probability."""

from __future__ import annotations

import pandas as pd

from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.likelihoods import Word
from iaa_core.controls import Slider, Values
from iaa_core.formatting import number
from iaa_core.views import palette
from iaa_core.views.bayes.counts import class_chips, prior_text
from iaa_core.views.bayes.worked import exp_text, verdict
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, bar, join, styled, table
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

MESSAGES = pd.DataFrame({"free": [1, 0, 3, 3], "today": [1, 2, 2, 1], "exam": [4, 2, 0, 1]}, dtype=float)
CLASSES = ["normal", "normal", "spam", "spam"]
CONTROLS = [Slider(word, f"“{word}”", count, range(4)) for word, count in {"free": 2, "today": 1, "exam": 1}.items()]


def words_frame(values: Values) -> Frame:
    model = NaiveBayes("none", word_counts=True).fit(MESSAGES, CLASSES)
    words, classes = model.schema_.names, range(len(model.classes_))
    explanation = model.explain([values[word] for word in words])
    rows: list[list[object]] = [["prior", *(prior_text(model, c) for c in classes)]]
    for word, likelihood in zip(words, model.likelihoods_, strict=True):
        assert isinstance(likelihood, Word)
        factors = [
            Html("<span>{}<sup><b>{}</b></sup></span>{}").format(number(p), values[word], bar(p, palette.colour(c)))
            for c, p in enumerate(likelihood.probabilities)
        ]
        rows.append([f"× “{word}”", *factors])
    rows.append(["= product", *(exp_text(p) for p in explanation.log_products)])
    message = " ".join(word for word in words for _ in range(values[word]))
    content = join(
        styled("iaa-bayes-seen", f"Message: “{message}”"),
        table(["Factor", *class_chips(model)], rows, [len(rows) - 1]),
        verdict(model, explanation),
    )
    return Frame(panels=[Panel(styled("iaa-bayes-terms iaa-bayes-words", content))])


TAB = Tab(
    "Counting words",
    "figures.word-counts",
    "Each class uses the words in its own proportions. **Change how often** the message has each word.",
    Sheet(words_frame, CONTROLS),
    code=[Word.all_of, Word.log_likelihood],
)
