"""The SVM page: one lesson for each tab."""

from pages.lessons.svm.beyond import LESSON as BEYOND
from pages.lessons.svm.hinge import LESSON as HINGE
from pages.lessons.svm.street import LESSON as PRICE
from pages.lessons.svm.support import LESSON as SUPPORT
from pages.lessons.svm.which_line import LESSON as WHICH_LINE

__all__ = ["BEYOND", "HINGE", "PRICE", "SUPPORT", "WHICH_LINE"]
