"""Evaluate: judging models on rows that they have not seen."""

from pages.lessons.contents import LESSONS
from pages.shell import lesson

lesson.show("Evaluate", LESSONS["Evaluate"])
