"""Masses as people type them: `2,7`, `2 and 7`, `２，７`, `0.5 kg`, `1/2`, `10x2 lb`, `2斤3两`."""

import re
from fractions import Fraction
from typing import NamedTuple

from balance_app.errors import IllegalError, MalformedError
from balance_app.salt.model.masses import GRAMS_IN, MARKET_UNITS, METRIC_UNITS, format_mass
from balance_app.salt.model.puzzle import (
    MOST_DIGITS,
    Rules,
    SaltPuzzle,
    check_count,
    too_many_digits,
    unknown_unit,
)

BAG_WORDS = ("bag", "a bag", "unknown", "袋", "一袋", "未知")
_NOTHING_WORDS = ("none", "no weights", "无", "没有")
_GRAMS_IN = GRAMS_IN | MARKET_UNITS
_UNIT_NAMES = {
    name: unit
    for unit, names in {
        "mg": "mg mgs milligram milligrams 毫克",
        "g": "g gm gms gram grams gramme grammes 克 公克",
        "kg": "kg kgs kilo kilos kilogram kilograms kilogramme kilogrammes 千克 公斤",
        "oz": "oz ozs ounce ounces 盎司",
        "lb": "lb lbs pound pounds 磅",
        "斤": "斤 市斤 jin",
        "两": "两 市两 liang",
    }.items()
    for name in names.split()
}
_SUBUNITS = {"kg": "g", "lb": "oz", "斤": "两"}

# Only full-width forms are folded: Unicode normalisation would also turn 10² into 102 and 1½ into 11/2.
# Chinese commas never mark decimals, so they become the separator that cannot be misread.
_PLAIN_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    ord(typed): ord(plain) for typed, plain in zip("，、和与及×*✕−。", ";;;;;xxx-.", strict=True)
}
_DECIMALS = str.maketrans({"¼": ".25", "½": ".5", "¾": ".75"})
_REWORDINGS = {
    r"^[(\[{](.*)[)\]}]$": r"\1",
    r"(?: of)? salt\b|(?<![0-9的食])的?食?盐": "",
    r"(?<=[^\W\d])\.(?![0-9])|(?<=[0-9])\.$": "",
    # No more than a space, so that “2 and 1/2” stays as doubtful as it is.
    r" ?(?:(?<![a-z])and(?![a-z])|&) ?": " ",
    r"(?<=[0-9]) ?(?:个|份|包|堆)(?= ?[0-9.半])": "x",
    r"([0-9]) ?(斤|公斤|两)半": r"\1.5\2",
    r"(?<![0-9.])半(?=斤|公斤|两|磅)": "0.5",
}
_NUMBER = r"-?(?:[0-9]+ ?/ ?[0-9]+|[0-9]*\.[0-9]+|[0-9]+)"
_UNIT = r"[a-wyz\u4e00-\u9fff]+"  # No unit has an x, which stands for “times”.
_MASS = re.compile(
    rf"(?:(?P<count>[0-9]+) ?x ?)?(?P<number>{_NUMBER})"
    rf"(?: ?(?P<unit>{_UNIT})(?: ?x ?(?P<count_after>[0-9]+))?)?"
    rf"(?P<separator>[ ,;]+|$|(?<=[^\W\d])(?=[0-9][0-9.]* ?{_UNIT}))"
)
_THOUSANDS = re.compile(r"(?<![0-9.])[0-9]+[ ,;]0[0-9]+")
_ONE_COMMA = re.compile(r"(?<![0-9.,/])([0-9]+),([0-9]+)(?![0-9./x]|,[0-9])")
_MIXED_NUMBER = re.compile(r"(?<![0-9./])([0-9]+) ([0-9]+/[0-9]+|[¼½¾])")
_TOO_MANY_DIGITS = re.compile(rf"(?:[0-9]\.?){{{MOST_DIGITS + 1}}}")


class _Typed(NamedTuple):
    number: Fraction
    unit: str
    larger_unit: str = ""
    """The `lb` of `1 lb 4 oz`."""


def parse_puzzle(total: str, weights: str, targets: str, rules: Rules = Rules.FREE) -> SaltPuzzle:
    """Read the three fields. Masses in several units are converted exactly to the smallest of them."""
    fields = {
        "total": _read_total(total),
        "weights": _read_list(weights, "weights"),
        "targets": _read_list(targets, "targets"),
    }
    units = {unit for masses in fields.values() for _, *named in masses for unit in named if unit}
    # Pounds are exact decimals in grams, but grams are not in pounds.
    shown = {"g" if unit in MARKET_UNITS else unit for unit in units}
    unit = min(shown & METRIC_UNITS.keys() or shown, key=GRAMS_IN.__getitem__, default="")
    only = min(units) if len(units) == 1 else ""
    read = {
        field: _converted(masses, only, unit, field) if units else [mass.number for mass in masses]
        for field, masses in fields.items()
    }
    return SaltPuzzle(next(iter(read["total"]), None), read["weights"], read["targets"], rules, unit)


def _plain(text: str) -> str:
    plain = " ".join(text.translate(_PLAIN_FORMS).lower().split())
    for pattern, meaning in _REWORDINGS.items():
        plain = re.sub(pattern, meaning, plain)
    return plain.strip(" ,;")


def _read_total(text: str) -> list[_Typed]:
    """One mass, or none for a bag."""
    plain = _plain(text)
    if plain in BAG_WORDS:
        return []
    if re.search("[0-9],[0-9]", plain):
        raise MalformedError(
            "The comma in “{text}” could mark thousands or decimals. Write 1000 or 2.5, with no comma.",
            field="total",
            text=plain[:40],
        )
    masses = [] if "x" in plain else _read_list(text, "total")
    if len(masses) != 1:
        raise MalformedError("Give the total as one mass, such as 140 or 0.5 kg, or as “bag”.", field="total")
    return masses


def _read_list(text: str, field: str) -> list[_Typed]:
    plain = _plain(text)
    if plain in _NOTHING_WORDS:
        return []
    if _TOO_MANY_DIGITS.search(plain):
        raise too_many_digits(field)
    _refuse_ambiguity(plain, field)
    plain = plain.translate(_DECIMALS)
    masses: list[_Typed] = []
    at, previous = 0, None
    while at < len(plain):
        match = _MASS.match(plain, at)
        if not match or (match["count"] and match["count_after"]):
            raise MalformedError(
                "“{text}” is not a mass. Write masses like 7, 2.5, 1/2 or 200 g. "
                "For ten masses of 2, write 10x2.",
                field=field,
                text=re.split("[,;]", plain[at:])[0][:40],
            )
        count = int(match["count"] or match["count_after"] or 1)
        if count == 0:
            raise IllegalError(
                "The number before an “x” says how many, as in 10x2, so it must be at least 1.", field=field
            )
        mass = _read_mass(match["number"], match["unit"], field)
        if previous and _runs_on(previous, match, field):
            number, unit, _ = masses.pop()
            mass = _Typed(number * _GRAMS_IN[unit] / _GRAMS_IN[mass.unit] + mass.number, mass.unit, unit)
        check_count(len(masses) + count, field)
        masses += [mass] * count
        at, previous = match.end(), match
    return masses


def _runs_on(first: re.Match[str], second: re.Match[str], field: str) -> bool:
    """Whether the two are one mass, as in `1 lb 4 oz`."""
    units = _UNIT_NAMES.get(first["unit"]), _UNIT_NAMES.get(second["unit"])
    if units not in _SUBUNITS.items() or first["separator"] not in ("", " ") or "x" in second[0]:
        return False
    if "-" in first[0] + second[0] or (first["separator"] and field == "weights"):
        return False
    if field == "total" or (units[0] == "斤" and not first["separator"] and "x" not in first[0]):
        return True
    raise MalformedError(
        "“{first} {second}” could be one mass or two. For one, write it in a single unit. "
        "For two, write “{first}; {second}”.",
        field=field,
        first=first[0].strip(),
        second=second[0].strip(" ,;"),
    )


def _read_mass(number: str, unit: str | None, field: str) -> _Typed:
    if unit and unit not in _UNIT_NAMES:
        raise unknown_unit(unit, field)
    try:
        return _Typed(Fraction(number.replace(" ", "")), _UNIT_NAMES[unit] if unit else "")
    except ZeroDivisionError as error:
        raise MalformedError(
            "“{text}” divides by zero. Write a fraction such as 1/2.", field=field, text=number
        ) from error


def _refuse_ambiguity(plain: str, field: str) -> None:
    if match := _THOUSANDS.search(plain):
        raise MalformedError(
            "“{text}” could be one number or two. Write thousands with no separator, as in 1000, "
            "and decimals with a point, as in 2.05.",
            field=field,
            text=match[0],
        )
    # Bare commas throughout make a list. Beside a unit or another separator, one may be a decimal comma.
    for match in _ONE_COMMA.finditer(plain):
        unit_follows = plain[match.end() : match.end() + 1].isalpha()
        if match[1] == "0" or unit_follows or re.search("[ ;]", plain):
            raise MalformedError(
                "“{first},{second}” could be one number or two. For one, leave the comma out or use a "
                "decimal point. For two, write “{first}; {second}”.",
                field=field,
                first=match[1],
                second=match[2],
            )
    if match := _MIXED_NUMBER.search(plain):
        raise MalformedError(
            "“{whole} {fraction}” could be one number or two. For one, write a decimal or a single "
            "fraction. For two, write “{whole}; {fraction}”.",
            field=field,
            whole=match[1],
            fraction=match[2],
        )


def _converted(masses: list[_Typed], only_unit: str, unit: str, field: str) -> list[Fraction]:
    """The masses in `unit`. A bare number takes the next unit in its list, or else the puzzle's only one."""
    converted = []
    for index, mass in enumerate(masses):
        typed_unit = next((later.unit for later in masses[index:] if later.unit), only_unit)
        if not typed_unit:
            raise MalformedError(
                "This puzzle mixes units, so every mass needs one. Add the unit to {mass}.",
                field=field,
                mass=format_mass(mass.number),
            )
        converted.append(mass.number * _GRAMS_IN[typed_unit] / GRAMS_IN[unit])
    return converted
