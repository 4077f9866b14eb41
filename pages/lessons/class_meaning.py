"""Saying what the classes mean, where a table's own labels do not."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.data.builtin import CLASS_MEANINGS
from pages.live.stage import Stage
from pages.workspace.scene import TABLE_SETTINGS


def with_class_meaning(stage: Stage) -> Stage:
    """The stage, with the meaning of its table's classes at the start of its caption."""
    sources = (stage.values.get(key) for key in (*TABLE_SETTINGS, "source"))
    meaning = next((CLASS_MEANINGS[source] for source in sources if source in CLASS_MEANINGS), "")
    return replace(stage, caption=f"{meaning} {stage.caption}".strip()) if meaning else stage
