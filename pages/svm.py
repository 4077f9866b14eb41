"""SVM: from many separating lines to the widest street, and on to curves."""

from pages.shell import page
from pages.shell.svm.tabs import TABS

page.lesson("SVM", TABS)
