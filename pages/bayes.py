"""Bayes: from counts to a posterior, with every factor on show."""

from pages.lessons.contents import LESSONS
from pages.shell import lesson

lesson.show("Bayes", LESSONS["Bayes"])
