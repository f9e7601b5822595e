"""The table of a ball puzzle's rules. The flags and the Custom dialog are made from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from balance_app.balls.model.case import Direction, Goal
from balance_app.balls.model.puzzle import (
    MAX_BALLS,
    MAX_FAKES,
    MAX_GENERAL_BALLS,
    MAX_LIES,
    MAX_USES,
    Puzzle,
    Scale,
)
from balance_app.text.balls.cases import same_way_phrase
from balance_app.text.language import _, pgettext


class Topic(Enum):
    """The three questions that make a puzzle."""

    HIDDEN = auto()
    ASKED = auto()
    INSTRUMENT = auto()


@dataclass(frozen=True)
class Rule:
    """A field of `Puzzle`. Its `values` are numbers, choices with their wording, or `None` for a switch."""

    name: str
    values: range | Mapping[str, str] | None
    label: str
    help: str = ""
    metavar: str | None = None
    unset: str = ""
    """The wording for `None`, where a number may be left out."""
    takes_text: bool = False
    """Whether it may also be words, such as a range."""
    topic: Topic = Topic.HIDDEN

    @property
    def default(self) -> Any:
        return getattr(Puzzle(), self.name)


def rules(fakes: int = 1) -> list[Rule]:
    """Every rule but `possibility`, in the order shown, and worded for this many fakes."""
    several = fakes > 1
    return [
        Rule("balls", range(1, MAX_BALLS + 1), pgettext("how many", "Balls")),
        Rule(
            "fakes",
            range(1, MAX_FAKES + 1),
            _("Fakes"),
            _("The number of fakes, all of equal weight: a number, a range such as 0-2, or any."),
            "M",
            takes_text=True,
        ),
        Rule(
            "fake",
            {
                Direction.EITHER: same_way_phrase(fakes) if several else _("heavy or light"),
                Direction.HEAVY: _("heavy"),
                Direction.LIGHT: _("light"),
            },
            _("The fakes are") if several else _("A fake is"),
            _("How the fake differs (default: either). Several fakes are all heavy or all light."),
        ),
        Rule(
            "goal",
            {
                Goal.NAME: _("find them and say which way") if several else _("find it and say which way"),
                Goal.FIND: _("only find them") if several else _("only find it"),
                Goal.EXACT: _("say how much each differs, or sort them"),
                Goal.WHICH: _("say which possibility it is"),
                Goal.DIRECTION: _("only say heavy or light"),
                Goal.COUNT: _("count the fakes"),
                Goal.GENUINE: _("point to genuine balls"),
                Goal.FAKE: _("point to fakes"),
                Goal.BALL: _("say what one ball is"),
            },
            _("Goal"),
            _("What the plan must end knowing (default: name, the fakes and which way they differ)."),
            topic=Topic.ASKED,
        ),
        Rule(
            "how_many",
            range(1, MAX_GENERAL_BALLS + 1),
            _("Balls to point to"),
            _("For the goals genuine and fake: point to H balls."),
            "H",
            topic=Topic.ASKED,
        ),
        Rule(
            "ball",
            range(1, MAX_GENERAL_BALLS + 1),
            _("Ball asked about"),
            _("For the goal ball: ask about ball B."),
            "B",
            topic=Topic.ASKED,
        ),
        Rule(
            "genuine",
            range(MAX_BALLS + 1),
            _("Extra genuine balls"),
            _("Extra balls known to be genuine."),
            "G",
        ),
        Rule("maybe_none", None, _("There may be no fake"), _("There may be no fake.")),
        Rule(
            "scale",
            {Scale.BALANCE: _("a balance"), Scale.DIGITAL: _("a digital scale")},
            _("Weigh on"),
            _("A digital scale tells how many grams too heavy or too light one load is."),
            topic=Topic.INSTRUMENT,
        ),
        Rule(
            "pan",
            range(1, MAX_BALLS + 1),
            _("Most balls on a pan"),
            _("At most P balls on a pan."),
            "P",
            unset=_("no limit"),
            topic=Topic.INSTRUMENT,
        ),
        Rule(
            "lies",
            range(MAX_LIES + 1),
            _("Times it may lie"),
            _("The balance may lie up to L times."),
            "L",
            topic=Topic.INSTRUMENT,
        ),
        Rule(
            "uses",
            range(1, MAX_USES + 1),
            _("Most times a ball is weighed"),
            _("Weigh no ball more than U times."),
            "U",
            unset=_("no limit"),
            topic=Topic.INSTRUMENT,
        ),
    ]


def flag(rule: str) -> str:
    return "--" + rule.replace("_", "-")


def flags(puzzle: Puzzle) -> str:
    """The options that state this puzzle to `verify`."""
    if puzzle.possibility:
        return "--puzzle PUZZLE.toml"
    stated = {"balls": puzzle.balls} | puzzle.stated
    return " ".join(
        flag(rule) if value is True else f"{flag(rule)} {value}" for rule, value in stated.items()
    )
