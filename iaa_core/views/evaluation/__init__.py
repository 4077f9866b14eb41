"""Scores, confusion matrices and curves, drawn."""
