"""Full-covariance Bayes: its means and correlations, and the factors of one record."""

from __future__ import annotations

import copy

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats
from iaa_core.bayes import GaussianBayes
from iaa_core.bayes.explanation import factors_of
from iaa_core.bayes.likelihoods import Bell, Counts
from iaa_core.formatting import number, rounded
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.heat_map import tinted
from iaa_core.views.markup import join, note, shortened, styled
from iaa_core.views.models.bars import Sides, cut_note, largest, listing, signed, two_best
from iaa_core.views.models.classes import Classes
from iaa_core.views.models.likelihoods import Line, factors_panel, likelihoods_exhibit, priors_exhibit
from iaa_core.views.models.record import BLANK_NUMBER, Training, cell_names, rules_text


def exhibits(model: GaussianBayes, classes: Classes) -> list[Exhibit]:
    return [
        likelihoods_exhibit(model, classes, range(len(model.likelihoods_))),
        *([_correlations(model, classes)] if len(model.joint_) > 1 else []),
        priors_exhibit(model, classes),
    ]


def reasons(model: GaussianBayes, classes: Classes, record: pd.DataFrame, training: Training) -> list[Panel]:
    row, names = model.schema_.encode(record)[0], cell_names(record)
    sides = two_best(classes, model.class_scores(record)[0])
    factors, skipped = factors_of(row, {}, list(record.to_numpy(dtype=object)[0]), model.likelihoods_, model.schema_)
    lines = [Line(names[f.column], f.logs) for f in factors if isinstance(model.likelihoods_[f.column], Counts)]
    notes = []
    if model.joint_:
        without_priors = copy.copy(model)
        without_priors.priors_ = np.ones(len(classes))
        density = without_priors.class_scores(record)[0] - sum(line.logs for line in lines)
        lines.insert(0, Line("The numbers together" if len(model.joint_) > 1 else names[model.joint_[0]], density))
        notes.append("The numbers give one factor: the height of the class's Gaussian, which may be above 1.")
    blank = np.flatnonzero(np.isnan(row)).tolist()
    filled = [model.schema_.names[j] for j in blank if j in model.joint_]
    left_out = [model.schema_.names[j] for j in blank if j not in model.joint_]
    if blank:
        notes.append(rules_text({BLANK_NUMBER: filled, "These blank cells give no factor": left_out}))
    panel = factors_panel(model, lines, sides, notes + skipped)
    bells = {
        j: of for j, of in enumerate(model.likelihoods_) if isinstance(of, Bell) and of.spread > 0 and j not in blank
    }
    if not bells:
        return [panel]
    pair = [sides.left, sides.right]
    with np.errstate(over="ignore"):
        scores = np.array([(row[j] - bell.means[pair]) / bell.sds[pair] for j, bell in bells.items()])
    return [panel, _distances([names[j] for j in bells], scores, sides)]


def _distances(names: list[str], scores: Floats, sides: Sides) -> Panel:
    """`scores` holds (x − mean) / sd for each number, in the left class and in the right one."""
    shown = largest(np.abs(scores).max(axis=1))
    rows = [[names[i], *(f"{signed(rounded(z, 2))} sd" for z in scores[i])] for i in shown]
    content = join(
        listing(["Cell", *sides.chips()], rows),
        note(
            "Each distance is in the class's own standard deviations (sd). A number far from the mean is unusual "
            "for that class. The model also uses the correlations between the numbers, which this table leaves out."
        ),
        cut_note(len(shown), len(names), "numbers, those furthest from a mean"),
    )
    return Panel(content, "How far each number is from a class's mean", "distances")


def _correlations(model: GaussianBayes, classes: Classes) -> Exhibit:
    names = np.array(model.schema_.names, dtype=object)[model.joint_]
    first, second = np.triu_indices(len(names), 1)
    strengths = np.maximum(model.correlations_.max(axis=0), -model.correlations_.min(axis=0))[first, second]
    rows = [
        [
            f"{shortened(names[first[i]], 20)} and {shortened(names[second[i]], 20)}",
            *(tinted(r, 1.0, number(r, 2, fixed=True)) for r in model.correlations_[:, first[i], second[i]]),
        ]
        for i in largest(strengths)
    ]
    content = join(
        styled("iaa-models-wide", listing(["Pair of columns", *classes.chips()], rows)),
        note("Naive Bayes would take each of these correlations to be 0."),
        cut_note(len(rows), len(first), "pairs, those with the strongest correlations"),
    )

    def whole() -> pd.DataFrame:
        parts = (
            pd.DataFrame(
                {"Class": name, "Column": names[first], "Other column": names[second], "Correlation": r[first, second]}
            )
            for name, r in zip(classes.names, model.correlations_, strict=True)
        )
        return pd.concat(parts, ignore_index=True)

    return Exhibit(Panel(content, "Correlations within each class", "correlations"), table=whole)
