"""What the program is asked, and how it says no."""

from __future__ import annotations

import math
from typing import Any


class Refusal(Exception):
    """Its message is for the user."""


def fits(shape: list[int], request: dict[str, Any]) -> bool:
    return bool(shape[0] <= request["rows"] and shape[1] <= request["columns"] and math.prod(shape) <= request["cells"])
