"""The SVM page: one lesson for each tab."""

from iaa_core.lessons.svm.beyond import LESSON as BEYOND
from iaa_core.lessons.svm.hinge import LESSON as HINGE
from iaa_core.lessons.svm.street import LESSON as PRICE
from iaa_core.lessons.svm.support import LESSON as SUPPORT
from iaa_core.lessons.svm.which_line import LESSON as WHICH_LINE

__all__ = ["BEYOND", "HINGE", "PRICE", "SUPPORT", "WHICH_LINE"]
