"""The tabs of the Trees page."""
