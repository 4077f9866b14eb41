"""python -m benchmarks [part …], on an idle machine. docs/performance.md names the parts."""

import argparse
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import browser, classroom, crowd, frames, lab, reading, regression, tables, uploads, views
from benchmarks.report import HEADER, Row
from pages.live import allocator

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help="the parts to run; all of them by default")
parser.add_argument("--minutes", type=float, default=1, help="how long each class stays")
arguments = parser.parse_args()
parts: dict[str, Callable[[], Iterator[Row]]] = {
    "frames": frames.measure,
    "views": views.measure,
    "regression": regression.measure,
    "tables": tables.measure,
    "reading": reading.measure,
    "browser": browser.measure,
    "crowd": partial(crowd.measure, arguments.minutes),
    "classroom": classroom.measure,
    "lab": lab.measure,
    "uploads": uploads.measure,
}
if unknown := set(arguments.parts) - set(parts):
    parser.error(f"there is no part called {', '.join(sorted(unknown))}")

allocator.use_one_heap()  # as the server does
print(HEADER)
for name in arguments.parts or parts:
    for row in parts[name]():
        print(row, flush=True)
