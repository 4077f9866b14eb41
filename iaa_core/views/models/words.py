"""Naive Bayes on free text: the words that speak for each class, and one message with its words marked."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import islice

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from iaa_core.arrays import Floats, Ints
from iaa_core.bayes.classifier import log
from iaa_core.bayes.likelihoods import Text
from iaa_core.data.phrases import counted, quoted
from iaa_core.data.text import words_of
from iaa_core.formatting import number
from iaa_core.views import palette
from iaa_core.views.bayes.worked import push, times
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, join, note, paragraph, shortened, styled, table
from iaa_core.views.models.bars import MOST_BARS, MOST_ROWS, Sides, bar_figure, cut_note, scrolling
from iaa_core.views.models.classes import Classes

_MOST_COLUMNS = 3
_LONGEST_MESSAGE = 700
_STRONG = 5.0  # a word with this log-ratio, about 150 to 1, gets the full colour


def words_exhibit(texts: Mapping[str, Text], classes: Classes) -> Exhibit:
    """`texts` gives the likelihood of each text column, by its name."""
    parts = []
    for name, text in islice(texts.items(), _MOST_COLUMNS):
        words, tables = list(text.vocabulary), []
        for c, (best, ratios) in enumerate(telling_words(text, MOST_ROWS if len(classes) <= 4 else 3)):
            rows = [
                [shortened(words[at], 20), number(text.counts[c, at], grouped=True), times(ratio)]
                for at, ratio in zip(best, ratios, strict=True)
            ]
            tables.append(table([classes.chip(c), "Count", "Ratio"], rows or [["no such word", "", ""]]))
        parts.append(paragraph(f"The vocabulary of {quoted(name)} has {counted(len(words), 'word')}."))
        parts.append(styled("iaa-models-words", *tables))
    rival = "the other class" if len(classes) == 2 else "the class where the word is next most likely"
    content = join(
        scrolling(join(*parts)),
        note(f"The ratio is P(word | class) divided by the same for {rival}."),
        cut_note(min(len(texts), _MOST_COLUMNS), len(texts), "text columns"),
    )
    panel = Panel(content, "The words that speak most for each class", "words")
    return Exhibit(panel, table=lambda: _whole(texts, classes), figure=lambda: _figure(texts, classes))


_PIECE = re.compile(r"([^\s!-/:-@\[-^`{-~¡-¿\u2010-\u206f\u3000-\u303f\uff01-\uff0f]+)")  # between punctuation


def telling_words(text: Text, most: int) -> list[tuple[Ints, Floats]]:
    """For each class: the words that it uses and is likelier to use than any other class, and ln of that ratio."""
    second, first = np.partition(text.probabilities, -2, axis=0)[-2:]
    ratios, found = log(first) - log(second), []
    for shares, counts in zip(text.probabilities, text.counts, strict=True):
        own = np.flatnonzero((shares > second) & (counts > 0))
        best = own[np.lexsort((-counts[own], -ratios[own]))[:most]]
        found.append((best, ratios[best]))
    return found


def message_panel(messages: Mapping[str, tuple[str, Text]], sides: Sides) -> Panel:
    """`messages` gives the record's text and its likelihood, by the name of each text column."""
    parts = []
    for name, (message, text) in islice(messages.items(), _MOST_COLUMNS):
        pieces = _PIECE.split(message[: _LONGEST_MESSAGE + 1])
        if cut := len(message) > _LONGEST_MESSAGE:
            pieces = pieces[:-2] or [message[:_LONGEST_MESSAGE]]  # the last word may be cut in two
        marked = join(*(_marked(piece, text, sides) for piece in pieces), " …" if cut else "")
        parts.append(note(name) if len(messages) > 1 else "")
        parts.append(Html('<p class="iaa-models-message">{}</p>').format(marked))
        parts.append(note("Only the start of the text is shown, but all its words count.") if cut else "")
    content = join(
        scrolling(join(*parts)),
        note(
            "A word has the colour and the marker of the class that it favours, ",
            join(*sides.chips(), between=" or "),
            ". A stronger colour is a larger ratio. A word that is crossed out is in no training row, so it is "
            "skipped. Single letters and signs are not words.",
        ),
        cut_note(min(len(messages), _MOST_COLUMNS), len(messages), "texts"),
    )
    return Panel(content, "The words that pushed each way", "message")


def _marked(piece: str, text: Text, sides: Sides) -> Html:
    if not (words := words_of(piece)):
        return join(piece)
    known = [text.vocabulary[word] for word in words if word in text.vocabulary]
    if not known:
        return Html("<s>{}</s>").format(piece)
    amount = push(log(text.probabilities[:, known]).sum(axis=1), sides)
    if amount == 0:
        return join(piece)
    c, strength = sides.favoured(amount), round(20 + 130 * min(abs(amount) / _STRONG, 1.0))
    mark = Html(
        '<span class="iaa-models-word" style="background:{}{:02x}" title="{} for {}">'
        '{}<sup aria-hidden="true">{}</sup></span>'
    )
    name, glyph = shortened(sides.classes.names[c], 24), palette.glyph(sides.classes.labels[c])
    return mark.format(sides.classes.colour(c), strength, times(amount), name, piece, glyph)


def _whole(texts: Mapping[str, Text], classes: Classes) -> pd.DataFrame:
    """Every word in every class. Each class's most telling words come first."""
    parts = []
    for name, text in texts.items():
        words = np.array(list(text.vocabulary), dtype=object)
        for c, (best, _) in enumerate(telling_words(text, len(words))):
            order = np.concatenate([best, np.setdiff1d(np.arange(len(words)), best)])
            columns = {"Word": words, "Count": text.counts[c], "P(word | class)": text.probabilities[c]}
            parts.append(pd.DataFrame({"Column": name, "Class": classes.names[c], **columns}).iloc[order])
    return pd.concat(parts, ignore_index=True)


def _figure(texts: Mapping[str, Text], classes: Classes) -> go.Figure:
    """A ratio may be infinite, so the bars show counts."""
    names, counts, colours = [], [], []
    for name, text in texts.items():
        words, where = list(text.vocabulary), f" in {name}" if len(texts) > 1 else ""
        most = min(MOST_ROWS, max(1, MOST_BARS // (len(classes) * len(texts))))
        for c, (best, _) in enumerate(telling_words(text, most)):
            names += [f"{words[at]}{where} ({classes.names[c]})" for at in best]
            counts += text.counts[c, best].tolist()
            colours += [classes.colour(c)] * len(best)
    return bar_figure(names, np.array(counts), "How often a class uses the words that speak most for it", colours)
