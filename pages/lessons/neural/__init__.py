"""The tabs of the Neural page."""
