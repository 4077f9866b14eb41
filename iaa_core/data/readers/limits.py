"""How large a file may be."""

from iaa_core.errors import DataError

MOST_BYTES = 20 * 2**20
MOST_ROWS = 100_000
MOST_COLUMNS = 500
MOST_CELLS = MOST_BYTES // 2
"""As many as a text file of the largest size can hold. Only a sparse or compressed file can claim more."""
MOST_UNPACKED = 150 * 2**20
MOST_MEMBERS = 5_000
"""Files in a ZIP archive."""
SPARE_ROWS = 100
"""Room for titles, a header and footnotes, while it is not yet known which rows are data."""


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise DataError(f"The file is larger than the limit of {MOST_BYTES >> 20} MB.")


def check_shape(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise DataError(f"The table has more rows than the limit of {MOST_ROWS:,}.")
    if columns > MOST_COLUMNS:
        raise DataError(f"The table has more columns than the limit of {MOST_COLUMNS}.")
    if rows * columns > MOST_CELLS:
        raise DataError(f"The table unpacks to {rows * columns:,} cells, more than the limit of {MOST_CELLS:,}.")
