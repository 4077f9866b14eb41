"""Lectures: the course as slides, each with a live view."""

from pages.lectures_page import layout
from pages.shell import page

page.show("Lectures", layout.show, layout.actions)
