"""Each tab: a few sentences over a live board."""

from __future__ import annotations

import streamlit as st

from iaa_core.lessons import svm
from iaa_core.lessons.svm.lesson import Lesson
from pages.widgets.live import live_board


def which_line() -> None:
    st.markdown(
        "Many lines can separate two classes. The SVM picks the one with the widest empty street around it, which "
        "leaves new points most room to stray. **Drag the two knobs** and try to match it."
    )
    _board("line", svm.WHICH_LINE)


def support_vectors() -> None:
    st.markdown(
        "Points on the margin, inside it or across the boundary are the support vectors. Deleting one *may* move the "
        "boundary; deleting any other point never does. **Move or erase a point** of each kind and see."
    )
    _board("support", svm.SUPPORT, ghost=True)


def price() -> None:
    st.markdown(
        "The cost is ½‖w‖² + C Σ ξ, so C is the price of slack. Cheap slack buys a wide street that shrugs off "
        "strays; dear slack turns the line to suit them. **Drag C** up to the hard margin, which allows none."
    )
    _board("price", svm.PRICE)


def hinge() -> None:
    st.markdown(
        "Logistic regression charges each point −ln of the probability that the sigmoid σ gives its true class. "
        "Straighten that curve and you have the SVM's hinge, with C = 1/λ. **Drag the outlier**, then a point far from "
        "both lines, and see which line moves."
    )
    _board("hinge", svm.HINGE, ghost=True)


def beyond() -> None:
    st.markdown(
        "No line separates a ring from its middle, but lift the points onto a bowl and a flat plane does. **Pull Lift "
        "down to 0** and back. A kernel gives the dot products of far richer lifts without ever building them: choose "
        "the spirals, and **change Boundary to the RBF kernel**."
    )
    _board("beyond", svm.BEYOND)


def _board(name: str, lesson: Lesson, ghost: bool = False) -> None:
    live_board(f"svm.{name}", lesson.frame, lesson.controls, lesson.examples, tool="move", ghost=ghost)
