"""SVM: from many separating lines to the widest street, and on to curves."""

from pages.widgets import page
from pages.widgets.svm.tabs import TABS

page.lesson("SVM", TABS)
