"""SVM: from many separating lines to the widest street, and on to curves."""

from pages.widgets import page
from pages.widgets.svm import tabs

page.lesson(
    "SVM",
    {
        "Which line?": tabs.which_line,
        "Support vectors": tabs.support_vectors,
        "C": tabs.price,
        "From logistic to hinge": tabs.hinge,
        "Beyond a line": tabs.beyond,
    },
)
