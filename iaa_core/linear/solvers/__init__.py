"""The numerical methods that find the models' optima. The models themselves can be understood without them.

logistic regression   `newton`, or `lbfgs` for a wide table, on columns that `conditioning` has rescaled
the SVM               `dispatch` chooses between the next two
  without a kernel    `primal`, which uses `screening` and `interior`
  with a kernel       `dual`, which uses `smo` and `lifting`
"""
