"""The page's tabs, in order. A new tab needs its own file and a place here."""

from pages.svm import beyond, choosing_c, hinge, support, which_line

TABS = (which_line.TAB, support.TAB, choosing_c.TAB, hinge.TAB, beyond.TAB)
