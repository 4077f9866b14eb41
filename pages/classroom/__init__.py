"""A live class: the room answers, draws and competes from its phones."""
