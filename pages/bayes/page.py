"""The page: the tabs of tabs.py, with nothing added."""

from pages.shell import lesson


def show() -> None:
    lesson.show("Bayes")
