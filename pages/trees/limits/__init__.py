"""The tabs inside Limits: seven ways in which a tree goes wrong."""
