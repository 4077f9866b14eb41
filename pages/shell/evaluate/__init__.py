"""The Evaluate page's tabs."""
