"""How large a file may be. A small file that is damaged, sparse or compressed can claim a table of any size."""

from __future__ import annotations

from dataclasses import dataclass
from typing import IO, Any

from iaa_core.errors import DataError

MB = 2**20
SPARE_ROWS = 100
"""Room for titles, a header and footnotes, while it is not yet known which rows are data."""


class TooLarge(DataError):
    """`limit` names the field of `Limits` that would have to be higher."""

    def __init__(self, message: str, limit: str = "max_bytes") -> None:
        super().__init__(message)
        self.limit = limit


@dataclass(frozen=True)
class Limits:
    max_bytes: int = 20 * MB
    max_rows: int = 100_000
    max_columns: int = 500
    process_bytes: int = 600 * MB  # the memory of the process that opens a binary format

    @property
    def scale(self) -> float:
        """The limits on what a file unpacks to grow in step with `max_bytes`."""
        return max(1, self.max_bytes / Limits.max_bytes)

    @property
    def max_cells(self) -> int:
        """As many as a text file of the largest size can hold."""
        return int(10 * MB * self.scale)

    @property
    def max_unpacked(self) -> int:
        return int(150 * MB * self.scale)

    @property
    def max_process(self) -> int:
        return int(self.process_bytes * self.scale)

    def read(self, file: IO[Any]) -> bytes:
        """The file's bytes, of which one more than the limit is enough to refuse it."""
        parts, left = [], self.max_bytes + 1
        while left > 0 and (part := file.read(min(left, 32 * MB))):
            parts.append(part.encode() if isinstance(part, str) else part)
            left -= len(parts[-1])
        return b"".join(parts)

    def check_bytes(self, size: int, subject: str = "The file is larger") -> None:
        if size > self.max_bytes:
            raise TooLarge(f"{subject} than the limit of {self.max_bytes / MB:,.4g} MB.")

    def check_shape(self, rows: int, columns: int) -> None:
        if rows > self.max_rows:
            raise TooLarge(f"The table has more rows than the limit of {self.max_rows:,}.", "max_rows")
        if columns > self.max_columns:
            raise TooLarge(f"The table has more columns than the limit of {self.max_columns:,}.", "max_columns")
        if rows * columns > self.max_cells:
            raise TooLarge(f"The table unpacks to {rows * columns:,} cells, more than the limit of {self.max_cells:,}.")
