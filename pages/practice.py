"""Practice: endless exam-style problems, each with hints and a worked solution."""

from pages.widgets import page
from pages.widgets.practice import sheet

page.show("Practice", sheet.show)
