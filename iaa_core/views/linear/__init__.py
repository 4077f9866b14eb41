"""Pictures and worked arithmetic for logistic regression and the SVM."""
