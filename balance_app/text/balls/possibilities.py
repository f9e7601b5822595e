"""Where the fakes may be, as a person would say it, for a puzzle that is stated by possibilities."""

from balance_app.balls import BallSet, Possibility, Puzzle, Repeat
from balance_app.balls.model.descriptions import (
    Labelling,
    Neighbours,
    is_sorting,
    labelling,
    masses_in_order,
    neighbours,
)
from balance_app.balls.model.possibility import Differences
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
    sentence = _labels(labels) if (labels := labelling(puzzle)) else _one_by_one(puzzle)
    if puzzle.has_amounts:
        return sentences(
            sentence, _("A plus means that much heavier than a genuine ball, and a minus lighter.")
        )
    return sentences(sentence, _same_amount(puzzle))


def _one_by_one(puzzle: Puzzle) -> str:
    # What is left over comes last, after the ways that it excludes.
    ways = sorted(puzzle.possibility, key=lambda each: each.otherwise)
    repeats = {each.repeat for each in ways if each.repeat}
    told = [_possibility(puzzle, each) for each in ways[:_MOST_TOLD]]
    if more := len(ways) - len(told):
        told.append(_("or one of {count:,} more").format(count=more))
    if len(told) == 1:
        sentence = _("{cases}.").format(cases=told[0][:1].upper() + told[0][1:])
    elif len(told) == 2 and not repeats:  # A repeated one has an "or" of its own.
        sentence = _("Either {first}, or {second}.").format(first=told[0], second=told[1])
    else:
        sentence = _("One of these is true: {ways}.").format(ways=_("; ").join(told))
    return sentences(_lying(repeats), sentence)


def _lying(repeats: set[Repeat]) -> str:
    if len(repeats) > 1:
        return _(
            "They lie in a ring, in order, which is a row if it is opened between the last and the first."
        )
    if Repeat.RING in repeats:
        return _("They lie in a ring, in order.")
    return _("They lie in a row, in order.") if repeats else ""


def _labels(found: Labelling) -> str:
    claim = _("Their labels say that they differ by {amounts}, in that order.")
    choice = _("Either {first}, or {second}.").format(
        first=with_label(_("the labels are right"), found.label),
        second=with_label(_("they are in some other order"), found.label_if_mixed),
    )
    return sentences(claim.format(amounts=amounts_phrase(found.differences)), choice)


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
    lying = _lying({Repeat.RING if found.ring else Repeat.ROW})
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


def _possibility(puzzle: Puzzle, possibility: Possibility) -> str:
    stated, moves = possibility.hiding.groups, bool(possibility.repeat)
    groups = {balls: hidden for balls, hidden in stated if hidden}
    alike = len(groups) > 1 and len(set(groups.values())) == 1 and not puzzle.has_amounts
    if alike and all(len(balls) > len(hidden) for balls, hidden in groups.items()):
        clauses = [_some_of(_each_of(list(groups), moves=moves), next(iter(groups.values())))]
    elif len(groups) > 1 and puzzle.has_amounts and all(len(balls) == 1 for balls in groups):
        template = _("balls {balls} differ by {amounts}, in that order")
        listed = listed_balls(balls.lowest for balls in groups)
        clauses = [template.format(balls=listed, amounts=amounts_phrase(each for (each,) in groups.values()))]
    else:
        clauses = [_clause(puzzle, balls, hidden, moves=moves) for balls, hidden in groups.items()]
    # Balls that hide nothing still keep a pattern from the end of a row.
    for balls in (balls for balls, hidden in stated if groups and not hidden and moves):
        template = ngettext("ball {balls} is genuine", "balls {balls} are genuine", len(balls))
        clauses.append(template.format(balls=_listed(balls)))
    phrase = _(", and ").join(clauses) or _("there is no fake")
    if possibility.repeat is Repeat.ROW and groups:
        phrase = _("{case}, or likewise anywhere else along the row").format(case=phrase)
    elif possibility.repeat is Repeat.RING and groups:
        phrase = _("{case}, or likewise anywhere else round the ring").format(case=phrase)
    if possibility.otherwise and groups and not all(each.otherwise for each in puzzle.possibility):
        phrase = _("{case}, but not in a way already described").format(case=phrase)
    if possibility.label and clauses[1:]:
        return _("{groups} (all of which is called “{label}”)").format(groups=phrase, label=possibility.label)
    return with_label(phrase, possibility.label)


def _each_of(groups: list[BallSet], *, moves: bool) -> str:
    named = wording().groups
    if moves or set(groups) != named.keys():
        return _("each of the groups {groups}").format(
            groups=_(", ").join(f"({_listed(each)})" for each in groups)
        )
    return _("each colour") if set(named.values()) <= set(colour_names().values()) else _("each group")


def _clause(puzzle: Puzzle, balls: BallSet, hidden: Differences, *, moves: bool) -> str:
    """A group that `moves` is told by its numbers, since it leaves the balls that have its name."""
    if not moves and (name := wording().groups.get(balls)):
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
