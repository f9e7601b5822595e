"""Where the fakes may be, as a person would say it, for a puzzle that is stated by possibilities."""

from balance_app.balls import BallSet, Puzzle
from balance_app.balls.model.descriptions import Neighbours, is_sorting, masses_in_order, neighbours
from balance_app.balls.model.possibility import Differences, Hiding
from balance_app.text.balls.cases import amounts_phrase, listed_balls, same_way_phrase, with_label
from balance_app.text.balls.groups import colour_names
from balance_app.text.common import abridged, sentences
from balance_app.text.language import _, ngettext
from balance_app.text.wording import wording

_MOST_TOLD = 12


def possibilities_sentences(puzzle: Puzzle) -> str:
    if is_sorting(puzzle):
        return _sorting(puzzle)
    if found := neighbours(puzzle):
        return sentences(_neighbours(found), _same_amount(puzzle))
    told = [_possibility(puzzle, each) for each in puzzle.hidings[:_MOST_TOLD]]
    if more := len(puzzle.hidings) - len(told):
        told.append(_("or one of {count:,} more").format(count=more))
    if len(told) == 1:
        sentence = _("{cases}.").format(cases=told[0][:1].upper() + told[0][1:])
    elif len(told) == 2:
        sentence = _("Either {first}, or {second}.").format(first=told[0], second=told[1])
    else:
        sentence = _("One of these is true: {ways}.").format(ways=_("; ").join(told))
    if puzzle.has_amounts:
        return sentences(
            sentence, _("A plus means that much heavier than a genuine ball, and a minus lighter.")
        )
    return sentences(sentence, _same_amount(puzzle))


def _same_amount(puzzle: Puzzle) -> str:
    return _("Every fake differs by the same amount.") if puzzle.most_fakes > 1 and not puzzle.digital else ""


def _sorting(puzzle: Puzzle) -> str:
    """The masses themselves matter unless one ball is only ever weighed against another."""
    different = _("No two weigh the same.")
    if puzzle.pan_size == 1 and not (puzzle.genuine or puzzle.digital):
        return different
    masses = _("In some order, they differ from a genuine ball by {amounts}.")
    return sentences(different, masses.format(amounts=amounts_phrase(masses_in_order(puzzle))))


def _neighbours(found: Neighbours) -> str:
    lying = _("They lie in a ring, in order.") if found.ring else _("They lie in a row, in order.")
    if found.label_if_apart is None:
        templates = {
            frozenset({1}): _("{count} balls that are next to each other are heavy"),
            frozenset({-1}): _("{count} balls that are next to each other are light"),
        }
        template = templates.get(
            found.signs, _("{count} balls that are next to each other are fakes, {alike}")
        )
        fakes = with_label(
            template.format(count=found.fakes, alike=same_way_phrase(found.fakes)), found.label
        )
        return sentences(lying, _("{cases}.").format(cases=fakes))
    templates = {
        frozenset({1}): _("{count} of them are heavy."),
        frozenset({-1}): _("{count} of them are light."),
    }
    template = templates.get(found.signs, _("{count} of them are fakes, {alike}."))
    choice = _("Either {first}, or {second}.").format(
        first=with_label(_("those are next to each other"), found.label),
        second=with_label(_("they are not"), found.label_if_apart),
    )
    return sentences(lying, template.format(count=found.fakes, alike=same_way_phrase(found.fakes)), choice)


def _possibility(puzzle: Puzzle, hiding: Hiding) -> str:
    groups = {balls: hidden for balls, hidden in hiding.groups if hidden}
    alike = len(groups) > 1 and len(set(groups.values())) == 1 and not puzzle.has_amounts
    if alike and all(len(balls) > len(hidden) for balls, hidden in groups.items()):
        clauses = [_some_of(_each_of(list(groups)), next(iter(groups.values())))]
    elif len(groups) > 1 and puzzle.has_amounts and all(len(balls) == 1 for balls in groups):
        template = _("balls {balls} differ by {amounts}, in that order")
        listed = listed_balls(balls.lowest for balls in groups)
        clauses = [template.format(balls=listed, amounts=amounts_phrase(each for (each,) in groups.values()))]
    else:
        clauses = [_clause(puzzle, balls, hidden) for balls, hidden in groups.items()]
    if hiding.label and clauses[1:]:
        template = _("{groups} (all of which is called “{label}”)")
        return template.format(groups=_(", and ").join(clauses), label=hiding.label)
    return with_label(_(", and ").join(clauses) or _("there is no fake"), hiding.label)


def _each_of(groups: list[BallSet]) -> str:
    named = wording().groups
    if set(groups) != named.keys():
        return _("each of the groups {groups}").format(
            groups=_(", ").join(f"({_listed(each)})" for each in groups)
        )
    return _("each colour") if set(named.values()) <= set(colour_names().values()) else _("each group")


def _clause(puzzle: Puzzle, balls: BallSet, hidden: Differences) -> str:
    if name := wording().groups.get(balls):
        who = ngettext("the {name} ball", "the {name} balls", len(balls)).format(name=name)
    elif balls == puzzle.suspects and len(balls) > 1:
        who = _("the balls")
    else:
        who = ngettext("ball {balls}", "balls {balls}", len(balls)).format(balls=_listed(balls))
    if puzzle.has_amounts:
        template = ngettext(
            "one of {who} differs by {amounts}", "{count} of {who} differ by {amounts}", len(hidden)
        )
        if len(balls) == len(hidden):
            template = (
                _("{who} differ by {amounts}, in some order")
                if hidden[1:]
                else _("{who} differs by {amounts}")
            )
        return template.format(who=who, count=len(hidden), amounts=amounts_phrase(hidden))
    if len(hidden) < len(balls) or len(set(hidden)) > 1:
        return _some_of(who, hidden)
    heavy = ngettext("{who} is heavy", "{who} are heavy", len(balls))
    return (heavy if hidden[0] > 0 else ngettext("{who} is light", "{who} are light", len(balls))).format(
        who=who
    )


def _some_of(who: str, hidden: Differences) -> str:
    heavy, light = hidden.count(1), hidden.count(-1)
    if not heavy:
        return ngettext("one of {who} is light", "{count} of {who} are light", light).format(
            who=who, count=light
        )
    heavier = ngettext("one of {who} is heavy", "{count} of {who} are heavy", heavy).format(
        who=who, count=heavy
    )
    both = ngettext("{heavy} and one is light", "{heavy} and {count} are light", light)
    return both.format(heavy=heavier, count=light) if light else heavier


def _listed(balls: BallSet) -> str:
    return abridged(listed_balls(balls), 60)
