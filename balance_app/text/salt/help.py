"""The rules and the keys of the salt puzzle, for the Help menu."""

from balance_app.text.help import KeySection, RuleSection
from balance_app.text.language import _


def rule_sections() -> list[RuleSection]:
    salt = [
        _(
            "Divide a mass of salt into given heaps, with a few weights that may stand on either pan. Under "
            "split rules, each weighing spreads one of the two newest heaps over both pans. Under free rules "
            "you may also weigh out part of any heap, and use measured heaps as weights. Pouring heaps "
            "together costs nothing."
        )
    ]
    return [(_("The salt puzzle"), salt)]


def key_sections() -> list[KeySection]:
    salt = [
        ("S, W", _("Share the heap between both pans, or pour until level")),
        ("B", _("Put it in a bowl")),
        ("1–9", _("Put it in the bowl with that number")),
        ("G", _("Pour the selected heaps together")),
    ]
    return [(_("With salt"), salt)]
