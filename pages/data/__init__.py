"""Data: open a file, see how it was read, change any guess, and edit its cells."""
