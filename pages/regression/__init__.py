"""Regression: predicting a number, and gradient descent."""
