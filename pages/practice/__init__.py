"""Practice: endless exam-style problems with hints and worked solutions, and homework made from them."""
