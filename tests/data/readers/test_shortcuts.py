"""The quick ways through long columns give exactly what the plain ways give."""

import random
from contextlib import contextmanager
from unittest.mock import patch

import numpy as np
import pandas as pd

from iaa_core.data.readers import numerals, roles
from pages.workspace.table import OwnTable

ODD = [
    "", "?", "NA", "-", ".", "--", " 7", "7 ", "1,5", "1.234", "-0", "-0.0", "007", "01.500", "1e-05", "1E400", "+3",
    ".5", "5.", "1.2.3", "2020-01-02", "1/2", "45%", "12345678901234567890", "0.1000000000000000055511", "é", "Yes",
    "#", "Total", "'=1", '="01"', '"a, b"', '"say ""a"""', '""', ' "a"', 'a"b', '"a"b', '"open', '"a\nb"', "'q'", "\\",
]  # fmt: skip
CELLS = [
    lambda r: repr(r.gauss(0, 10) * 10 ** r.randint(-8, 18)),
    lambda r: f"{r.gauss(0, 300):.3f}",
    lambda r: f"{r.random():.2f}",
    lambda r: str(r.randint(-3, 3)),
    lambda r: r.choice(["yes", "no", "Yes"]),
    lambda r: r.choice(['"red; dark"', '"blue"', "green"]),
]


@contextmanager
def generally():
    def nothing(texts):
        return np.zeros(len(texts), dtype=bool)

    with (
        patch.object(numerals, "only_digits_and_signs", nothing),
        patch.object(roles, "_starts_with_measurements", return_value=False),
    ):
        yield


def everything(content):
    table = OwnTable.of_file("table", content)
    if table.problem:
        return table.problem, table.findings
    cells = [(c.name, c.codes.dtype, c.codes.tobytes(), c.texts.tolist()) for c in table.cells.columns]
    values = [np.asarray(c.array.codes if c.dtype == "category" else c) for c in table.reading.values.columns.values()]
    data = table.dataset
    read = data.notes, data.digest, data.y.dtype, list(data.X.dtypes), table.reading.aside, table.reading.rivals
    return table.findings, cells, table.cells.lines.tolist(), [column.tobytes() for column in values], read


def assert_read_alike(content):
    quickly = everything(content)
    with generally():
        assert quickly == everything(content)


def random_table(seed):
    r = random.Random(seed)
    separator, odd = r.choice(",,,;\t|"), r.sample(ODD, r.choice([0, 1, 2]))
    makers = r.choices(CELLS, k=r.randint(2, 5))
    rows = [
        [r.choice(odd) if odd and r.random() < 0.05 else make(r) for make in makers]
        for _ in range(r.choice([1, 4, 30, 30, 1_200]))
    ]
    header = [r.choice([f"x{j}", f'"x{j}"', "class", ""]) for j in range(len(makers))]
    lines = [separator.join(row) for row in [header] * (r.random() < 0.8) + rows]
    for extra in r.sample(["", "", separator * (len(makers) - 1), lines[0], "# a remark", "  "], r.choice([0, 0, 1])):
        lines.insert(r.randint(0, len(lines)), extra)
    return (r.choice(["\n", "\r\n"]).join(lines) + r.choice(["\n", "", "\n\n"])).encode()


def test_random_tables_are_read_alike():
    for seed in range(30):
        assert_read_alike(random_table(seed))


def test_course_files_are_read_alike(samples, faults, lab_files):
    for path in [*samples.iterdir(), *faults.iterdir(), *lab_files.iterdir()]:
        if path.is_file() and path.suffix not in (".xlsx", ".mat"):
            assert_read_alike(path.read_bytes())


def test_plain_numbers_are_read_to_the_last_bit():
    r = random.Random(0)
    texts = [
        f"{r.gauss(0, 1) * 10 ** r.randint(-3, 19):0{r.randint(1, 8)}.{r.choice([0, 3, 3, 4, 25])}f}"
        for _ in range(9_000)
    ]
    texts = pd.Index([*texts, "-.500", ".500", "100.000", "099.999", "9" * 400, "0." + "0" * 400 + "1"], dtype="str")
    quickly = numerals.parse(texts)
    with generally():
        slowly = numerals.parse(texts)
    assert (quickly.point.tobytes(), quickly.comma.tobytes()) == (slowly.point.tobytes(), slowly.comma.tobytes())
