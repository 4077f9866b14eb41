"""The computing behind the Bayes page: each module turns a tab's settings into a frame."""
