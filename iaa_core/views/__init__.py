"""Pictures and worked arithmetic: pure functions of a fitted model."""
