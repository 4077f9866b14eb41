"""Each tab: a few sentences over a live board."""

from __future__ import annotations

from functools import partial

import streamlit as st

from iaa_core.lessons import svm
from iaa_core.lessons.svm.lesson import Lesson
from pages.widgets.live import live_board


def _tab(name: str, lesson: Lesson, text: str) -> None:
    st.markdown(text)
    live_board(f"svm.{name}", lesson.frame, lesson.controls, lesson.examples, tool="move", ghost=True)


TABS = {
    "Which line?": partial(
        _tab,
        "line",
        svm.WHICH_LINE,
        "Many lines can separate two classes. The SVM picks the one with the widest empty street around it, which "
        "leaves new points most room to stray. **Drag the two knobs** and try to match it.",
    ),
    "Support vectors": partial(
        _tab,
        "support",
        svm.SUPPORT,
        "Points on the margin, inside it or across the boundary are the support vectors. Deleting one *may* move the "
        "boundary; deleting any other point never does. **Move or erase a point** of each kind and see.",
    ),
    "C": partial(
        _tab,
        "price",
        svm.PRICE,
        "The cost is ½‖w‖² + C Σ ξ, so C is the price of slack. Cheap slack buys a wide street that shrugs off "
        "strays; dear slack turns the line to suit them. **Drag C** up to the hard margin, which allows none.",
    ),
    "From logistic to hinge": partial(
        _tab,
        "hinge",
        svm.HINGE,
        "Logistic regression charges each point −ln of the probability that the sigmoid σ gives its true class. "
        "Straighten that curve and you have the SVM's hinge, with C = 1/λ. **Drag the outlier**, then a point far from "
        "both lines, and see which line moves.",
    ),
    "Beyond a line": partial(
        _tab,
        "beyond",
        svm.BEYOND,
        "No line separates a ring from its middle, but lift the points onto a bowl and a flat plane does. **Pull Lift "
        "down to 0** and back. A kernel gives the dot products of far richer lifts without ever building them: choose "
        "the spirals, and **change Boundary to the RBF kernel**.",
    ),
}
