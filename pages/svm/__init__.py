"""SVM: from many separating lines to the widest street, and on to curves."""
