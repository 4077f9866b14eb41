"""The same trees as in `iaa_core.trees`, made many times faster. You do not need to read this to learn about trees.

A tree is kept as a few arrays (`flat_tree`), and grows a whole level at a time, together with other trees (`levels`).
At each level the rows at the nodes (`flow`) are put in order (`sort_keys`) and counted (`bins`), each attribute's best
split is found (`splitting`), each node takes one of them (`choosing`), and the rows go to the children (`routing`).
Boosting grows its many small trees from rows that are sorted once (`reweighted`), and so does a regression tree of one
column (`intervals`). A large forest (`flat_forest`) keeps its trees in less memory (`packed_tree`).

On a small table, the time goes into the number of NumPy calls for each level, and not into the rows.
The tests check that the plain form gives the same trees.
"""
