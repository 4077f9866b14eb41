"""Files as tables."""

from __future__ import annotations

from pathlib import Path

import pandas as pd

from iaa_core.data.dataset import Dataset


def read_dataset(source: str | Path, target: str | int | None = None) -> Dataset:
    """A plain CSV or ARFF file."""
    if str(source).lower().endswith(".arff"):
        import csv

        names, declared, rows = [], [], []
        for line in Path(source).read_text().replace("\t", " ").splitlines():
            line = line.strip()
            if line.lower().startswith("@attribute"):
                name, *rest = next(csv.reader([line[10:].strip()], delimiter=" ", quotechar="'"))
                names.append(name)
                values = line[line.find("{") + 1 : line.rfind("}")].split(",") if "{" in line and rest else None
                declared.append(values and [value.strip(" '") for value in values])
            elif line and line[0] not in "%@":
                rows.append([cell.strip(" '") for cell in line.split(",")])
        frame = pd.DataFrame(rows, columns=names).replace("?", None)
        for name, values in zip(names, declared, strict=True):
            frame[name] = pd.Categorical(frame[name], values) if values else frame[name].astype(float)
    else:
        frame = pd.read_csv(source)
    name = target if isinstance(target, str) else frame.columns[-1 if target is None else target]
    X = frame.drop(columns=name)
    X = X.astype({column: float if dtype.kind in "fiu" else "category" for column, dtype in X.dtypes.items()})
    return Dataset(X, frame[name])
