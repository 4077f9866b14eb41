"""A bell curve for the incomes of each class in the tax table, and their heights at one income."""

from __future__ import annotations

import numpy as np

from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.likelihoods import Bell
from iaa_core.bayes.likelihoods.bell import means_and_variances
from iaa_core.controls import Slider, Values
from iaa_core.data.builtin import load_table
from iaa_core.formatting import number
from iaa_core.views.bayes.bells import bell_chart
from iaa_core.views.bayes.counts import class_chips
from iaa_core.views.bayes.worked import exp_text
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import bold, join, table
from pages.bayes.tables import fit
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

_INCOME = Slider("income", "Income (thousands)", 95, range(50, 155, 5))


def income_frame(values: Values) -> Frame:
    tax, income = load_table("tax"), values["income"]
    model = fit(tax, [list(tax.X).index("Taxable Income")], NaiveBayes())
    (bell,), (name,) = model.likelihoods_, model.schema_.names
    assert isinstance(bell, Bell)
    logs = bell.log_likelihood(np.array([float(income)]))[:, 0]
    rows = [
        [chip, number(bell.means[c]), number(bell.sds[c] ** 2), bold(exp_text(logs[c]))]
        for c, chip in enumerate(class_chips(model))
    ]
    curves = bell_chart(bell, name, range(len(rows)), (0, 220), cursor=income, height=240)
    return Frame(
        panels=[Panel(join(curves, table([tax.y.name, "Mean μ", "Variance σ²", f"Height at {income}"], rows)))]
    )


TAB = Tab(
    "A bell curve for each class",
    "figures.income",
    "A number's factor is the height of its class's bell curve. **Change the income.**",
    Sheet(income_frame, [_INCOME]),
    code=[means_and_variances, Bell.log_likelihood],
)
