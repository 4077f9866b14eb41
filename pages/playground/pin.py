"""The pinned model: a copy of the Playground's model settings, stored under "pinned.", and the buttons that set it.

It has the same keys as the model on show: "pinned.algorithm", "pinned.standardise", "pinned.svm.C" and so on.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from iaa_core.controls import Button, Values, resolve, within
from pages.evaluate.setup import Setup
from pages.playground.preparation import Prepared
from pages.playground.values import VIEW_ONLY, own_controls
from pages.workspace.board_settings import BALANCE, DEGREE, FEATURE_LIST
from pages.workspace.scene import ALGORITHM, FOLDS, Scene

PREFIX = "pinned"
_ALGORITHM = f"{PREFIX}.algorithm"
_OF_MODEL = (DEGREE, FEATURE_LIST, BALANCE)  # the held-out points and the folds are the same for both models


def pinned_scene(scene: Scene) -> Scene | None:
    """The scene with the pinned model in place of the one on show, or None if no model is pinned."""
    key = scene.settings.get(_ALGORITHM)
    if not ALGORITHM.allows(key):
        return None
    pinned, own = within(PREFIX, scene.settings), ("algorithm", "standardise", key, *(each.key for each in _OF_MODEL))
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
    settings |= {f"{PREFIX}.{name}": value for name, value in resolve(_OF_MODEL, scene.settings).items()}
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


class Side(NamedTuple):
    """One of the two models: its scene, and the values with which it is really trained."""

    scene: Scene
    values: Values

    @property
    def setup(self) -> Setup:
        algorithm = self.scene.algorithm
        return Setup(algorithm, own_controls(algorithm, self.scene.points, self.values), self.values)

    @property
    def preparation(self) -> dict[str, str]:
        """The features and the balancing in words, by key."""
        prepared = Prepared.of(self.scene.points, self.scene.settings)
        terms, balance = prepared.terms, prepared.balance
        features = (
            f"Polynomial degree = {terms.degree}"
            if terms.degree > 1
            else f"Features = {', '.join(terms.names()) or 'none'}"
        )
        return {"features": features, "balance": BALANCE.options[balance]}


def described(pinned: Side, now: Side) -> tuple[list[str], str, str]:
    """The two models' names, which say how they differ; a title for both; and a remark to go under them."""
    old, new, plain = pinned.preparation, now.preparation, Side(Scene(), {}).preparation
    changed = [key for key in old if old[key] != new[key]]
    remarked = [text for key, text in old.items() if text != plain[key]]
    old, new = ({key: each[key] for key in changed} for each in (old, new))
    setups = pinned.setup, now.setup
    remark = f"Pinned settings: {' · '.join([*_settings(setups[0]).values(), *remarked])}."
    if setups[0].algorithm is not setups[1].algorithm:
        names = [
            " · ".join([setup.algorithm.name, *own.values()]) for setup, own in zip(setups, (old, new), strict=True)
        ]
        return names, "Two algorithms on the same folds", remark
    old, new, title = _settings(setups[0]) | old, _settings(setups[1]) | new, f"{setups[1].algorithm.name}: two models"
    if old == new:
        return ["the same model"] * 2, title, "Now change a setting or the algorithm. The pinned model stays as it is."
    defaults = {control.key: control.default for control in setups[1].controls}

    def name(setup: Setup, own: Mapping[str, str], other: Mapping[str, str]) -> str:
        """A setting that the other model does not have at all, such as γ, is named only if it has been changed."""
        differing = (key for key in own if own[key] != other.get(key))
        return " · ".join(own[key] for key in differing if key in other or setup.values[key] != defaults[key])

    names = [name(setups[0], old, new), name(setups[1], new, old)]
    return [each or "default settings" for each in names], title, remark


def _settings(setup: Setup) -> dict[str, str]:
    """The settings that make this model, in words, by key."""
    shown = (control for control in setup.controls if control.applies(setup.values) and control.key not in VIEW_ONLY)
    texts = {control.key: setup.text(control, " = ") for control in shown}
    if "standardise" in setup.model.get_params():
        texts["standardise"] = f"Standardise {'on' if setup.values['standardise'] else 'off'}"
    return texts
