"""The colours of drawings, as they are on paper."""

# The window replaces each of these with a colour of its theme, and keeps any other as it is.
INK = "#1c2430"
MUTED = "#566070"
RULE = "#8d97a5"
GRID = "#dfe3e9"
PAPER = "#ffffff"
PANEL = "#f4f6f9"
TRAY = "#eceae3"
ACCENT = "#1558b0"
ACCENT_WASH = "#e3eefc"
CONTRAST = "#b3540a"
GOOD = "#1d7340"
DANGER = "#b3261e"
DANGER_WASH = "#fbe6e3"

# The paint and the edge for what a ball may be, and the ink on them. They are the same in either theme.
HEAVY = "#f5a263"
LIGHT = "#7cc6f2"
EITHER = "#c2b2ee"
GENUINE = "#cfe6cf"
HEAVY_EDGE = "#b3601c"
LIGHT_EDGE = "#2479b0"
EITHER_EDGE = "#7159b8"
GENUINE_EDGE = "#5c8f5c"
ON_PAINT = "#1c2026"

BRASS_SHADES = (0, "#d2a648"), (0.3, "#f6e2a4"), (0.65, "#d2a648"), (1, "#8a6420")


def mixed(colour: str, other: str, share: float) -> str:
    """`colour`, with this `share` of the `other` mixed in."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in pairs).hex()
