"""The tabs of the Bayes page."""
