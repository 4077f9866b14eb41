"""The numerical parts of logistic regression: Newton's step, L-BFGS for a wide table, and rescaling the columns."""
