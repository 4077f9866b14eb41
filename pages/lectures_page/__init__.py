"""The Lectures page: the player, and the editor for a lecturer's own lectures."""
