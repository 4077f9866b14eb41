"""The failures that a visitor may cause. Their messages are plain text, written to be shown as they are."""


class DataError(ValueError):
    """The data cannot be used. The message names the cause and, for a file, the line."""


class FitError(ValueError):
    """Training gave no model: it diverged, say, or no line separates the classes."""
