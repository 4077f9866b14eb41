"""The Lab: from a table to a tested model. Each step is a tab. Training and tuning never get the test rows."""
