"""A support vector machine: its support vectors, its weights if it is linear, and f(x) for one record."""

from __future__ import annotations

import numpy as np
import pandas as pd

from iaa_core.formatting import number
from iaa_core.linear import SVM
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, join, note, paragraph, stats
from iaa_core.views.models import blanks
from iaa_core.views.models.bars import MOST_ROWS, Sides, class_counts, class_figure, largest, signed
from iaa_core.views.models.classes import Classes
from iaa_core.views.models.record import BLANK_RULE, Training, cell_names, gap_note, inputs_of, rows_beside
from iaa_core.views.models.weights import Score, added_up, sum_panel, weights_between, weights_of_each


def exhibits(model: SVM, classes: Classes) -> list[Exhibit]:
    support = _support(model, classes)
    if model.kernel_ is not None:
        return [support]
    if len(classes) == 2:
        return [weights_between(model, model.coef_[0], float(model.intercept_[0]), Sides(classes, 0, 1)), support]
    chips, names, heading = classes.chips(), classes.names, Html("{}<br>against {}")
    scores = [
        Score(heading.format(chips[m.positive], chips[m.negative]), f"{names[m.positive]} against {names[m.negative]}")
        for m in model.machines_
    ]
    rule = "Each pair of classes has a machine. It votes for the first of the two if w·x + b is 0 or more."
    return [weights_of_each(model, model.coef_, model.intercept_, scores, rule), support]


def reasons(model: SVM, classes: Classes, record: pd.DataFrame, training: Training) -> list[Panel]:
    at, lead = _deciding(model, classes, record)
    machine = model.machines_[at]
    sides = Sides(classes, machine.negative, machine.positive)
    if machine.w is not None and model.kernel_ is None:
        return [sum_panel(model, record, machine.w, machine.b, sides, lead)]
    assert model.kernel_ is not None
    weighty = machine.alpha > 0
    positions, weights = machine.rows[weighty], (machine.alpha * machine.signs)[weighty]
    order = model.support_.argsort()
    vectors = model.support_vectors_[order[model.support_[order].searchsorted(positions)]]
    with np.errstate(over="ignore", invalid="ignore"):  # a polynomial, far outside the training rows
        K = model.kernel_(vectors, inputs_of(model, record)[None])[:, 0]
        terms = weights * K
        adds_up = np.isclose(terms.sum() + machine.b, model.pair_scores(record)[0, at], rtol=1e-4, atol=5e-4)
    if not adds_up:
        return [_without_terms(model, at, record, sides, lead)]
    shown = largest(terms, MOST_ROWS - 2)
    rows = {
        i: [
            join(f"Row {training.rows[positions[i]] + 1} ", classes.chip(sides.favoured(weights[i]))),
            f"{number(weights[i])} × {number(K[i])}",
        ]
        for i in shown
    }
    content = join(
        lead,
        added_up(["Support vector", "αy × K"], rows, terms, "other", machine.b, sides),
        note("αy is a support vector's weight, with the sign of its class. K is the kernel of it and the record."),
    )
    cells = join(rows_beside(record, training, classes, positions[shown], {}), gap_note(model, record))
    return [
        Panel(content, "The support vectors with the most influence", "sum"),
        Panel(cells, "The cells of those rows", "support-rows"),
    ]


def _without_terms(model: SVM, at: int, record: pd.DataFrame, sides: Sides, lead: Html) -> Panel:
    """A solver that saves work (see `fast.lifting`) gives an f(x) that is not Σ αyK + b. So f itself is asked."""
    filled, copies = blanks.blanked(record)
    f, names, chip = model.pair_scores(copies)[:, at], cell_names(record), sides.classes.chip
    rows: list[list[object]] = [[names[filled[i]], signed(f[i]), signed(f[i] - f[-1])] for i in largest(f[:-1] - f[-1])]
    content = join(
        lead,
        paragraph(
            f"The whole record gives f(x) = {signed(f[-1])}. Above 0 favours ", chip(sides.right),
            ", and below 0 favours ", chip(sides.left), ".",
        ),
        blanks.changes_table(["f(x)", "Change"], rows, len(filled)),
        note(
            "The support vectors are not listed: because of rounding or a shortcut in training, their terms do not "
            "add up to this f(x). ", BLANK_RULE,
        ),
    )  # fmt: skip
    return Panel(content, blanks.TITLE, "blanks")


def _deciding(model: SVM, classes: Classes, record: pd.DataFrame) -> tuple[int, Html]:
    """The position of the machine in which the predicted class does worst, and the words that introduce it."""
    if len(classes) == 2:
        return 0, Html()
    winner, scores = int(model.class_scores(record).argmax()), model.pair_scores(record)[0]
    own = {i: m for i, m in enumerate(model.machines_) if winner in (m.negative, m.positive)}
    wins = sum(winner == (m.positive if scores[i] >= 0 else m.negative) for i, m in own.items())
    at = min(own, key=lambda i: scores[i] if own[i].positive == winner else -scores[i])
    rival = own[at].negative + own[at].positive - winner
    return at, paragraph(
        "Each pair of classes has a machine. ", classes.chip(winner), f" wins {wins} of its {len(own)} pairs. ",
        "It does worst in this one, against ", classes.chip(rival), ".",
    )  # fmt: skip


def _support(model: SVM, classes: Classes) -> Exhibit:
    class_of = np.full(max(int(machine.rows.max()) for machine in model.machines_) + 1, -1)
    for machine in model.machines_:
        class_of[machine.rows] = np.where(machine.signs > 0, machine.positive, machine.negative)
    rows = np.bincount(class_of[class_of >= 0], minlength=len(classes))
    vectors = np.bincount(class_of[model.support_], minlength=len(classes))
    figures: list[tuple[str, object]] = [("Support vectors", f"{vectors.sum():,} of {rows.sum():,}")]
    if len(classes) > 2:
        figures.append(("Machines", len(model.machines_)))
    else:
        figures.append(("Margin width", number(model.machines_[0].width)))
    if model.kernel_ is not None:
        figures.append(("γ", number(model.kernel_.gamma)))
    texts = [[f"{count:,} of {total:,}"] for count, total in zip(vectors, rows, strict=True)]
    content = join(
        stats(*figures),
        class_counts(classes, ["Support vectors"], texts, vectors / rows),
        note("A support vector is a training row on a margin, inside it, or on the wrong side. Only these rows "
             "decide the boundary."),
        note("With a kernel, the margin is measured in the kernel's space, and the columns have no weights.")
        if model.kernel_ is not None
        else "",
    )  # fmt: skip
    return Exhibit(
        Panel(content, "The support vectors", "support"),
        table=lambda: pd.DataFrame({"Class": classes.names, "Rows used": rows, "Support vectors": vectors}),
        figure=lambda: class_figure(classes, vectors.astype(float), "Support vectors"),
    )
