import io

from iaa_core.data.readers import read_dataset


def read(content, target=None, **options):
    return read_dataset(io.BytesIO(content.encode() if isinstance(content, str) else content), target, **options)


def cells(data):
    """The features and then the class, as plain lists, with None for a missing cell."""
    columns = {**dict(data.X.items()), data.y.name: data.y}
    return {name: column.astype(object).where(column.notna(), None).tolist() for name, column in columns.items()}


def said(data, words):
    return any(words in note for note in data.notes)
