"""Points as JSON, for the browser, links and files. An array is the base64 of its little-endian bytes."""

from __future__ import annotations

import base64
from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike

from iaa_core.data.points import Points, checked_points
from iaa_core.stored import checked, damage_refused

Json: TypeAlias = dict[str, Any]


class _PackedPoints(Struct):
    xy: bytes
    labels: bytes
    classes: list[str]
    axes: list[str]
    view: list[float]


def points_json(points: Points) -> Json:
    return {
        "xy": packed_array(points.xy, "<f8"),
        "labels": packed_array(points.labels, "u1"),
        "classes": list(points.classes),
        "axes": list(points.axes),
        "view": [float(edge) for edge in points.view],
    }


def points_from_json(sent: Any) -> Points:
    with damage_refused():
        packed = checked(sent, _PackedPoints)
        xy, labels = np.frombuffer(packed.xy, "<f8").reshape(-1, 2), np.frombuffer(packed.labels, "u1")
        return checked_points(xy, labels, packed.classes, packed.axes, packed.view)


def packed_array(values: ArrayLike, dtype: str = "<f4") -> str:
    return base64.b64encode(np.asarray(values).astype(dtype).tobytes()).decode()
