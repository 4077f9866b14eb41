"""Lectures: the course as slides, each with a live view. There is a player, and an editor for a lecturer's own."""
