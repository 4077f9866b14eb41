"""The tabs of the SVM page."""
