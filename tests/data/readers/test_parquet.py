import io
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from iaa_core.errors import DataError
from tests.data.readers.helpers import cells, read, said


def parquet(columns, **options):
    pq.write_table(pa.table(columns), file := io.BytesIO(), **options)
    return file.getvalue()


@pytest.mark.parametrize("compression", ["snappy", "zstd", None])
def test_values_keep_their_meaning(compression):
    table = {
        "x": [1.234, None, 1e-9],
        "a.b": [None, 2**40, -3],
        "price": [Decimal("1.234"), Decimal("2.500"), None],
        "ok": [True, None, False],
        "region": ["NA", 'a, "b"\nc', None],
        "class": ["é", "b", "é"],
    }
    found = cells(read(parquet(table, compression=compression, row_group_size=2)))
    assert found == table | {"price": [1.234, 2.5, None], "ok": ["TRUE", None, "FALSE"]}


def test_what_pandas_writes_with_an_index_dates_and_ordered_categories():
    frame = pd.DataFrame(
        {
            "when": pd.date_range("2024-01-01", periods=4, tz="UTC", unit="ns"),
            "x": [0.5, np.nan, 2, 3],
            "size": pd.Categorical(["high", "low", "high", "low"], ["low", "high"]),
        },
        index=[7, 3, 9, 4],
    )
    data = read(frame.to_parquet())
    assert cells(data) == {"x": [0.5, None, 2, 3], "size": ["high", "low", "high", "low"]}
    assert (list(data.aside), list(data.y.cat.categories)) == (["row name", "when"], ["low", "high"])


def test_columns_of_lists_or_bytes_are_left_out_with_a_note():
    data = read(parquet({"x": [1, 2], "tags": [[1], [2, 3]], "image": [b"\0", b"\1"], "y": ["a", "b"]}))
    assert cells(data) == {"x": [1, 2], "y": ["a", "b"]}
    assert said(data, "“tags” and “image”")


def test_a_column_name_can_start_as_a_parquet_file_does():
    assert list(read("PAR1,y\n1,a\n2,b\n").X) == ["PAR1"]


def only_the_footer(columns):
    """Its pages are wiped, so only a refusal that reads none of them can name the right cause."""
    content = parquet(columns)
    footer = int.from_bytes(content[-8:-4], "little") + 8
    return b"PAR1" + bytes(len(content) - 4 - footer) + content[-footer:]


def repeated_text():
    texts = pa.DictionaryArray.from_arrays(np.zeros(100_000, dtype=np.int32), ["a" * 100_000])
    return parquet({"text": texts, "y": np.zeros(100_000)}, store_schema=False)


BAD = {
    "more rows than the limit": lambda: only_the_footer({"x": pa.nulls(5_000_000, pa.int8())}),
    "more columns than the limit": lambda: only_the_footer({f"x{j}": [1] for j in range(501)}),
    "12,000,000 cells": lambda: only_the_footer({f"x{j}": pa.nulls(100_000, pa.int8()) for j in range(120)}),
    "something huge": repeated_text,
    "cut short: it cannot be read as a Parquet file": lambda: parquet({"x": [1, 2], "y": [0, 1]})[:-20],
    "no rows": lambda: parquet({"x": pa.array([], pa.int8()), "y": pa.array([], pa.string())}),
    "“v” holds lists": lambda: parquet({"v": [[1, 2], [3, 4]], "y": [0, 1]}),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_or_oversized_file_is_refused_by_name(message):
    with pytest.raises(DataError, match=message):
        read(BAD[message]())
