"""A Parquet file. Its footer gives the table's size, so one that is too large is refused without being read."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from .request import Refusal, fits

_BATCH = 200_000  # cells held as Python objects at once
_UNNAMED_INDEX = "__index_level_"


def rows(content: bytes, request: dict[str, Any], report: dict[str, Any]) -> Iterable[list[Any]]:
    file = pq.ParquetFile(pa.BufferReader(content))
    fields = _fields(file.schema_arrow, report)
    groups = [file.metadata.row_group(i) for i in range(file.num_row_groups)]
    report["shape"] = [max(file.metadata.num_rows, sum(group.num_rows for group in groups)), len(fields)]
    if not fits(report["shape"], request):
        return []
    if sum(group.total_byte_size for group in groups) > request["bytes"]:
        raise MemoryError
    # A long text that fills a column is stored once. As a dictionary, it can be measured before it is repeated.
    texts = [field.name for field in fields if _is_text(field.type)]
    file = pq.ParquetFile(pa.BufferReader(content), read_dictionary=texts, pre_buffer=False)
    table = file.read([field.name for field in fields], use_threads=False)
    if sum(_text_size(chunk) for column in table.columns for chunk in column.chunks) > request["bytes"]:
        raise MemoryError
    report["names"] = ["row name" if name.startswith(_UNNAMED_INDEX) else name for name in table.column_names]
    report["orders"] = [
        _categories(column) if pa.types.is_dictionary(field.type) else []
        for field, column in zip(fields, table.columns, strict=True)
    ]
    batches = table.to_batches(_BATCH // len(fields))
    return (list(row) for batch in batches for row in zip(*map(_cells, batch.columns), strict=True))


def _fields(schema: Any, report: dict[str, Any]) -> list[Any]:
    """The columns that hold one value in each cell. pandas writes its index last, and here it comes first."""
    if len(set(schema.names)) < len(schema.names):
        raise Refusal("Two columns of the Parquet file have the same name. Rename one and save it again.")
    fields = [field for field in schema if _is_simple(field.type)]
    report["unused"] = [field.name for field in schema if not _is_simple(field.type)]
    if report["unused"] and len(fields) < 2:
        raise Refusal(f"The column “{report['unused'][0]}” holds lists, records or bytes, not one value in each cell.")
    index = (schema.pandas_metadata or {}).get("index_columns", [])
    return sorted(fields, key=lambda field: field.name not in index)


def _is_simple(kind: Any) -> bool:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return bool(_is_text(kind) or pa.types.is_primitive(kind) or pa.types.is_decimal(kind))


def _is_text(kind: Any) -> bool:
    return str(kind) in ("string", "large_string", "string_view")


def _text_size(chunk: Any) -> int:
    if not (pa.types.is_dictionary(chunk.type) and _is_text(chunk.type.value_type)):
        return 0
    return int(pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0)


def _categories(column: Any) -> list[str]:
    return list(dict.fromkeys(str(value) for chunk in column.chunks for value in chunk.dictionary.to_pylist()))


def _cells(array: Any) -> list[Any]:
    array = array.dictionary_decode() if pa.types.is_dictionary(array.type) else array
    if pa.types.is_timestamp(array.type):
        array = array.cast(pa.timestamp(array.type.unit))  # in UTC, which needs no table of time zones
    return list((array.cast(pa.string()) if pa.types.is_temporal(array.type) else array).to_pylist())
