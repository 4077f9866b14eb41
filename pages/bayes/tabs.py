"""The page's tabs, in order. A new tab needs its own file and a place here."""

from pages.bayes import classify, count, theorem, zero
from pages.bayes.failures import copies, marginals, network
from pages.lessons.tab import TabGroup

_FAILURES = {"board": marginals.TAB, "table": copies.TAB, "network": network.TAB}
TABS = (theorem.TAB, count.TAB, classify.TAB, zero.TAB, TabGroup("When “naive” fails", "bayes.fails.view", _FAILURES))
