"""Lab: from a real table to a tested model, a report and a notebook."""

from pages.lab_page import files, steps
from pages.lessons.contents import LESSONS
from pages.shell import lesson

lesson.show("Lab", LESSONS["Lab"], lesson.Additions(steps.next_button, steps.file_row, files.offer))
