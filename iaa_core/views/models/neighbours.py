"""k-nearest neighbours: the rows that it stores, the columns that make its distances, and one record's voters."""

from __future__ import annotations

import numpy as np
import pandas as pd

from iaa_core.data.phrases import counted
from iaa_core.formatting import number
from iaa_core.neighbours import NearestNeighbours, RegressionNeighbours
from iaa_core.neighbours.model import distances_to, k_nearest, vote
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import join, note, paragraph, stats
from iaa_core.views.models.bars import class_counts, class_figure, cut_note, largest, shares_exhibit
from iaa_core.views.models.classes import Classes
from iaa_core.views.models.record import Training, column_of_each_input, gap_note, inputs_of, rows_beside
from iaa_core.views.models.weights import inputs_note

MOST_VOTERS = 51


def exhibits(model: NearestNeighbours, classes: Classes) -> list[Exhibit]:
    (n, d), counts = model.rows_.shape, np.bincount(model.labels_)
    content = join(
        stats(("Rows", f"{n:,}"), ("Inputs", f"{d:,}"), ("Neighbours k", model.k_)),
        class_counts(classes, ["Rows"], [[f"{count:,}"] for count in counts], counts / n),
        note("Training only stores the rows. The nearest of them vote on each new record."),
        inputs_note(model),
    )
    stored = Exhibit(
        Panel(content, "What it stores", "stored"),
        table=lambda: pd.DataFrame({"Class": classes.names, "Rows": counts}),
        figure=lambda: class_figure(classes, counts.astype(float), "Rows"),
    )
    return [stored, *distance_exhibits(model)]


def distance_exhibits(model: NearestNeighbours | RegressionNeighbours) -> list[Exhibit]:
    # Two rows differ in an input by twice its variance, in squares and on average.
    spreads = np.bincount(column_of_each_input(model), model.rows_.var(axis=0), len(model.schema_.names))
    meaning = "This is each column's share of the squared distance between two stored rows, on average."
    if not spreads.any():
        return []
    shares = spreads / spreads.sum()
    return [shares_exhibit(model.schema_.names, shares, "Distance", meaning, "What makes a distance", "distance")]


def reasons(model: NearestNeighbours, classes: Classes, record: pd.DataFrame, training: Training) -> list[Panel]:
    distances, k = distances_to(inputs_of(model, record), model.rows_), model.k_
    voters = k_nearest(distances, k)
    everyone, left = np.concatenate([voters.nearer, voters.tied]), k - len(voters.nearer)
    shown = everyone[:MOST_VOTERS]
    votes = k * vote(voters, model.labels_, k, len(classes))
    named = [c for c in largest(votes, 5).tolist() if votes[c]]
    tally = join(*(join(number(votes[c], 2), " for ", classes.chip(c)) for c in named), between=", ")
    more = int(np.count_nonzero(votes)) - len(named)
    extra = {"Distance": [number(distances[i]) for i in shown]}
    sentences = ["Distances are between standardised inputs."] if model.standardise else []
    if len(voters.tied) > left:
        extra["Vote"] = ["1" if i < len(voters.nearer) else f"{left}/{len(voters.tied)}" for i in range(len(shown))]
        sentences.append(f"{len(voters.tied):,} rows are equally far away, so they share {counted(left, 'vote')}.")
    if np.count_nonzero(votes == votes.max()) > 1:
        sentences.append("Classes tie here, and a tie goes to the first in order.")
    content = join(
        paragraph("Votes: ", tally, f", and the rest for {counted(more, 'other class')}." if more else "."),
        rows_beside(record, training, classes, shown, extra),
        note(" ".join(sentences)) if sentences else "",
        cut_note(len(shown), len(everyone), "rows that vote"),
        gap_note(model, record),
    )
    return [Panel(content, "The nearest training rows", "neighbours")]
