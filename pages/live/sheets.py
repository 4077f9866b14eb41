"""The style sheets of every page's web/ folder."""

from pathlib import Path

_PATHS = sorted(Path(__file__).parent.parent.glob("*/web/*.css"), key=lambda path: path.name)
SHEETS = {path.stem: path.read_text("utf-8") for path in _PATHS}
"""In the order in which they apply. Those for Large text start with "large-", and a page adds one when it is on."""
