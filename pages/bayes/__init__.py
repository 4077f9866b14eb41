"""Bayes: from counts to a posterior, with every factor on show."""
