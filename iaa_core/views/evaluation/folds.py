"""The folds one by one, their mean, and how much less that mean varies than a single split does."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.data.phrases import counted
from iaa_core.evaluation.results import CrossValidation
from iaa_core.formatting import number, percent
from iaa_core.views import palette
from iaa_core.views.chart import svg_figure
from iaa_core.views.evaluation.scores import mean_and_sd
from iaa_core.views.markup import Html, bold, chip, formula, fraction, join, styled, table

MOST_LISTED = 10
"""More folds than this, which means leave-one-out, are shown as a strip of ticks and crosses."""


def fold_table(validation: CrossValidation, labels: Ints, classes: Sequence[str], step: int) -> Html:
    """A column for each fold: its rows of each class and, as far as fold number `step`, its score."""
    folds, right = validation.folds, validation.predictions == labels
    if len(folds) > MOST_LISTED:
        return _strip(validation.scores, step)
    present = np.unique(labels).tolist()
    present = present if len(present) <= 4 else []
    rows: list[list[object]] = [
        [chip(label, classes[label]), *(int((labels[fold] == label).sum()) for fold in folds.held_out)]
        for label in present
    ]
    tallies = [f"{right[fold].sum() if i < step else '?'}/{len(fold)}" for i, fold in enumerate(folds.held_out)]
    digits = 1 if len(folds) <= 6 else 0
    scores = [percent(score, digits) if i < step else "?" for i, score in enumerate(validation.scores)]
    lines: list[list[object]] = [["Fold", *range(1, len(folds) + 1)], *rows, ["Right", *tallies], ["Score", *scores]]
    for line in lines:
        line[step] = Html('<b class="iaa-evaluate-now">{}</b>').format(line[step])
    return styled("iaa-evaluate-steps", table(lines[0], lines[1:]))


def worked_mean(validation: CrossValidation, step: int) -> Html:
    """The mean of the first `step` folds; once they are all in, with its standard deviation."""
    scores = validation.scores[:step]
    whole = len(scores) == len(validation.scores)
    if step == 1:
        more = counted(len(validation.scores) - 1, "more fold")
        return formula("Fold 1 scores ", bold(percent(scores[0])), f". The mean needs {more}.")
    if len(validation.scores) > MOST_LISTED:
        total, result = number(scores.sum()), percent(scores.mean())
    else:
        total = " + ".join(f"{number(100 * score, 1)}%" for score in scores)
        result = mean_and_sd(validation.mean, validation.sd) if whole else percent(scores.mean())
    name = "Mean" if whole else "Mean so far"
    return formula(name, " = ", fraction(total, len(scores)), " = ", bold(result))


def spread_chart(estimates: dict[str, Floats], current: int) -> Html:
    """One row of dots for each way of estimating the score, a dot for each shuffle. The `current` one is ringed."""
    everything = np.concatenate(list(estimates.values()))
    low, high = np.floor(everything.min() * 20 - 0.1) / 20, np.ceil(everything.max() * 20 + 0.1) / 20
    low, high, bottom = max(low, 0.0), min(high, 1.0), 48 * len(estimates)

    def x(score: float) -> float:
        return round(float(22 + 416 * (score - low) / (high - low)), 1)

    tick = Html('<text x="{}" y="{}" text-anchor="middle">{}%</text>')
    heading = Html('<text x="2" y="{}">{}</text><path class="iaa-axis" d="M22 {}H438"/>')
    dot = Html('<circle cx="{}" cy="{}" r="5" fill="{}" fill-opacity="0.5"/>')
    ring = Html('<circle cx="{}" cy="{}" r="9" fill="none" stroke="currentColor" stroke-width="1.5"/>')
    ticks = range(round(100 * low), round(100 * high) + 1, 5 if high - low < 0.45 else 10)
    parts = [tick.format(x(at / 100), bottom + 14, at) for at in ticks]
    for row, (name, scores) in enumerate(estimates.items()):
        y, spread, colour = 48 * row + 32, 100 * scores.std(ddof=1), (palette.CONTRAST, palette.ACCENT)[row]
        caption = f"{name}: {percent(scores[current])} now, sd {number(spread, 1, fixed=True)}"
        parts.append(heading.format(y - 16, caption, y))
        parts += [*(dot.format(x(score), y, colour) for score in scores), ring.format(x(scores[current]), y)]
    about = f"The score from each of {len(everything) // len(estimates)} shuffles"
    return svg_figure(about, 460, bottom + 20, parts)


def _strip(scores: Floats, step: int) -> Html:
    right, wrong = Html("<span>✓</span>"), Html('<span class="iaa-evaluate-wrong">✗</span>')
    marks = join(*(right if score == 1 else wrong for score in scores[:step]))
    waiting = Html("<span>·</span>") * (len(scores) - step)
    return Html('<p class="iaa-evaluate-strip" aria-hidden="true">{}{}</p>').format(marks, waiting)
