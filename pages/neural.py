"""Neural: from one neuron set by hand to a network that trains itself."""

from pages.lessons.contents import LESSONS
from pages.shell import lesson

lesson.show("Neural", LESSONS["Neural"])
