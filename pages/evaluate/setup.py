"""An algorithm as the visitor has set it up, and the numeric parameters that can be varied from there."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from iaa_core.catalog import Method
from iaa_core.controls import Choice, Control, Slider, Values, resolve, within
from iaa_core.data.points import Points
from pages.evaluate.study import Study


@dataclass(frozen=True)
class Parameter:
    """A slider, with the other settings that it needs in order to have an effect: γ needs the RBF kernel.

    A choice, such as the kernel, is given as a slider whose stops are its options.
    """

    slider: Slider
    needs: Values
    title: str
    is_choice: bool = False


@dataclass(frozen=True)
class Setup:
    algorithm: Method[Any]
    controls: list[Control]
    values: Values

    @classmethod
    def of(cls, algorithm: Method[Any], study: Study, settings: Values, standardise: bool) -> Setup:
        """`settings` are a scene's."""
        classes = Points(np.zeros((len(study), 2)), study.labels, study.classes)  # some controls come one to a class
        controls = [*(algorithm.counting if study.has_categories else ()), *algorithm.controls]
        controls += algorithm.extras(classes, algorithm.values(settings))
        values = resolve(controls, within(algorithm.key, settings))
        return cls(algorithm, controls, values | {"standardise": standardise})

    @property
    def model(self) -> Any:
        """A classifier or, in the Lab, perhaps a regressor."""
        return self.algorithm.build(self.values)

    def changed(self, changes: Values) -> Setup:
        return replace(self, values={**self.values, **changes})

    def with_stop(self, parameter: Parameter, stop: Any) -> Setup:
        return self.changed({**parameter.needs, parameter.slider.key: stop})

    @property
    def parameters(self) -> dict[str, Parameter]:
        """Every slider that changes the model, by key. Those that apply as things stand come first."""
        return self._parameters([control for control in self.controls if isinstance(control, Slider)])

    @property
    def choices(self) -> dict[str, Parameter]:
        """The same for every choice."""
        sliders = [
            Slider(each.key, each.label, each.default, tuple(each.options), names=each.options, when=each.when)
            for each in self.controls
            if isinstance(each, Choice)
        ]
        return {key: replace(parameter, is_choice=True) for key, parameter in self._parameters(sliders).items()}

    def _parameters(self, sliders: list[Slider]) -> dict[str, Parameter]:
        found = {}
        for slider in sorted(sliders, key=lambda slider: not slider.applies(self.values)):
            needs = {key: wanted[0] for key, wanted in slider.when.items() if self.values[key] not in wanted}
            ready = self.changed(needs)
            if ready._matters(slider):
                condition = ", ".join(ready.text(control) for control in self.controls if control.key in needs)
                found[slider.key] = Parameter(slider, needs, f"{slider.label} ({condition})" if needs else slider.label)
        return found

    @property
    def model_controls(self) -> list[Control]:
        """The controls that change the model, or would with other settings, each under its algorithm's key."""
        parameters = self.parameters
        chosen = [each for each in self.controls if each.key in parameters or isinstance(each, Choice)]
        return [
            each.under(self.algorithm.key) for each in chosen if not each.applies(self.values) or self._matters(each)
        ]

    @property
    def summary(self) -> str:
        """The settings in words, such as “Max depth: 3 · Criterion: Gini”."""
        shown = [control for control in self.controls if control.applies(self.values) and self._matters(control)]
        return " · ".join(map(self.text, shown))

    def _matters(self, control: Control) -> bool:
        """Some controls only choose what the Playground shows."""
        options: Any = getattr(control, "stops", None) or getattr(control, "options", ())
        ends = [*list(options)[:2], *list(options)[-1:]]
        return len({repr(self.changed({control.key: end}).model) for end in ends}) > 1

    def text(self, control: Control, between: str = ": ") -> str:
        value = self.values[control.key]
        if isinstance(control, Slider):
            return f"{control.label}{between}{control.text(value)}"
        return f"{control.label}{between}{control.options[value] if isinstance(control, Choice) else value}"
