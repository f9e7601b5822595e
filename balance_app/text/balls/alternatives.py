"""The table of weighings in words."""

from math import inf

from balance_app.balls.coach.alternatives import Alternative, Alternatives
from balance_app.balls.model.information import patterns
from balance_app.text.balls.plans import weighing_phrase
from balance_app.text.common import sentences, weighings
from balance_app.text.language import _
from balance_app.text.wording import wording


def table_header() -> list[str]:
    return [_("Weighing"), _("Leaves"), _("Needs"), *([_("Bits")] if wording().bits else [])]


def table_row(row: Alternative, left: int | None) -> list[str]:
    """`left` is the weighings allowed, this one included."""
    least, most = row.total.at_least, row.total.at_most
    if least == inf:
        total = _("no number is enough")
    elif least == most:
        total = f"{least:,}"
    else:
        total = _("at least {least:,}").format(least=least) if most == inf else f"{least:,}–{most:,}"
    verdict = {True: "✓ ", False: "✗ ", None: ""}[None if left is None else row.total.met_by(left)]
    cells = [
        _("{count:,} on each pan").format(count=len(row.weighing.left))
        if row.alike
        else weighing_phrase(row.weighing, brief=True),
        " / ".join(f"{size:,}" for size in row.answers),
        verdict + total,
    ]
    return [*cells, f"{row.bits:.2f}"] if wording().bits else cells


def table_caption(table: Alternatives) -> str:
    """A complete table proves how many weighings are needed."""
    if not table.rows:
        return _("There is nothing left to weigh.")
    if table.has_planned:
        return _("The solver's weighing, and some that split what is left evenly. There are others.")
    if not table.complete:
        return _("The weighings that split what is left most evenly. There are others.")
    about = _("Every different weighing from here, what each outcome leaves, and how many it needs in all.")
    return sentences(about, _why_not_fewer(table))


def _why_not_fewer(table: Alternatives) -> str:
    least = min(row.total.at_least for row in table.rows)
    if not 1 < least < inf:
        return ""
    fewer, left = int(least) - 1, min(max(row.answers) for row in table.rows)
    if fewer > 1 and left > (room := patterns(fewer - 1)):
        proof = _(
            "Each can leave {left:,} or more, and {rest} can separate only {room:,}, "
            "so {fewer} cannot be enough."
        )
        return proof.format(left=left, rest=weighings(fewer - 1), room=room, fewer=weighings(fewer))
    proof = _("Each needs at least {least} in all, so {fewer} cannot be enough.")
    return proof.format(least=least, fewer=weighings(fewer))
