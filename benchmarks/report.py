"""One line of the results table."""

from typing import NamedTuple

HEADER = "| Measure | Ours | Baseline | Ratio |\n|---|---|---|---|"


class Row(NamedTuple):
    measure: str
    ours: str
    baseline: str = ""
    ratio: str = ""

    def __str__(self) -> str:
        return "| " + " | ".join(self) + " |"


def faster(measure: str, ours: float, baseline: float) -> Row:
    """Compares two times in milliseconds."""
    texts = [f"{time:,.1f} ms" if time < 100 else f"{time:,.0f} ms" for time in (ours, baseline)]
    return Row(measure, texts[0], texts[1], f"{baseline / ours:.1f} ×")


def slower(measure: str, ours: float, baseline: float) -> Row:
    """The same, where ours is expected to take longer."""
    return faster(measure, ours, baseline)._replace(ratio=f"{ours / baseline:.1f} × as long")
