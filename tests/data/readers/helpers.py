import io
import zipfile

import openpyxl
from scipy.io import savemat

from iaa_core.data.readers import read_dataset


def read(content, target=None, **options):
    return read_dataset(io.BytesIO(content.encode() if isinstance(content, str) else content), target, **options)


def cells(data):
    """The features and then the class, as plain lists, with None for a missing cell."""
    columns = {**dict(data.X.items()), data.y.name: data.y}
    return {name: column.astype(object).where(column.notna(), None).tolist() for name, column in columns.items()}


def said(data, words):
    return any(words in note for note in data.notes)


def workbook(merge=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for place, value in rows.items() if isinstance(rows, dict) else ():
            sheet[place] = value
        for row in rows if isinstance(rows, list) else ():
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    book.save(file := io.BytesIO())
    return file.getvalue()


def matlab(**variables):
    savemat(file := io.BytesIO(), variables, do_compression=True)
    return file.getvalue()


def archive(**members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return file.getvalue()
