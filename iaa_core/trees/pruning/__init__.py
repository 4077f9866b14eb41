"""Pruning: wherever a leaf would cost no more than the subtree under a node, the node becomes that leaf.

The methods differ in what a cost is, and each has a file. Start reading at `cuts`, then `reduced_error`.
"""
