"""The Lab: from a table to a tested model. Each step is a tab, and only `testing` is ever given the test rows."""
