"""What the Data page works on: a table that can be read in other ways, and edited."""
