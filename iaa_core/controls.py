"""Controls as values: each says what it may be set to, so the screen, links and tests all follow one declaration."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import lru_cache
from typing import Any, Self, TypeAlias

from iaa_core.formatting import digits

Values: TypeAlias = Mapping[str, Any]
"""The value of each control, by its key. A value is anything that JSON can hold."""

LONGEST_TEXT = 2_000


@dataclass(frozen=True)
class Control:
    """`when` shows the control only while each named control has one of the listed values."""

    key: str
    label: str
    default: Any
    _: KW_ONLY
    help: str = ""
    when: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    group: str = ""  # a heading over this control and the next ones of the same group
    fold: str = ""  # the title of a part that opens on request, for this control and the next ones of the same fold

    def allows(self, value: object) -> bool:
        raise NotImplementedError

    def under(self, prefix: str) -> Self:
        """The same control, keyed "<prefix>.<key>"."""
        when = {f"{prefix}.{key}": wanted for key, wanted in self.when.items()}
        return replace(self, key=f"{prefix}.{self.key}", when=when)

    def value(self, stored: Values) -> Any:
        """Its stored value if it allows that, and its default otherwise."""
        value = stored.get(self.key, self.default)
        return value if self.allows(value) else self.default

    def applies(self, values: Values) -> bool:
        return all(values.get(key) in wanted for key, wanted in self.when.items())


@dataclass(frozen=True)
class Slider(Control):
    """A live slider. `names` gives the text of stops that are not plain numbers, such as {None: "no limit"}."""

    stops: Sequence[Any]
    _: KW_ONLY
    names: Mapping[Any, str] = field(default_factory=dict)
    play: bool = False  # adds play/pause and step buttons
    ahead: bool = True  # the frames of its other stops may be computed before they are asked for

    def allows(self, value: object) -> bool:
        return not isinstance(value, bool) and any(value == stop for stop in self.stops)

    def value(self, stored: Values) -> Any:
        """A browser writes 1.0 as 1, and a link may write 1 as 1.0. This is the stop as it was declared."""
        value = super().value(stored)
        return next(stop for stop in self.stops if stop == value)

    def text(self, stop: Any) -> str:
        return self.names.get(stop) or _stop_text(stop)


@lru_cache(2_000)  # every frame lists the stops of all its sliders
def _stop_text(stop: float) -> str:
    return digits(stop)


@dataclass(frozen=True)
class Choice(Control):
    """One of several options, given as {value: text}. The values are strings."""

    options: Mapping[str, str]

    def allows(self, value: object) -> bool:
        return isinstance(value, str) and value in self.options


@dataclass(frozen=True)
class Switch(Control):
    """On or off."""

    def allows(self, value: object) -> bool:
        return isinstance(value, bool)


@dataclass(frozen=True)
class Text(Control):
    """A box to type in. If it shows another unit than the stored one, `shown` and `stored` convert its text.

    A box for `prose` has several lines, and the view follows it while the visitor types.
    """

    _: KW_ONLY
    placeholder: str = ""
    prose: bool = False
    shown: Callable[[str], str] = str
    stored: Callable[[str], str] = str

    def allows(self, value: object) -> bool:
        return isinstance(value, str) and len(value) <= LONGEST_TEXT


@dataclass(frozen=True)
class Checklist(Control):
    """Up to `most` of the options. Its value lists their positions."""

    options: Sequence[str]
    most: int

    def allows(self, value: object) -> bool:
        return isinstance(value, list)

    def value(self, stored: Values) -> list[int]:
        ticked = super().value(stored)
        return [j for j in range(len(self.options)) if j in ticked][: self.most]


@dataclass(frozen=True)
class Toggles(Control):
    """Any of the options, given as {value: text}. Its value lists those that are on, in the options' order.

    Each has a small square picture: a digit for each cell, row by row from the top, from 0 (clear) to 9 (solid).
    """

    options: Mapping[str, str]
    pictures: Sequence[str] = ()

    def allows(self, value: object) -> bool:
        return isinstance(value, list) and all(isinstance(each, str) and each in self.options for each in value)

    def value(self, stored: Values) -> list[str]:
        chosen = super().value(stored)
        return [option for option in self.options if option in chosen]


@dataclass(frozen=True)
class Button(Control):
    """It has no value of its own. Pressing it stores the settings in `sets`."""

    default: None = None
    _: KW_ONLY
    sets: Values = field(default_factory=dict)
    enabled: bool = True

    def allows(self, value: object) -> bool:
        return False


@dataclass(frozen=True)
class Handle(Control):
    """A knob on the board that the user drags. Its value is [x, y] in the data's units."""

    def allows(self, value: object) -> bool:
        return (
            isinstance(value, list | tuple)
            and len(value) == 2
            and all(isinstance(v, int | float) and abs(v) < 1e100 for v in value)
        )


@dataclass(frozen=True)
class Picked(Control):
    """Text that is set by clicking in a panel: see `markup.chooses` and `markup.toggles`. It may be stale."""

    def allows(self, value: object) -> bool:
        return isinstance(value, str) and len(value) <= LONGEST_TEXT


def resolve(controls: Sequence[Control], stored: Values) -> dict[str, Any]:
    """Each control's stored value where it allows it, and its default otherwise."""
    return {control.key: control.value(stored) for control in controls}


def within(prefix: str, stored: Values) -> dict[str, Any]:
    """The values stored as "<prefix>.<key>", by their keys."""
    start = f"{prefix}."
    return {key.removeprefix(start): stored[key] for key in stored if key.startswith(start)}


def steps(low: float, high: float, step: float) -> tuple[float, ...]:
    """Evenly spaced stops, both ends included."""
    return tuple(round(low + i * step, 10) for i in range(round((high - low) / step) + 1))


def log_steps(low: float, high: float, leading: Sequence[float] = (1, 2, 5)) -> tuple[float, ...]:
    """Round stops on a logarithmic scale: 0.1, 0.2, 0.5, 1, 2, …"""
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    return tuple(stop for power in powers for m in leading if low <= (stop := float(f"{m}e{power}")) <= high)
