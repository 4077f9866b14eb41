"""The two CSV files, and the code that reads them back exactly."""

from __future__ import annotations

import re

from iaa_core.data.writing import FORMULA, table_csv
from pages.lab.notebook.cells import bracketed, literal
from pages.lab.notebook.plan import Plan


def tables(plan: Plan) -> dict[str, bytes]:
    return {"train.csv": table_csv(plan.training), "test.csv": table_csv(plan.test[plan.training.columns])}


def words(plan: Plan) -> dict[str, list[str]]:
    """The values of each column that does not hold numbers."""
    return {
        name: [str(value) for table in (plan.training, plan.test) for value in table[name].dropna().unique()]
        for name in plan.training.columns
        if plan.training[name].dtype.kind not in "fiu" or name in plan.texts
    }


def reading(plan: Plan, *, exact: bool = False) -> list[str]:
    """Code that makes `train` and `test`. An old pandas may change a number's last digit, unless it is `exact`."""
    texts, names = words(plan), list(plan.training.columns)
    types = ["dtype=str"] if exact else ["dtype=dict.fromkeys(as_text, str)"] * bool(texts)
    arguments = ["file", *types, 'na_values=""', "keep_default_na=False"]
    if any(not name.strip() or re.match(FORMULA, name.lstrip()) for name in names):
        arguments += ["header=0", literal(names, "names=")]
    body = [bracketed("table = pd.read_csv(", arguments, ")", packed=True)]
    if any(re.match(FORMULA, text) for values in texts.values() for text in values):
        body += [
            "# The file has a ' before any text that a spreadsheet would take for a formula.",
            "for name in as_text:",
            f'    table[name] = table[name].str.replace(r"^\'(?={FORMULA})", "", regex=True)',
        ]
    if exact:
        body.append(f"table = table.astype(dict.fromkeys(table.columns{'.drop(as_text)' * bool(texts)}, float))")
    if plan.texts:
        body.append(f"table = table.fillna({literal(dict.fromkeys(plan.texts, ''))})")
    return [
        *([literal(list(texts), "as_text = "), "", ""] if texts else []),
        "def read(file):",
        '    """Only an empty cell is a missing value. "NA" or "None" may be a category."""',
        *(f"    {line}" for lines in body for line in lines.split("\n")),
        "    return table",
        "",
        "",
        'train, test = read("train.csv"), read("test.csv")',
    ]
