"""The Neural page's tabs."""
