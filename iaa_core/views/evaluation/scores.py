"""The training score beside the cross-validated one, with every fold."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from iaa_core.arrays import Floats
from iaa_core.evaluation.results import CrossValidation
from iaa_core.formatting import number, percent
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, join, note, stats, styled

Figures: TypeAlias = Sequence[tuple[object, object]]


def scores_panel(
    training_score: float, validation: CrossValidation | None, reason: str = "", whose: str = "", more: Figures = ()
) -> Panel:
    """Without a `validation`, `reason` says why there is none. `whose` names the model on each score."""
    named = partial(_named, whose)
    training = named("training"), percent(training_score)
    if validation is None:
        remark = note(reason or "Too few points to hold any out.")
        content = join(_figures(training, (named("cross-validation"), "–"), *more), remark)
    else:
        held_out = named(f"{len(validation.scores)}-fold cross-validation"), mean_and_sd(validation.mean, validation.sd)
        content = join(_figures(training, held_out, *more), fold_meters(validation.scores.tolist()))
    return Panel(content, name="scores")


def awaited_scores_panel(training_score: float | None, folds: int, whose: str = "", more: Figures = ()) -> Panel:
    """The same panel while the folds, and perhaps the model itself, are being trained."""
    training = _named(whose, "training"), "…" if training_score is None else percent(training_score)
    meters = Html('<ol class="iaa-evaluate-folds" aria-label="The folds are being trained">{}</ol>')
    held_out = _named(whose, f"{folds}-fold cross-validation"), "…"
    empty = Html('<li style="--score:0%">…</li>')
    return Panel(_figures(training, held_out, *more) + meters.format(empty * folds), name="scores")


def held_out_score(score: float) -> Html:
    return Html('<span data-testid="test-score">{}</span>').format(percent(score))


def _figures(*figures: tuple[object, object]) -> Html:
    """More than two are smaller, so that they stay on one row."""
    return styled("iaa-many-scores", stats(*figures)) if len(figures) > 2 else stats(*figures)


def _named(whose: str, score: str) -> str:
    return f"{whose}: {score}" if whose else score.capitalize()


def mistakes_text(wrong: int, total: int, by: str = "") -> str:
    """The legend of the crosses on a board."""
    return f"✕ misclassified{f' by {by}' if by else ''}: {wrong} of {total}"


def mean_and_sd(mean: float, sd: float) -> str:
    return f"{percent(mean)} ± {number(100 * sd, 1, fixed=True)}"


def fold_meters(scores: Sequence[float], texts: Sequence[str] = ()) -> Html:
    """A row of boxes, one for each fold, each filled from the bottom as far as its score. It says that, or its text."""
    meter = '<li title="Fold {}" style="--score:{}">{}</li>'
    shares = [percent(score, 0) for score in scores]
    pairs = enumerate(zip(shares, map(Html.escape, texts) if texts else shares, strict=True), 1)
    meters = "".join(meter.format(i, share, text) for i, (share, text) in pairs)
    return Html('<ol class="iaa-evaluate-folds" aria-label="Score of each fold">{}</ol>').format(Html(meters))


def spread_strip(scores: Floats, low: float, high: float, text: Callable[[float], str]) -> Html:
    """A dot for each fold and a bar for their mean, on a line that goes from `low` to `high`."""
    places = [100 * (score - low) / (high - low) if high > low else 50 for score in (*scores, scores.mean())]
    dots = "".join(f'<i style="left:{place:.1f}%"></i>' for place in places[:-1])
    strip = Html('<span class="iaa-spread" role="img" title="{0}" aria-label="{0}">{1}<b style="left:{2}%"></b></span>')
    return strip.format(", ".join(map(text, scores)), Html(dots), f"{places[-1]:.1f}")


def unbroken(figure: str) -> Html:
    """A figure such as 80% ± 2, kept on one line in a table."""
    return Html('<span class="iaa-evaluate-figure">{}</span>').format(figure)
