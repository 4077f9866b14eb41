"""The SVM's engine: an interior-point method on the primal problem. It finds the same optimum as `smo`.

Its time hardly depends on C or on the units, but it needs the points to have few columns. `interior` is the method.
`primal` gives it the problems, and `lifting` turns a kernel into columns. `screening` leaves out the rows that cannot
matter, which it may learn from the rough fit of `smoothing`.
"""
