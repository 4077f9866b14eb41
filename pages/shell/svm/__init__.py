"""The SVM page's tabs."""
