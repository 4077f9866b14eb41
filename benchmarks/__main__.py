"""python -m benchmarks [frames] [browser] [crowd] [--minutes 10]. Run it on a machine that is otherwise idle."""

import argparse
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import browser, crowd, frames
from benchmarks.report import HEADER, Row

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help="frames, browser or crowd; all three by default")
parser.add_argument("--minutes", type=float, default=10, help="how long the crowd stays")
arguments = parser.parse_args()
parts: dict[str, Callable[[], Iterator[Row]]] = {
    "frames": frames.measure,
    "browser": browser.measure,
    "crowd": partial(crowd.measure, arguments.minutes),
}
if unknown := set(arguments.parts) - set(parts):
    parser.error(f"there is no part called {', '.join(sorted(unknown))}")

print(HEADER)
for name in arguments.parts or parts:
    for row in parts[name]():
        print(row, flush=True)
