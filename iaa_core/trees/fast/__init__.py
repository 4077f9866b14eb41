"""The same trees as in `iaa_core.trees`, made many times faster. You do not need to read this to learn about trees.

A tree is kept as a few arrays (`flat_tree`), and grows a whole level at a time, together with other trees (`levels`).
Trees of plain numbers take a shorter way through each level (`sorted_rows`).
This serves the live board, the folds of cross-validation, and forests or tables that are too large for the plain
form (see `table.is_large`). The tests check that both forms give the same trees.
"""
