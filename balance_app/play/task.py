"""What a game needs to know when it is played as a challenge or as homework."""

from enum import StrEnum, auto
from typing import Any

import msgspec

from balance_app.play.history import History
from balance_app.text.wording import Noun


class Help(StrEnum):
    HINTS = auto()
    """The Hint button, and the coach."""
    PLAN = auto()
    """Whatever shows or plays the solver's plan."""
    DEDUCTIONS = auto()
    """The marks on the balls, the cases under the balance, and previews of salt weighings."""


class Task(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The `item` of a set that a game is for, and the `workbook` that records it."""

    workbook: str
    item: str
    withheld: tuple[Help, ...] = ()
    noun: Noun = Noun.BALLS
    tell_weighings: bool = True
    fixed: bool = False


def task_of(history: History[Any, Any]) -> Task | None:
    task: Task | None = history.moves[0].task
    return task


def allows(history: History[Any, Any], kind: Help) -> bool:
    return (task := task_of(history)) is None or kind not in task.withheld
