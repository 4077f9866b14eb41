"""A table's columns and classes at a glance."""
