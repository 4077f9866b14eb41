"""Points as JSON, for the browser, links and files. An array is the base64 of its little-endian bytes."""

from __future__ import annotations

import base64
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from iaa_core.data.points import Points, checked_points
from iaa_core.errors import DataError

Json: TypeAlias = dict[str, Any]


def points_json(points: Points) -> Json:
    return {
        "xy": packed_array(points.xy, "<f8"),
        "labels": packed_array(points.labels, "u1"),
        "classes": list(points.classes),
        "axes": list(points.axes),
        "view": [float(edge) for edge in points.view],
    }


def points_from_json(sent: Any) -> Points:
    try:
        xy = np.frombuffer(base64.b64decode(sent["xy"]), "<f8").reshape(-1, 2)
        labels = np.frombuffer(base64.b64decode(sent["labels"]), "u1")
        return checked_points(xy, labels, sent["classes"], sent["axes"], sent["view"])
    except (KeyError, TypeError, ValueError) as error:
        raise DataError(f"The points could not be read: {error}") from error


def packed_array(values: ArrayLike, dtype: str = "<f4") -> str:
    return base64.b64encode(np.asarray(values).astype(dtype).tobytes()).decode()
