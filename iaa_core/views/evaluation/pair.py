"""Two models of the same points, side by side: their regions, where those differ, and their scores."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from iaa_core.arrays import Labels
from iaa_core.data.points import Points
from iaa_core.evaluation.results import CrossValidation
from iaa_core.formatting import percent
from iaa_core.views.disagreement import disagreement
from iaa_core.views.evaluation.scores import held_out_score, mean_and_sd
from iaa_core.views.frame import Areas, Frame, Panel, Tiles
from iaa_core.views.markup import Html, join, note, styled, table
from iaa_core.views.thumbnails import thumbnail

PANEL = "pinned"
_ROLES = "Pinned", "Now"


@dataclass(frozen=True, eq=False)
class Outcome:
    """What a model makes of the points. A text in place of `validation` says why there is none."""

    regions: Tiles | Areas | None
    predictions: Labels
    training: float
    test: float | None  # the score on the held-out points, if there are any
    validation: CrossValidation | str
    notes: Sequence[str] = ()
    awaited: int = 0  # how many folds are still being trained


def pair_frame(
    frame: Frame, points: Points, outcomes: Sequence[Outcome | str], names: Sequence[str], title: str, remark: str
) -> Frame:
    """The present model's frame, with the pinned model added. A text in place of an outcome says why there is none.

    `outcomes` and `names` each hold the pinned model's and then the present one's.
    """
    pinned, now = outcomes
    pictures = join(*(_picture(points, *side) for side in zip(_ROLES, names, outcomes, strict=True)))
    content = join(styled("iaa-pair", pictures), _scores(outcomes, remark))
    frame = replace(frame, panels=[Panel(content, title, PANEL), *frame.panels])
    if isinstance(pinned, str):
        return replace(frame, notes=[*frame.notes, "The pinned model cannot be trained on these points."])
    own_notes = [f"Pinned model: {text}" for text in pinned.notes if text not in frame.notes]
    frame = replace(frame, notes=[*frame.notes, *own_notes])
    if isinstance(now, str) or pinned.regions is None or now.regions is None:
        return frame
    share, marks = disagreement(pinned.regions, now.regions, points.view)
    legend = _legend(share, int((pinned.predictions != now.predictions).sum()), len(points))
    return replace(frame, marks=[*marks, *frame.marks], legend=f"{frame.legend.removesuffix('.')}. {legend}")


def _legend(share: float, disputed: int, total: int) -> str:
    if not share and not disputed:
        return "The two models agree on every point, and have no visible difference on the board."
    area = "under 1%" if share < 0.01 else "over 99%" if 0.99 < share < 1 else percent(share, 0)
    return f"Stripes: where the two models disagree ({area} of the board, {disputed} of {total} points)."


def _picture(points: Points, role: str, name: str, outcome: Outcome | str) -> Html:
    caption = Html("<b>{}:</b> {}").format(role, name)
    if isinstance(outcome, str):
        return Html("<div><p>{}</p>{}</div>").format(caption, note(outcome))
    return thumbnail(points, outcome.regions, caption=caption)


def _scores(outcomes: Sequence[Outcome | str], remark: str) -> Html:
    """One row for each model that could be trained."""
    trained = {role: outcome for role, outcome in zip(_ROLES, outcomes, strict=True) if isinstance(outcome, Outcome)}
    validations = [outcome.validation for outcome in trained.values()]
    folds = list(zip(*(v.scores.tolist() for v in validations if isinstance(v, CrossValidation)), strict=True))
    count, rows = max([len(folds), *(outcome.awaited for outcome in trained.values())]), []
    for role, outcome in trained.items():
        cells: list[object] = ["…" if outcome.awaited else "–"] * (count + 1)
        if isinstance(validation := outcome.validation, CrossValidation):
            cells = [mean_and_sd(validation.mean, validation.sd)]
            for score, both in zip(validation.scores.tolist(), folds, strict=True):
                cells.append(Html("<b>{}</b>" if score > min(both) else "{}").format(percent(score, 0)))
        tested = (
            [] if outcome.test is None else [held_out_score(outcome.test) if role == "Now" else percent(outcome.test)]
        )
        rows.append(([role, percent(outcome.training), cells[0], *tested], [role, *cells[1:]]))
    is_tested = any(outcome.test is not None for outcome in trained.values())
    header = ["", "Training", "Cross-validation", *["Held out"] * is_tested]
    reasons = dict.fromkeys(validation for validation in validations if isinstance(validation, str))
    overall = table(header, [row for row, _ in rows]) if rows else ""
    numbers = [f"Fold {i}" if i == 1 else i for i in range(1, count + 1)]
    by_fold = table(["", *numbers], [row for _, row in rows]) if count else ""
    tables = Html('<div class="iaa-pair-scores" data-folds="{}">{}{}</div>').format(
        "few" if count <= 5 and not is_tested else "many", overall, by_fold
    )
    bold = ["In each fold, the higher score is bold."] if any(min(both) < max(both) for both in folds) else []
    return join(tables, note(" ".join([*reasons, *bold, remark])))
