"""What a student has written for the report of a lab."""

from __future__ import annotations

from typing import Annotated, NamedTuple

from msgspec import Meta

LONGEST_CONCLUSIONS = 10_000


class Conclusions(NamedTuple):
    """`table` is the digest of the table's file, or the key of a built-in one. So they outlast an edit and a link."""

    name: str
    table: str
    author: Annotated[str, Meta(max_length=200)]
    text: Annotated[str, Meta(max_length=LONGEST_CONCLUSIONS)]
