"""The same trees as in `iaa_core.trees`, made many times faster. You do not need to read this to learn about trees.

A tree is kept as a few arrays (`flat_tree`), and grows a whole level at a time, together with other trees (`levels`).
At each level the rows are sorted and counted (`bins`), each attribute's best split is found (`splitting`), each node
takes one of them (`choosing`), and the rows go down to the children (`routing`).
Boosting grows its many small trees from rows that are sorted once (`reweighted`), and so does a regression tree of one
column (`intervals`).

On a small table, the time goes into the number of NumPy calls for each level, and not into the rows.
The tests check that the plain form gives the same trees.
"""
