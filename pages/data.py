"""The Data page: open a file, see how it was read, change any guess, and edit its cells."""

from pages.data_page import overview
from pages.shell import page

page.show("Data", overview.show)
