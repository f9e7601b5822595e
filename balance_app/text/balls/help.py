"""The rules and ideas of the ball puzzle, for the Help menu."""

from balance_app.text.help import RuleSection
from balance_app.text.language import _
from balance_app.text.wording import wording


def rule_sections() -> list[RuleSection]:
    balls = [
        _(
            "The balls look alike, but one is a fake that is a little heavier or lighter. Put equally many "
            "balls on each pan and weigh. The left pan goes down, the right pan goes down, or they balance. "
            "Find the fake, and which way it differs, in as few weighings as you can."
        ),
        _(
            "A case is one thing that could be true, such as “ball 7 is light”. Twelve balls start with 24 "
            "cases. Each weighing rules some out, and you have a proof when one answer is left."
        ),
        _(
            "Several fakes all weigh the same, unless the puzzle says otherwise. So two fakes that are "
            "“heavy or light” are both heavy or both light, never one of each."
        ),
    ]
    counting = [
        _(
            "A weighing has three outcomes, so one weighing can separate 3 cases, two can separate 9, and "
            "three 27. The rows under the balance show which cases each outcome would leave. If a row "
            "passes the dashed line, the weighings left are too few for it."
        ),
        _(
            "The chart shows the cases left after each weighing. In the shaded zone, no play is sure to win. "
            "Below it, the coach says whether a sure win exists."
        ),
    ]
    bits = [
        _(
            "A bit is what you learn from one fair yes-or-no question: it halves the cases. With 8 cases you "
            "are 3 bits from the answer, because 8 = 2 × 2 × 2. With 24 cases you are 4.58 bits away."
        ),
        _(
            "A weighing has three outcomes, so at best it can be counted on to cut the cases to a third. "
            "That is 1.58 bits. A good weighing therefore makes its outcomes about equally likely."
        ),
    ]
    return [
        (_("The ball puzzle"), balls),
        (_("Counting the cases"), counting),
        *([(_("What a bit is"), bits)] if wording().bits else []),
    ]
