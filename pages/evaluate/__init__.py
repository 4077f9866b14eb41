"""Evaluate: judging models on rows that they have not seen."""
