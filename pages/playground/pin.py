"""The pinned model: a copy of the Playground's model settings, stored under "pinned.", and the buttons that set it.

It has the same keys as the model on show: "pinned.algorithm", "pinned.standardise", "pinned.svm.C" and so on.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from iaa_core.controls import Button, Values, within
from pages.evaluate.setup import Setup
from pages.workspace.scene import ALGORITHM, FOLDS, Scene

PREFIX = "pinned"
_ALGORITHM = f"{PREFIX}.algorithm"
VIEW_ONLY = ("folded", "shown", "pair")
"""The controls that choose what is drawn of a model, and leave the model as it is."""


def pinned_scene(scene: Scene) -> Scene | None:
    """The scene with the pinned model in place of the one on show, or None if no model is pinned."""
    key = scene.settings.get(_ALGORITHM)
    if not ALGORITHM.allows(key):
        return None
    pinned, own = within(PREFIX, scene.settings), ("algorithm", "standardise", key)
    settings = {name: value for name, value in scene.settings.items() if name.partition(".")[0] not in own}
    settings |= {name: value for name, value in pinned.items() if name.partition(".")[0] in own}
    return replace(scene, settings=settings)


class _Pin(dict[str, Any]):
    """The settings that a press stores. The browser names a press by their `repr`, and a stale name is ignored.

    A slider may be ahead of the server, as it is while it plays. So the name is that of the pin which this replaces.
    """

    def __init__(self, settings: Values, replaces: Values) -> None:
        super().__init__(settings)
        self._replaces = replaces

    def __repr__(self) -> str:
        return f"pin instead of {sorted(self._replaces.items())!r}"


def pin_buttons(scene: Scene, values: Values) -> list[Button]:
    """`values` are those of the model on show. Pin and Unpin share a key, so the button keeps the focus."""
    key, stored = scene.algorithm.key, within(PREFIX, scene.settings)
    settings = {_ALGORITHM: key, f"{PREFIX}.standardise": values["standardise"]}
    for name in values.keys() - {"standardise", FOLDS.key, *VIEW_ONLY}:
        settings[f"{PREFIX}.{key}.{name}"] = values[name]
    pin = _Pin(dict(sorted(settings.items())), stored)
    if not ALGORITHM.allows(stored.get("algorithm")):
        tip = "Keep this model. Then change a setting or the algorithm, and see the two side by side."
        return [Button("pin", "Pin to compare", sets=pin, help=tip, group="Scoring")]
    return [
        Button("pin", "Unpin", sets={_ALGORITHM: None}, help="Stop comparing.", group="Scoring"),
        Button("repin", "Pin this one", sets=pin, help="Pin the model that is on the board instead.", group="Scoring"),
    ]


def described(pinned: Setup, now: Setup) -> tuple[list[str], str, str]:
    """The two models' names, which say how they differ; a title for both; and a remark to go under them."""
    old, new = _settings(pinned), _settings(now)
    remark = f"Pinned settings: {' · '.join(old.values())}."
    if pinned.algorithm is not now.algorithm:
        return [pinned.algorithm.name, now.algorithm.name], "Two algorithms on the same folds", remark
    title = f"{now.algorithm.name}: two models"
    if old == new:
        return ["the same model"] * 2, title, "Now change a setting or the algorithm. The pinned model stays as it is."
    defaults = {control.key: control.default for control in now.controls}

    def name(setup: Setup, own: Mapping[str, str], other: Mapping[str, str]) -> str:
        """A setting that the other model does not have at all, such as γ, is named only if it has been changed."""
        differing = (key for key in own if own[key] != other.get(key))
        return " · ".join(own[key] for key in differing if key in other or setup.values[key] != defaults[key])

    return [name(pinned, old, new) or "default settings", name(now, new, old) or "default settings"], title, remark


def _settings(setup: Setup) -> dict[str, str]:
    """The settings that make this model, in words, by key."""
    shown = (control for control in setup.controls if control.applies(setup.values) and control.key not in VIEW_ONLY)
    texts = {control.key: setup.text(control, " = ") for control in shown}
    if "standardise" in setup.model.get_params():
        texts["standardise"] = f"Standardise {'on' if setup.values['standardise'] else 'off'}"
    return texts
