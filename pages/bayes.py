"""Bayes: from counts to a posterior, with every factor on show."""

from pages.shell import page
from pages.shell.bayes import tabs

page.lesson(
    "Bayes",
    {
        "The theorem": tabs.theorem,
        "Count": tabs.count,
        "Classify": tabs.classify,
        "Zero frequency": tabs.zero_frequency,
        "When “naive” fails": tabs.failures,
    },
)
