"""Practice: endless exam-style problems, each with hints and a worked solution."""

from pages.practice_page import sheet
from pages.shell import page

page.show("Practice", sheet.show)
