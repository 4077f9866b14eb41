"""Frames, points and controls as the JSON that the browser paints. web/types.js is its other half.

Positions travel as shares of the view, 0 to 1 from its bottom left, so that the size of the units never matters.
Arrays travel as base64 of their little-endian bytes. A slider's value travels as the position of its stop.
"""

from __future__ import annotations

import base64
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from plotly.graph_objects import Figure
from plotly.io.json import to_json_plotly

from iaa_core.arrays import Floats
from iaa_core.controls import LONGEST_TEXT, Button, Checklist, Choice, Control, Slider, Text, Toggles, Values
from iaa_core.data.points import MOST_POINTS, Box
from iaa_core.views import palette
from iaa_core.views.frame import Areas, Frame, Label, Lines, Mark, Tiles
from iaa_core.views.markup import Html
from pages.live.stage import Stage
from pages.workspace.formats.points import Json, packed_array

_FAR = 1e4  # views away; anything further is pulled in, which keeps a canvas precise
PALETTE = [
    {"colour": palette.colour(label), "marker": palette.marker(label), "glyph": palette.glyph(label)}
    for label in range(len(palette.COLOURS))
]


def frame_json(frame: Frame, view: Box) -> Json:
    spots = np.array(list(frame.spots.values()), dtype=float).reshape(-1, 4)
    return {
        "tiles": _tiles(frame.regions, view) if isinstance(frame.regions, Tiles) else None,
        "areas": _areas(frame.regions, view) if isinstance(frame.regions, Areas) else None,
        "marks": marks_json(frame.marks, view),
        "wrong": "" if frame.wrong is None else packed_array(_shares(frame.wrong, view)),
        "hollow": "" if frame.hollow is None else packed_array(frame.hollow, "u1"),
        "sizes": "" if frame.sizes is None else packed_array(frame.sizes),
        "spots": {"names": list(frame.spots), "boxes": packed_array(_box_shares(spots, view))},
        "panels": [
            {"html": str(Html.escape(panel.content)), "title": panel.title, "name": panel.name, "zoom": panel.zoom}
            for panel in frame.panels
        ],
        "legend": frame.legend,
        "notes": list(dict.fromkeys(frame.notes)),
        "hint": frame.hint,
        "hovers": frame.on_hover is not None,
    }


def marks_json(marks: Sequence[Mark], view: Box) -> list[Json]:
    packed = []
    for mark in marks:
        if isinstance(mark, Lines):
            if isinstance(mark.paths, np.ndarray) and mark.paths.ndim == 3:
                xy, lengths = mark.paths.reshape(-1, 2), [mark.paths.shape[1]] * len(mark.paths)
            else:
                paths = [np.reshape(path, (-1, 2)) for path in mark.paths]
                xy, lengths = np.concatenate([np.empty((0, 2)), *paths]), list(map(len, paths))
            style = {"width": float(mark.width), "opacity": float(mark.opacity), "fill": float(mark.fill)}
            fields = {"kind": "lines", "lengths": lengths, "dash": mark.dash, **style}
        elif isinstance(mark, Label):
            xy, fields = np.array([[mark.x, mark.y]]), {"kind": "label", "text": mark.text}
        else:
            xy = mark.xy
            fields = {"kind": "rings", "shape": mark.shape, "radius": float(mark.radius), "width": float(mark.width)}
        packed.append({**fields, "xy": packed_array(_shares(xy, view)), "colour": mark.colour})
    return packed


def figure_json(figure: Figure) -> str:
    """Without a template, because web/figure.js adds the theme's colours."""
    content = figure.to_dict()
    content["layout"].pop("template", None)
    return str(to_json_plotly(content))


def stage_json(stage: Stage) -> Json:
    """All of a stage but its points and its frame."""
    return {
        "controls": [_control_json(control) for control in stage.shown],
        "values": values_json(stage),
        "dataKeys": list(stage.data_keys),
        "caption": stage.caption,
    }


def options_json(key: str, stage: Stage) -> Json:
    """How the browser builds the view that has this key."""
    board = {"board": stage.points is not None, "editable": stage.editable, "tool": stage.tool}
    return {"key": key, "mostPoints": MOST_POINTS, "palette": PALETTE, **board}


def values_json(stage: Stage) -> Json:
    return {control.key: _value_json(control, stage.values[control.key]) for control in stage.shown}


def settings_from_json(control: Control, sent: Any) -> Values:
    """What to store for a control that the browser has set. A value that it cannot have gives its default."""
    if isinstance(control, Button):
        return control.sets if sent == _press(control) else {}
    if isinstance(control, Slider):
        stop = control.stops[sent] if isinstance(sent, int) and 0 <= sent < len(control.stops) else control.default
        return {control.key: stop.item() if isinstance(stop, np.generic) else stop}
    if isinstance(control, Text) and isinstance(sent, str):
        sent = control.stored(sent)
    return {control.key: control.value({control.key: sent})}


def _control_json(control: Control) -> Json:
    kind = type(control).__name__.lower()
    described: Json = {"kind": kind, "key": control.key, "label": control.label}
    described |= {"help": control.help, "group": control.group, "fold": control.fold}
    if control.fold:
        described["usual"] = _value_json(control, control.default)
    match control:
        case Choice():
            described["options"] = list(control.options.items())
        case Slider():
            first = control.stops[0]
            counts = isinstance(first, int) and all(stop in (None, first + i) for i, stop in enumerate(control.stops))
            described["first"] = first if counts else 0  # so that a depth of 3 is the input's value 3
            described["texts"] = [control.text(stop) for stop in control.stops]
            described |= {"play": control.play, "ahead": control.ahead}
        case Text():
            described |= {"placeholder": control.placeholder, "most": LONGEST_TEXT, "prose": control.prose}
        case Checklist():
            described |= {"options": list(enumerate(control.options)), "most": control.most}
        case Toggles():
            described |= {"options": list(control.options.items()), "pictures": list(control.pictures)}
        case Button():
            described |= {"press": _press(control), "enabled": control.enabled}
    return described


def _value_json(control: Control, value: Any) -> Any:
    if isinstance(control, Slider):
        return list(control.stops).index(value)
    return control.shown(value) if isinstance(control, Text) else value


def _press(button: Button) -> str:
    """What the browser sends for a press. It names what the button stores, so a repeated request stores no more."""
    return repr(button.sets)


def _shares(xy: Floats, view: Box) -> Floats:
    size = view.right - view.left, view.top - view.bottom
    return np.clip((np.reshape(xy, (-1, 2)) - (view.left, view.bottom)) / size, -_FAR, _FAR)


def _box_shares(boxes: Floats, view: Box) -> Floats:
    """(n, 4): left, bottom, right, top."""
    return np.clip(_shares(boxes[:, [0, 2, 1, 3]], view), -0.01, 1.01).reshape(-1, 4)


def _tiles(tiles: Tiles, view: Box) -> Json:
    return {
        "boxes": packed_array(_box_shares(tiles.boxes, view)),
        "labels": packed_array(tiles.labels, "u1"),
        "percents": packed_array(np.rint(100 * tiles.confidence), "u1"),
    }


def _areas(areas: Areas, view: Box) -> Json:
    outlines = [
        {
            "label": int(label),
            "lengths": [len(ring) for ring in rings],
            "xy": packed_array(np.rint(65535 * np.clip(_shares(np.concatenate(rings), view), 0, 1)), "<u2"),
        }
        for label, rings in areas.outlines.items()
        if len(rings)
    ]
    if areas.confidence is None:
        return {"outlines": outlines, "percents": ""}
    # Each cell's difference from the one before it is mostly zero, which deflates well.
    percents = (100 * areas.confidence + 0.5).astype(np.uint8).ravel()
    differences = np.diff(percents, prepend=np.uint8(0))
    return {"outlines": outlines, "percents": base64.b64encode(zlib.compress(differences.tobytes(), 1)).decode()}
