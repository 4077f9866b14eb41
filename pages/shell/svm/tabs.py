"""Each tab: a few sentences over a live board.

They stay while the visitor changes the data, so they are true of any data. The frame speaks of the data on show.
"""

from __future__ import annotations

from functools import partial

import streamlit as st

from pages.lessons import svm
from pages.lessons.svm.lesson import Lesson
from pages.shell.live_view import live_board


def _tab(name: str, lesson: Lesson, text: str) -> None:
    st.markdown(text)
    live_board(f"svm.{name}", lesson.frame, lesson.controls, lesson.examples, tool="move", ghost=True)


TABS = {
    "Which line?": partial(
        _tab,
        "line",
        svm.WHICH_LINE,
        "The SVM looks for the line with the widest street around it, which leaves the most room for new points. "
        "Each point inside the street or on the wrong side adds to its cost. **Drag the two knobs** and try to match "
        "the SVM's line.",
    ),
    "Support vectors": partial(
        _tab,
        "support",
        svm.SUPPORT,
        "Points on the margin, inside it or across the boundary are the support vectors. Deleting one *may* move the "
        "boundary. If you delete a point outside the margin, this boundary is still the best. "
        "**Erase a point of each kind**.",
    ),
    "C": partial(
        _tab,
        "price",
        svm.PRICE,
        "The cost is ½‖w‖² + C Σ ξ, where a point's slack ξ is how far it violates its margin. With a small C, the "
        "street is wide. With a large C, each violation costs more, so the street narrows and turns to avoid them. "
        "**Drag C** up to the hard margin, which allows none.",
    ),
    "From logistic to hinge": partial(
        _tab,
        "hinge",
        svm.HINGE,
        "Logistic regression charges each point −ln of the probability that the sigmoid σ gives its true class. "
        "Straighten that curve and you have the SVM's hinge, with C = 1/λ. **Drag a ringed point**, then a point "
        "far from both lines, and see which line moves.",
    ),
    "Beyond a line": partial(
        _tab,
        "beyond",
        svm.BEYOND,
        "Where no line separates two classes, a flat plane may do so once the points are lifted onto a bowl. A kernel "
        "gives the dot products of far richer lifts without ever building them. **Change Boundary and Data**, and see "
        "which boundary suits which data.",
    ),
}
