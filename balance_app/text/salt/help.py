"""The rules and the keys of the salt puzzle, for the Help menu."""

from balance_app.text.help import KeySection, RuleSection
from balance_app.text.language import _


def rule_sections() -> list[RuleSection]:
    salt = [
        _(
            "Divide the salt into the heaps asked for, with a balance and a few weights. A weight may stand "
            "on either pan. You can share a heap between the pans until they balance, weigh some salt out of "
            "a heap, and use a heap whose mass you know as a weight. Pouring heaps together does not count "
            "as a weighing. Those are the free rules. The split rules only let you share one of the two "
            "newest heaps between the pans."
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
