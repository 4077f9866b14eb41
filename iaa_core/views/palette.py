"""One colour and one marker for each class, everywhere. Neighbouring classes differ in both."""

COLOURS = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#C9B800",  # Okabe–Ito, its yellow darkened
    "#8A8A8A", "#7B52C9", "#A0623A", "#2BB5AE", "#C2185B", "#7CA82B", "#4F5FE0",
    "#F2847B", "#5E7F73", "#B356D6", "#94801F", "#6F93B8", "#E0479E",
)  # fmt: skip

# Each marker by its Plotly name, with the character that stands for it in text.
MARKERS = {
    "circle": "●", "triangle-up": "▲", "square": "■", "diamond": "◆", "triangle-down": "▼",
    "cross": "✚", "star": "★", "triangle-left": "◀", "triangle-right": "▶", "star-diamond": "✦",
    "circle-open": "○", "triangle-up-open": "△", "square-open": "□", "diamond-open": "◇", "triangle-down-open": "▽",
    "cross-open": "✛", "star-open": "☆", "triangle-left-open": "◁", "triangle-right-open": "▷",
    "star-diamond-open": "✧",
}  # fmt: skip

# For things that are not classes. Each has enough contrast as a line on both the light and the dark theme.
ACCENT = "#6C63E6"
CONTRAST = "#D1477A"
NEUTRAL = "#868B98"

# Wherever a chart has both curves: the training rows' is dashed, and the held-out rows' is solid.
TRAINING, HELD_OUT = ACCENT, CONTRAST


def colour(label: int) -> str:
    return COLOURS[label % len(COLOURS)]


def marker(label: int) -> str:
    return list(MARKERS)[label % len(MARKERS)]


def glyph(label: int) -> str:
    return MARKERS[marker(label)] + "\ufe0e"  # the selector keeps phones from drawing an emoji
