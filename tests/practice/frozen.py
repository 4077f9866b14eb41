"""The form in which the frozen hashes describe an answer."""

from iaa_core.practice.marking import Number


def frozen_answer(part):
    """Python's own rounding, so that a hash depends on the problem and not on how the app writes a number."""
    if not isinstance(part, Number):
        return part.answer
    value = round(float(part.value), 12) + 0.0
    text = f"{value:.3g}" if abs(value) < 0.1 else f"{value:.3f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")
