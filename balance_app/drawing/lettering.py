"""Measuring and wrapping text without a font, since an SVG is drawn with whichever its reader has."""

import re
from typing import NamedTuple
from unicodedata import east_asian_width

# Latin fonts come first: the digits of a Chinese one cannot be searched for or copied in a PDF.
FAMILIES = (
    "Helvetica",
    "Arial",
    "Liberation Sans",
    "Noto Sans",
    "DejaVu Sans",
    "Noto Sans CJK SC",
    "PingFang SC",
    "Microsoft YaHei",
)

# In ems, a little above Helvetica's. Padding takes up what a wider font adds.
_WIDTHS = (
    dict.fromkeys("abcdeghknopqsuvxyz", 0.57)
    | dict.fromkeys("0123456789+=<>", 0.6)
    | dict.fromkeys("ijl'|", 0.27)
    | dict.fromkeys(" .,:;!I/", 0.31)
    | {"\N{EN SPACE}": 0.5}
    | dict.fromkeys("frt-()[]", 0.37)
    | dict.fromkeys("mwMW@%…→✓—", 1.0)
)
_OTHER_WIDTH = 0.76
_BOLD_WIDENING = 1.07

# Chinese may break after any character, except before closing punctuation.
_CHINESE = "\u2e80-\u9fff\uff00-\uffef"
_ITS_UNIT = r"(?<=\d) (?:(?:[mk]?g|oz|lb)\b[.,:;?)]*|[毫千]?克|盎司|磅)"
_WORD = re.compile(rf"(?:[（“]?[{_CHINESE}]|[^\s{_CHINESE}]+(?:{_ITS_UNIT})?)[，。、；：！？）”]*\s*")
_BETWEEN_NUMBERS = re.compile(r"(?<=\d) (?=\d)")


class Font(NamedTuple):
    size: float
    bold: bool = False

    @property
    def line_height(self) -> float:
        return self.size * 1.3

    def width(self, text: str) -> float:
        ems = sum(_WIDTHS.get(letter) or _unlisted_width(letter) for letter in text)
        return ems * self.size * (_BOLD_WIDENING if self.bold else 1)


def _unlisted_width(letter: str) -> float:
    return 1.0 if east_asian_width(letter) in "WF" else _OTHER_WIDTH


def spaced(text: str) -> str:
    """`text` with wider gaps between numbers, so that balls 1 and 11 do not read as 111."""
    return _BETWEEN_NUMBERS.sub("\N{EN SPACE} ", text)


def wrapped(text: str, font: Font, width: float) -> list[str]:
    """Lines no wider than `width`. A word that is wider still is broken."""
    lines, used = [""], 0.0
    for word in _WORD.findall(text):
        for piece in [word] if font.width(word.rstrip()) <= width else word:
            if lines[-1] and used + font.width(piece.rstrip()) > width:
                lines.append("")
                used = 0.0
            lines[-1] += piece
            used += font.width(piece)
    return [line.strip() for line in lines if line.strip()]
