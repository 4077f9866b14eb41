"""SVM: from many separating lines to the widest street, and on to curves."""

from pages.lessons.contents import LESSONS
from pages.shell import lesson

lesson.show("SVM", LESSONS["SVM"])
