"""The page's tabs, in order. A new tab needs its own file and a place here."""

from pages.lab import predicting, split, take_away, testing, training, tuning

TABS = (split.TAB, training.TAB, tuning.TAB, testing.TAB, predicting.TAB, take_away.TAB)
