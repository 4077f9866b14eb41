"""Tables inside ZIP archives and compressed files."""

import bz2
import gzip
import io
import lzma
import tarfile
import tracemalloc
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iaa_core.data.readers.choices import Findings, Layout
from iaa_core.data.readers.formats import read_table
from iaa_core.data.readers.limits import Limits
from iaa_core.errors import DataError
from tests.data.readers.helpers import archive, cells, read, said, workbook

CSV = b"x,y\n1,a\n2,b\n"
EXPECTED = {"x": [1, 2], "y": ["a", "b"]}
CLUTTER = dict.fromkeys(["__MACOSX/d/._t.csv", "d/.DS_Store", "d/README.txt", "d/t.names", "d/~$t.xlsx"], bytes(99))
PACKERS = {
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lambda content: lzma.compress(content, preset=0),
    "zip": lambda content: archive(**{"d/": "", **CLUTTER, "d/xl.csv": content}),
}


@pytest.mark.parametrize("packer", PACKERS)
def test_a_packed_table_is_the_same_table(packer):
    assert cells(read(PACKERS[packer](CSV))) == EXPECTED
    assert cells(read(PACKERS[packer](b"7\n" + CSV.replace(b",", b"~")), separator="~", skip=1)) == EXPECTED


@pytest.mark.parametrize("name", ["labor.arff", "Banco de Dados 2.csv", "heart_scale", "ex6data1.mat"])
def test_any_format_may_be_packed(samples, name):
    content = (samples / name).read_bytes()
    assert cells(read(gzip.compress(content))) == cells(read(archive(**{name: content}))) == cells(read(content))


def offered(content, sheet=None):
    read_table(content, Layout(sheet), findings := Findings(), Limits())
    return findings.sheets, findings.guesses.get("sheet")


def test_several_tables_are_offered_as_sheets():
    content = archive(**{"d/test.csv": "x,y\n9,b\n", "d/train.csv": CSV, **CLUTTER})
    assert cells(read(content)) == EXPECTED
    assert said(read(content), "“d/train.csv”")
    assert offered(content) == (["d/test.csv", "d/train.csv"], "d/train.csv")
    for sheet in "d/test.csv", "test.csv", 0, -2:
        assert cells(read(content, sheet=sheet)) == {"x": [9], "y": ["b"]}
    for sheet in "other.csv", 2:
        with pytest.raises(DataError, match=r"it has “d/test\.csv” and “d/train\.csv”"):
            read(content, sheet=sheet)


def test_the_other_tables_are_offered_when_the_largest_cannot_be_read():
    with pytest.raises(DataError, match="binary"):
        read_table(archive(small=CSV, large=bytes(range(256))), Layout(), findings := Findings(), Limits())
    assert (findings.format, findings.sheets, findings.guesses["sheet"]) == ("ZIP archive", ["small", "large"], "large")


def test_every_sheet_of_a_packed_workbook_can_be_chosen():
    book = workbook(Train=[["x", "y"], [1, "a"], [2, "b"]], Test=[["x", "y"], [9, "b"]])
    assert offered(archive(**{"b.xlsx": book}), "Test") == (["Train", "Test"], "Test")
    content = archive(**{"t.csv": CSV, "b.xlsx": book})
    assert offered(content, "b.xlsx/Test") == (["t.csv", "b.xlsx", "b.xlsx/Train", "b.xlsx/Test"], "b.xlsx/Test")
    assert cells(read(content, sheet="b.xlsx/Test")) == {"x": [9], "y": ["b"]}


def with_entry(content, offset, value):
    """An archive with some bytes of its first directory entry changed."""
    start = content.index(b"PK\x01\x02") + offset
    return content[:start] + value + content[start + len(value) :]


def tar(content):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as packed:
        entry = tarfile.TarInfo("t.csv")
        entry.size = len(content)
        packed.addfile(entry, io.BytesIO(content))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: gzip.compress(gzip.compress(CSV)), "another archive"),
        (lambda: gzip.compress(archive(t=CSV)), "another archive"),
        (lambda: archive(**{"t.zip": archive(t=CSV)}), "another archive"),
        (lambda: archive(**{"t.csv": archive(t=CSV)}), "another archive"),
        (lambda: tar(CSV), "another archive"),
        (lambda: gzip.compress(CSV)[:-6], "cut short"),
        (lambda: archive(t=CSV)[:-30], "cut short"),
        (lambda: archive(), "no table; it has no files"),
        (lambda: archive(**{"a.png": "", "b.pdf": ""}), "no table; it has “a.png” and “b.pdf”"),
        (lambda: with_entry(archive(t=CSV), 8, b"\1"), "password"),
        (lambda: with_entry(archive(t=CSV), 10, bytes([zipfile.ZIP_BZIP2])), "unusual way"),
        (lambda: archive(**dict.fromkeys(map(str, range(5001)), "")), "more files than the limit of 5,000"),
        (lambda: gzip.compress(b"x,y\n" + b"1,a\n" * 100_001), "more rows than the limit"),
    ],
)
def test_a_bad_archive_is_refused_with_its_cause(content, message):
    with pytest.raises(DataError, match=message):
        read(content())


@pytest.mark.parametrize("packer", [*PACKERS, "zip that understates its size"])
def test_a_file_that_unpacks_to_too_much_is_refused_in_little_memory(packer):
    content = PACKERS.get(packer, lambda large: with_entry(archive(t=large), 24, b"\xff\0\0\0"))(bytes(160 * 2**20))
    tracemalloc.start()
    try:
        with pytest.raises(DataError, match="limit of 20 MB" if packer in PACKERS else "damaged"):
            read_table(content, Layout(), Findings(), Limits())
        assert tracemalloc.get_traced_memory()[1] < 80 * 2**20
    finally:
        tracemalloc.stop()


@settings(max_examples=300)
@given(st.sampled_from(["gzip", "bzip2", "xz", "zip"]), st.integers(0, 200), st.integers(1, 255))
def test_one_damaged_byte_gives_the_table_or_a_data_error(packer, place, change):
    content = bytearray(archive(t=CSV) if packer == "zip" else PACKERS[packer](CSV))
    content[max(10, place % len(content))] ^= change
    try:
        data = read(bytes(content))
    except DataError:
        return
    assert cells(data) == EXPECTED
