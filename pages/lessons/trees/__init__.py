"""What the tabs of the Trees page compute."""
