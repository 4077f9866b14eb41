"""The files of a piece of homework: sheets and an answer key to print, the answers as CSV, and Moodle XML."""
