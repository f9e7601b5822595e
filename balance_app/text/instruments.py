"""The balance and the digital scale: what each can show, and the words that go with it."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from balance_app.errors import MalformedError
from balance_app.outcomes import Outcome, Reading, Shown
from balance_app.text.language import N_, _

_OUTCOME_NAMES = N_("left heavy"), N_("balanced"), N_("right heavy")


class Instrument(NamedTuple):
    """What differs between them, apart from their pictures. The words are not yet translated."""

    outcomes: tuple[Outcome, ...]
    """All that it can show, or none if it shows a number."""
    pans: tuple[str, ...]
    """The name of each place that can be loaded. The next two have an entry for each as well."""
    on_pans: tuple[str, ...]
    to_pans: tuple[str, ...]
    keys: str
    clear: str
    load_first: str
    load_real: str
    """What to do when the outcomes come from the user's own instrument."""
    load_next: str
    outcomes_heading: str
    outcomes_key: str
    tree_caption: str
    title: str
    title_with_cases: str
    example_result: str


BALANCE = Instrument(
    outcomes=tuple(Outcome),
    pans=(N_("Left pan"), N_("Right pan")),
    on_pans=(N_("on the left pan"), N_("on the right pan")),
    to_pans=(N_("To the left pan"), N_("To the right pan")),
    keys=N_("Arrows choose, Space selects, and L, R or T moves to the left pan, right pan or tray."),
    clear=N_("Clear pans"),
    load_first=N_("Drag the same number of balls onto each pan, then press Weigh."),
    load_real=N_("Load the pans as on your real balance, then say what it shows."),
    load_next=N_("Load the pans for the next weighing."),
    outcomes_heading=N_("Outcomes (> left heavy, < right heavy)"),
    outcomes_key=N_("What the outcomes mean (> left heavy, = balanced, < right heavy):"),
    tree_caption=N_(
        "Start at the left. Load the pans as shown, weigh, and follow the branch for the outcome."
    ),
    title=N_("The balance"),
    title_with_cases=N_("The balance and the cases"),
    example_result="1-4 > 5-8",
)
DIGITAL_SCALE = Instrument(
    outcomes=(),
    pans=(N_("On the scale"),),
    on_pans=(N_("on the scale"),),
    to_pans=(N_("Onto the scale"),),
    keys=N_("Arrows choose, Space selects, L or R moves onto the scale, and T to the tray."),
    clear=N_("Clear scale"),
    load_first=N_("Put any balls on the scale, then press Weigh."),
    load_real=N_("Load the scale like your real one, then type how many grams it is out by."),
    load_next=N_("Load the scale for the next weighing."),
    outcomes_heading=N_("Grams too heavy (+) or too light (-)"),
    outcomes_key=N_("What the readings mean (+ grams too heavy, - grams too light):"),
    tree_caption=N_("Start at the left. Load the scale as shown, and follow the branch for its reading."),
    title=N_("The scale"),
    title_with_cases=N_("The scale and the cases"),
    example_result="1 2 3 = +1",
)


def outcome_name(outcome: Shown) -> str:
    if isinstance(outcome, Reading):
        return _excess_phrase(outcome)
    return _(_OUTCOME_NAMES[outcome])


def outcome_sentence(outcome: Shown) -> str:
    if isinstance(outcome, Reading):
        return _("The load is {excess}.").format(excess=_excess_phrase(outcome))
    return (_("The left pan is heavier."), _("The pans balance."), _("The right pan is heavier."))[outcome]


def bin_name(outcome: Shown) -> str:
    """For an outcome that is still to come."""
    if isinstance(outcome, Reading):
        return _excess_phrase(outcome).capitalize()
    return (_("Left goes down"), _("It balances"), _("Right goes down"))[outcome]


def _excess_phrase(reading: Reading) -> str:
    if not reading:
        return _("just right")
    return (_("{grams} g too heavy") if reading > 0 else _("{grams} g too light")).format(grams=abs(reading))


def _by_direction(differences: Iterable[int], heavy: str, light: str, either: str) -> str:
    signs = {each > 0 for each in differences if each}
    return either if len(signs) != 1 else heavy if True in signs else light


def scale_sentence(differences: Iterable[int]) -> str:
    """`differences` are those that a fake may have."""
    return _by_direction(
        differences,
        _("A digital scale tells you how many grams too heavy a load is."),
        _("A digital scale tells you how many grams too light a load is."),
        _("A digital scale tells you how many grams too heavy or too light a load is."),
    )


def reading_question(differences: Iterable[int]) -> str:
    return _by_direction(
        differences,
        _("How many grams too heavy is the load?"),
        _("How many grams too light is the load?"),
        _("How many grams too heavy (+) or too light (-) is the load?"),
    )


def typed_reading(text: str, differences: Iterable[int]) -> Reading:
    """A reply to `reading_question`. Where every fake is light, it needs no minus."""
    typed = unicodedata.normalize("NFKC", text).replace("−", "-").lower()
    if not (found := re.fullmatch(r"\s*([-+]?)\s*([0-9]{1,9})\s*(g|grams?|克)?\s*", typed)):
        raise MalformedError("Type a whole number of grams, such as 2 or 0.")
    return Reading((found[1] or _by_direction(differences, "+", "-", "+")) + found[2])
