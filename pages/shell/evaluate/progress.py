"""Long work on screen: a progress bar, and a pause before one visitor has taken too much of the server."""

from __future__ import annotations

import time
from typing import TypeVar

import streamlit as st

from pages.lessons.evaluate.jobs import Job, run

T = TypeVar("T")

SECONDS = 5.0
"""Processor time for one go. Finished steps are cached, so another go takes up where this one stopped."""
_BETWEEN_UPDATES = 0.2


def finished(job: Job[T], doing: str) -> T | None:
    """The job's result, or None while it waits for the visitor to ask for more."""
    slot, last_update, done = st.empty(), time.monotonic(), 0.0

    def report(share: float) -> None:
        nonlocal last_update, done
        done = share
        if time.monotonic() > last_update + _BETWEEN_UPDATES:  # an update also lets a new click interrupt the work
            slot.progress(share, f"{doing}… {share:.0%}")
            last_update = time.monotonic()

    try:
        result = run(job, SECONDS, report)
    finally:
        slot.empty()
    if result is None:
        with slot.container():
            st.progress(done, f"{doing}: paused at {done:.0%}, so as not to hold up other visitors.")
            st.button("Keep going", type="primary", icon=":material/play_arrow:")
    return result
