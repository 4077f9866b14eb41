"""The My record tab: how the student has done in each topic."""

from __future__ import annotations

from collections import Counter

import streamlit as st

from iaa_core.data.phrases import counted
from iaa_core.practice.kinds import KINDS, TOPICS
from iaa_core.views.markup import Html, bar, bold, join, paragraph, table
from pages.practice import address, mixed_round
from pages.practice.rounds import needs_work
from pages.shell import inputs, session
from pages.workspace.practice_record import PracticeRecord

_MOST_LISTED = 6


def show() -> None:
    record = session.scene().workspace.record
    if record.attempts:
        st.markdown(
            "**With help** means right after a wrong answer, a hint or the solution. A mixed round favours the kinds "
            "that are marked ↻. This record is only in your browser, and no lecturer sees it."
        )
    else:
        st.markdown(
            "Check an answer, and your record starts here. It is only in your browser, and no lecturer sees it."
        )
    _unsolved(record)
    with st.container(key="iaa-record", horizontal=True, gap="xsmall"):
        for topic in TOPICS:
            with st.container(border=True, gap="xxsmall"):
                inputs.html(_summary(record, topic))
                st.button(f"Start a round on {topic}", on_click=mixed_round.start, args=[[topic]])


def _unsolved(record: PracticeRecord) -> None:
    unsolved = [each for each in reversed(record.attempts) if each.outcome == "unsolved" and each.kind in KINDS]
    if unsolved:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown("**Try again:**", width="content")
            for _, kind, seed, _ in unsolved[:_MOST_LISTED]:
                st.button(f"{KINDS[kind].title}, no. {seed}", on_click=address.go_to_problem, args=[kind, seed])


def _summary(record: PracticeRecord, topic: str) -> Html:
    counts = Counter((attempt.kind, attempt.outcome) for attempt in record.attempts if attempt.kind in TOPICS[topic])
    weak = [needs_work(record, kind) for kind in TOPICS[topic]]
    rows = [
        [problem.title + " ↻" * again, *(counts[kind, outcome] or "–" for outcome in ("alone", "helped", "unsolved"))]
        for (kind, problem), again in zip(TOPICS[topic].items(), weak, strict=True)
    ]
    tried, alone = counts.total(), sum(counts[kind, "alone"] for kind in TOPICS[topic])
    score = f"{alone} of {counted(tried, 'problem')} right at the first try" if tried else "Not tried yet"
    return join(
        paragraph(bold(topic), " · ", score),
        bar(alone / max(tried, 1)),
        table(["Kind", "First try", "With help", "Not yet"], rows, [i for i, again in enumerate(weak) if again]),
    )
