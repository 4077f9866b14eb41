"""A small file that expands is refused before what it asks for is built."""

import base64
import gzip
import json
import tracemalloc
import zlib
from unittest.mock import patch

import pytest

from iaa_core.errors import DataError
from pages.lectures.slides import data
from pages.workspace import json_outline
from pages.workspace.cells import read_cells
from pages.workspace.formats import links, packing, storage, version_1
from pages.workspace.formats.document import MOST_DRAWN
from pages.workspace.memory import LIMITS
from pages.workspace.table import OwnTable


def many(value, count):
    return b"[" + (value + b",") * (count - 1) + value + b"]"


@pytest.fixture
def nothing_is_parsed():
    parsed = AssertionError("It was parsed.")
    with patch("json.loads", side_effect=parsed), patch("msgspec.json.decode", side_effect=parsed):
        yield


@pytest.mark.parametrize(("version", "field"), [(2, b"drawings"), (1, b"sketches")])
def test_millions_of_points_are_refused_in_little_memory(version, field, nothing_is_parsed):
    points = b'{"x":%b,"y":%b,"labels":%b}' % ((many(b"0", 6_500_000),) * 3)
    file = gzip.compress(b'{"format":"iaa-scene","version":%d,"table":{},"%b":{"a":%b}}' % (version, field, points), 1)
    tracemalloc.start()
    try:
        with pytest.raises(DataError, match="more points"):
            links.open_file(file)
        assert tracemalloc.get_traced_memory()[1] < 60e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("value", [b"[]", b"{}", b'"ab"'])
def test_other_values_are_counted_too(value, nothing_is_parsed):
    with pytest.raises(DataError, match="other values"):
        links.open_file(b'{"settings":{"a":%b}}' % many(value, 1_500_000))


def test_what_a_scene_may_hold_is_parsed():
    assert len(packing.parsed(many(b"0", 3 * MOST_DRAWN))) == 3 * MOST_DRAWN
    assert packing.parsed(json.dumps('",[' * 1_000_000).encode())
    assert packing.parsed('["é"]'.encode("utf-16")) == ["é"]
    old = b'{"format":"iaa-scene","version":1,"sketches":{},"table":%b}' % many(b"0", 3_000_000)
    assert packing.parsed(old, version_1.table_in(old))


@pytest.mark.parametrize("at_once", [1, 2, 3, 100])
def test_an_outline_leaves_out_the_texts(at_once):
    with patch.object(json_outline, "_AT_ONCE", at_once):
        form = b"".join(json_outline.outline(json.dumps({'a"[': ["\\", 1.5, '\\",', "\n"], "": {}}).encode()))
    assert form.replace(b'"', b"") == b"{:[,1.5,,],:{}}"
    assert form.count(b'"') >= 5


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        (lambda: b'[{"cells":%b}]' % many(b'"ab"', 3 * LIMITS.max_rows), "more rows"),
        (lambda: many(b"{}", LIMITS.max_columns + 1), "more columns"),
        (lambda: b"[{},%b]" % many(b'"ab"', 1_000), "damaged"),
    ],
)
def test_too_many_cells_are_refused_unread(columns, cause, nothing_is_parsed):
    with pytest.raises(DataError, match=cause):
        read_cells(b'{"columns":%b}' % columns())


def test_a_slide_cannot_expand_without_limit():
    def packed(content):
        return base64.b64encode(zlib.compress(content, 1)).decode()

    with pytest.raises(DataError, match="other values"):
        data.workspace_of({"a": packed(many(b"[]", 1_000_000))})
    record = json.dumps(storage.record(OwnTable.of_file("a", b"x,class\n1,a\n"))).encode()
    with pytest.raises(DataError, match="unpack to more"):
        data.workspace_of(dict.fromkeys("abc", packed(record.ljust(data.LARGEST_ITEM))))
