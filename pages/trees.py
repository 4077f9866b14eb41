"""Trees: ID3, C4.5 and CART, grown and pruned one step at a time."""

from pages.lessons.contents import LESSONS
from pages.shell import lesson

lesson.show("Trees", LESSONS["Trees"])
