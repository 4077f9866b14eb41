"""What the Evaluate page computes."""
