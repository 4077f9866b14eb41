"""Practice: endless exam-style problems with hints and worked solutions, and homework made from them."""

from pages.practice_page import tabs
from pages.shell import page

page.show("Practice", tabs.show)
