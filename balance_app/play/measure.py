"""What a game counts when it asks for the fewest, and the sentences that depend on it."""

from collections.abc import Callable
from typing import NamedTuple

from balance_app.text import _, pgettext
from balance_app.text.common import weighings


class Measure(NamedTuple):
    """In the language in use. `{cost}` stands for what `counted` gives."""

    heading: str
    counted: Callable[[int], str]
    in_marks: Callable[[int], int | str]
    """For the column of the marks that is headed “Weighings”."""
    use_fewest: str
    too_many: str
    enough: str
    claim_too_few: str
    claim_hopeless: str


def in_weighings() -> Measure:
    return Measure(
        heading=_("Weighings"),
        counted=weighings,
        in_marks=int,
        use_fewest=_("Use as few weighings as you can."),
        too_many=_("too many weighings"),
        enough=pgettext("to the teacher", "It can be done in {cost}."),
        claim_too_few=_("You say that no plan is sure to succeed in {cost}."),
        claim_hopeless=_("You say that no number of weighings is enough. The solver will check that."),
    )
