"""Quicker ways to the same results. The plain files in the folder above say what those results are."""
