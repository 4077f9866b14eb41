"""Quicker ways to do what `rule` and `training` do. Tests check that they give the same results."""
