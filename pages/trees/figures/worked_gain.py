"""The gain of one test, worked out beside its branches."""

from __future__ import annotations

from iaa_core.controls import Choice, Control, Values
from iaa_core.formatting import number
from iaa_core.trees.impurity import IMPURITIES, entropy, gain
from iaa_core.trees.wording import impurity_name
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join
from iaa_core.views.trees.fan import fan
from iaa_core.views.trees.tables import branch_names
from iaa_core.views.trees.worked import NAMES, split_arithmetic
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.trees.figures.examples import EXAMPLES, root_of

_TABLE = Choice("table", "Table", "tax", {key: EXAMPLES[key] for key in ("tax", "weather")})
_CRITERION = Choice("criterion", "Criterion", "entropy", NAMES | {"gain-ratio": "Gain ratio"})


def _controls(stored: Values) -> list[Control]:
    names = root_of(_TABLE.value(stored)).look.table.schema.names
    return [_TABLE, Choice("test", "Test", "0", {str(j): name for j, name in enumerate(names)}), _CRITERION]


def gain_frame(values: Values) -> Frame:
    look, model, key = root_of(values["table"])
    j, measure = int(values["test"]), impurity_name(values["criterion"])
    option, attribute = look.contenders()[j].option, look.table.schema.attributes[j]
    before, after = IMPURITIES[measure](look.counts), IMPURITIES[measure](option.children)
    remarks = [f"{NAMES[measure]} {number(value)}" for value in after]
    names = branch_names(option.split, attribute)
    if set(names) & set(model.classes_):  # or “Entropy(Yes)” would seem to be about the class
        names = [f"{attribute.name} = {name}" for name in names]
    worked = split_arithmetic(option.children, names, values["criterion"])
    return Frame(
        panels=[
            Panel(join(fan(option, attribute, remarks, f"{NAMES[measure]} {number(float(before))}"), key)),
            Panel(worked, name="arithmetic"),
        ]
    )


TAB = Tab(
    "The gain of a test",
    "figures.worked-gain",
    "The gain is the node's impurity, minus the weighted mean of its branches' impurities. **Choose a test.**",
    Sheet(gain_frame, _controls),
    code=[entropy, gain],
)
