"""Trees: ID3, C4.5 and CART, grown and pruned one step at a time."""
