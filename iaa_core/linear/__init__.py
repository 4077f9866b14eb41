"""Linear regression, logistic regression and the support vector machine."""

from iaa_core.linear.least_squares import LinearRegression
from iaa_core.linear.logistic import LogisticRegression
from iaa_core.linear.svm import SVM

__all__ = ["SVM", "LinearRegression", "LogisticRegression"]
