"""The priors and one likelihood of each class in the tax table: asked first, and then counted from its rows."""

from __future__ import annotations

import numpy as np

from iaa_core.bayes.classifier import class_priors
from iaa_core.bayes.likelihoods import Counts, Smoothing
from iaa_core.controls import Choice, Control, Slider, Values, resolve, within
from iaa_core.data.builtin import load_table
from iaa_core.formatting import number
from iaa_core.practice.marking import Number
from iaa_core.practice.shared_slips import other_way_round
from iaa_core.views.bayes.counts import class_chips, count_text, prior_text
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, styled, table
from pages.bayes.figures.common import UNKNOWN, facts
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.workspace.scene import Scene

_KEY = "figures.counting"
CONTROLS: tuple[Control, ...] = (
    Choice("status", "Marital Status", "Married", {name: name for name in ("Single", "Married", "Divorced")}),
    Slider("answers", "Answers shown", 4, range(5), play=True),
)


def counting_frame(values: Values) -> Frame:
    tax, answers = load_table("tax"), values["answers"]
    fact = facts(tax)[f"Marital Status = {values['status']}"]
    model, names = fact.model, fact.model.classes_.tolist()
    labels, everyone = np.array([names.index(name) for name in tax.y]), np.ones(len(tax.y), dtype=bool)
    # Each question has its text, its answer, the rows of its denominator and those of its numerator.
    questions = [
        (f"P({name})", f"{prior_text(model, c)} = {number(model.priors_[c])}", everyone, labels == c)
        for c, name in enumerate(names)
    ]
    has_value = (tax.X[fact.attribute] == fact.value).to_numpy(dtype=bool)
    for c, name in enumerate(names):
        answer = f"{count_text(fact.counts, c, fact.at)} = {number(fact.counts.probabilities[c, fact.at])}"
        questions.append((f"P({fact.value} | {name})", answer, labels == c, (labels == c) & has_value))
    counted, matching = questions[answers - 1][2:] if answers else (everyone, ~everyone)
    cells = zip(tax.X[fact.attribute], labels, counted, matching, strict=True)
    rows = [
        [
            cell if is_counted else Html("<s>{}</s>").format(cell)
            for cell in (f"{i + 1}{' ✓' * bool(matches)}", status, class_chips(model)[label])
        ]
        for i, (status, label, is_counted, matches) in enumerate(cells)
    ]
    cards = [
        Html('<p class="{}">{}<b>{}</b></p>').format(
            "iaa-marked" * (i == answers - 1), text, answer if i < answers else UNKNOWN
        )
        for i, (text, answer, _, _) in enumerate(questions)
    ]
    listing = table(["Row", fact.attribute, tax.y.name], rows, np.flatnonzero(matching).tolist())
    return Frame(panels=[Panel(styled("iaa-bayes-counting", listing, Html("<div>{}</div>").format(join(*cards))))])


def _asks(scene: Scene) -> list[Number]:
    status = resolve(CONTROLS, within(_KEY, scene.settings))["status"]
    fact = facts(load_table("tax"))[f"Marital Status = {status}"]
    sizes, matches = fact.model.class_counts_.tolist(), fact.counts.counts[:, fact.at].tolist()
    priors, likelihoods = [], []
    for c, name in enumerate(fact.model.classes_.tolist()):
        prior = float(fact.model.priors_[c])
        slips = [
            (1 - prior, "That is the prior of the other class."),
            (1 / len(sizes), "That treats the classes as equally common. A prior counts the rows of its class."),
            (sizes[c], "That is a count. A probability divides it by the number of rows."),
        ]
        priors.append(Number(f"P({name})", prior, slips))
        slips = [
            (matches[c] / sum(sizes), f"That divides by all the rows, not only by those of the class {name}."),
            (matches[c] / sum(matches), other_way_round(name, status)),
        ]
        if matches[c] < sum(matches):
            slips.append((sum(matches) / sum(sizes), f"That is P({status}). It counts the rows of both classes."))
        likelihoods.append(Number(f"P({status} | {name})", float(fact.counts.probabilities[c, fact.at]), slips))
    return priors + likelihoods


TAB = Tab(
    "Counting in the tax table",
    _KEY,
    "Each probability is the share of the counted rows that have a tick. **Show the answers** one at a time.",
    Sheet(counting_frame, CONTROLS),
    code=[class_priors, Counts.of, Smoothing.probabilities],
    asks=_asks,
)
