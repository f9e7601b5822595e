"""The colours of every export. They are for paper, so they do not follow the window's theme."""

INK = "#1c2430"
MUTED = "#566070"
RULE = "#8d97a5"
GRID = "#dfe3e9"
PAPER = "#ffffff"
PANEL = "#f4f6f9"
ACCENT = "#1558b0"
ACCENT_WASH = "#e3eefc"
CONTRAST = "#b3540a"
GOOD = "#1d7340"
DANGER = "#b3261e"
DANGER_WASH = "#fbe6e3"

# What a ball may be. The window's balls have the same paints, in either theme.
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
