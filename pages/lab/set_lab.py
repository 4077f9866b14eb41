"""A lab that a lecturer sets: the table, the split and instructions, as a link or a file that opens at step 1."""

from __future__ import annotations

from dataclasses import replace

from pages.lab import rows, split
from pages.lessons.contents import open_tab_key
from pages.workspace.scene import Scene

INSTRUCTIONS, LONGEST_INSTRUCTIONS = "lab.instructions", 5_000


def instructions_of(scene: Scene) -> str:
    """Plain text. It may have come from a link."""
    text = scene.settings.get(INSTRUCTIONS)
    return text[:LONGEST_INSTRUCTIONS] if isinstance(text, str) else ""


def for_students(scene: Scene) -> Scene:
    """Without the lecturer's models, runs and searches."""
    others = {key: value for key, value in scene.settings.items() if not key.startswith("lab.")}
    own = {INSTRUCTIONS: instructions_of(scene), open_tab_key("Lab"): split.TAB.title}
    return replace(scene, settings=others | rows.chosen_tables(scene) | rows.split_settings(scene) | own)
