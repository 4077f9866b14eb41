"""The votes of `model.py`, found for many rows at once. Tests hold them equal to the plain ones."""
