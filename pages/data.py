"""The Data page: open a file, see how it was read, change any guess, and edit its cells."""

from pages.widgets import page
from pages.widgets.data import overview

page.show("Data", overview.show)
