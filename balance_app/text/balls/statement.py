"""A ball puzzle in words: what may be hidden, how the instrument behaves, and what is asked."""

from balance_app.balls import BallSet, Direction, Goal, Puzzle
from balance_app.balls.model.possibility import Differences, Hiding
from balance_app.balls.model.puzzle import ANY
from balance_app.text.balls.cases import amounts_phrase, ball_list, same_way_phrase, with_label
from balance_app.text.common import abridged, sentences
from balance_app.text.instruments import BALANCE, DIGITAL_SCALE, Instrument
from balance_app.text.language import _, ngettext
from balance_app.text.wording import wording

_MOST_POSSIBILITIES_TOLD = 12


def instrument_of(puzzle: Puzzle) -> Instrument:
    return DIGITAL_SCALE if puzzle.digital else BALANCE


def puzzle_title(puzzle: Puzzle) -> str:
    """The puzzle in a few words."""
    balls = ngettext("{count:,} ball", "{count:,} balls", puzzle.balls).format(count=puzzle.balls)
    least, most, ways = puzzle.fake_counts[0], puzzle.most_fakes, puzzle.directions
    fakes = {
        Direction.EITHER: ngettext("{count} fake", "{count} fakes", most),
        Direction.HEAVY: ngettext("{count} heavy fake", "{count} heavy fakes", most),
        Direction.LIGHT: ngettext("{count} light fake", "{count} light fakes", most),
    }[ways[0] if len(ways) == 1 else Direction.EITHER]
    fakes = fakes.format(count=most if puzzle.is_plain or least == most else f"{least}–{most}")
    if puzzle.fake is Direction.EITHER and most > 1 and not puzzle.possibility:
        fakes = _("{fakes} ({alike})").format(fakes=fakes, alike=same_way_phrase(most))
    parts = [_("{balls}, {fakes}").format(balls=balls, fakes=fakes)]
    if puzzle.lies:
        parts.append(ngettext("{count} lie", "{count} lies", puzzle.lies).format(count=puzzle.lies))
    if puzzle.digital:
        parts.append(_("digital scale"))
    return _(", ").join(parts)


def puzzle_statement(puzzle: Puzzle) -> str:
    """Every rule of the puzzle, as one would set it to a class."""
    count, extra = puzzle.balls, puzzle.all_balls - puzzle.suspects
    opening = ngettext("There is {count:,} ball.", "{count:,} balls look alike.", count).format(count=count)
    if wording().groups and count > 1:
        opening = _("There are {count:,} balls.").format(count=count)
    hidden = _possibilities(puzzle) if puzzle.possibility else _fakes(puzzle)
    spare = ngettext(
        "An extra ball, {balls}, is known to be genuine.",
        "Extra balls {balls} are known to be genuine.",
        len(extra),
    )
    return sentences(
        opening,
        _groups_sentence(),
        hidden,
        spare.format(balls=abridged(ball_list(extra))) if extra else "",
        _rules_of_weighing(puzzle),
        _question(puzzle).format(count=puzzle.how_many, ball=wording().label(puzzle.ball)),
    )


def _groups_sentence() -> str:
    clauses = [
        ngettext("ball {balls} is {name}", "balls {balls} are {name}", len(BallSet(members))).format(
            balls=ball_list(BallSet(members)), name=name
        )
        for members, name in wording().groups.items()
    ]
    return _("Of these, {groups}.").format(groups=_("; ").join(clauses)) if clauses else ""


def _fakes(puzzle: Puzzle) -> str:
    if puzzle.fakes == 1:
        templates = (
            _("One is fake, either heavy or light."),
            _("One is fake and heavy."),
            _("One is fake and light."),
        )
    elif puzzle.fakes == ANY:
        templates = (
            _("Any number of them, from none to all, are fakes of equal weight, {alike}."),
            _("Any number of them, from none to all, are heavy fakes of equal weight."),
            _("Any number of them, from none to all, are light fakes of equal weight."),
        )
    else:
        templates = (
            _("{count} are fakes of equal weight, {alike}."),
            _("{count} are heavy fakes of equal weight."),
            _("{count} are light fakes of equal weight."),
        )
    least, _dash, most = str(puzzle.fakes).partition("-")
    count = _("From {least} to {most}").format(least=least, most=most) if most else least
    sentence = templates[list(Direction).index(puzzle.fake)].format(
        count=count, alike=same_way_phrase(puzzle.most_fakes)
    )
    return sentences(sentence, _("There may be no fake at all.") if puzzle.maybe_none else "")


def _possibilities(puzzle: Puzzle) -> str:
    told = [_hiding_phrase(puzzle, each) for each in puzzle.hidings[:_MOST_POSSIBILITIES_TOLD]]
    if more := len(puzzle.hidings) - len(told):
        told.append(_("or one of {count:,} more").format(count=more))
    template = ngettext("It is known that {ways}.", "One of these is so: {ways}.", len(told))
    if puzzle.has_amounts:
        amounts = _("These are differences from the genuine mass, each on a ball of its own.")
    else:
        amounts = _("Every fake differs by the same amount.") if puzzle.most_fakes > 1 else ""
    return sentences(template.format(ways=_("; ").join(told)), amounts)


def _hiding_phrase(puzzle: Puzzle, hiding: Hiding) -> str:
    clauses, named = [], wording().groups
    for balls, hidden in hiding.groups:
        if hidden:
            names = abridged(ball_list(balls), 60)
            template = ngettext("ball {balls} hides {fakes}", "balls {balls} hide {fakes}", len(balls))
            if balls in named:
                names = named[balls]
                template = ngettext(
                    "the {balls} ball hides {fakes}", "the {balls} balls hide {fakes}", len(balls)
                )
            fakes = amounts_phrase(hidden) if puzzle.has_amounts else _heavy_and_light(hidden)
            clauses.append(template.format(balls=names, fakes=fakes))
    if hiding.label and clauses[1:]:
        template = _("{groups} (all of which is called “{label}”)")
        return template.format(groups=_(", and ").join(clauses), label=hiding.label)
    return with_label(_(", and ").join(clauses) or _("there is no fake"), hiding.label)


def _heavy_and_light(hidden: Differences) -> str:
    heavy, light = hidden.count(1), hidden.count(-1)
    both = {
        "heavy": ngettext("{count} heavy fake", "{count} heavy fakes", heavy).format(count=heavy),
        "light": ngettext("{count} light fake", "{count} light fakes", light).format(count=light),
    }
    return _("{heavy} and {light}").format(**both) if heavy and light else both["heavy" if heavy else "light"]


def _rules_of_weighing(puzzle: Puzzle) -> str:
    parts = []
    if puzzle.digital:
        parts.append(_("A digital scale shows by how much the balls on it differ from genuine ones, in all."))
    if pan := puzzle.pan:
        on_pan = ngettext("A pan holds {count:,} ball.", "A pan holds at most {count:,} balls.", pan)
        on_platter = ngettext("It holds {count:,} ball.", "It holds at most {count:,} balls.", pan)
        parts.append((on_platter if puzzle.digital else on_pan).format(count=pan))
    if lies := puzzle.lies:
        template = ngettext(
            "The balance may show a false outcome once.",
            "The balance may show a false outcome up to {count} times.",
            lies,
        )
        parts.append(template.format(count=lies))
    if uses := puzzle.uses:
        template = ngettext(
            "No ball may be weighed more than once.", "No ball may be weighed more than {count} times.", uses
        )
        parts.append(template.format(count=uses))
    return sentences(*parts)


def _question(puzzle: Puzzle) -> str:
    fakes, wanted = puzzle.most_fakes, puzzle.how_many
    find = ngettext("Find it.", "Find them.", fakes)
    name = ngettext("Find it, and say which way.", "Find them, and say which way.", fakes)
    if puzzle.possibility or puzzle.lies:
        find = ngettext("Find the fake.", "Find the fakes.", fakes)
        name = ngettext(
            "Find the fake, and say which way.", "Find the fakes, and say which way each differs.", fakes
        )
    return {
        Goal.NAME: name if len(puzzle.directions) > 1 else find,
        Goal.FIND: find,
        Goal.EXACT: _("Find by how much each ball differs."),
        Goal.WHICH: _("Say which of these is so."),
        Goal.DIRECTION: _("Say whether there is a fake and, if so, which way it differs.")
        if not puzzle.fake_counts[0]
        else ngettext(
            "Say whether the fake is heavy or light.", "Say whether the fakes are heavy or light.", fakes
        ),
        Goal.COUNT: _("Say how many fakes there are."),
        Goal.GENUINE: ngettext(
            "Point to {count:,} ball that is certainly genuine.",
            "Point to {count:,} balls that are certainly genuine.",
            wanted,
        ),
        Goal.FAKE: ngettext(
            "Point to {count:,} ball that is certainly fake.",
            "Point to {count:,} balls that are certainly fake.",
            wanted,
        ),
        Goal.BALL: _("Say whether ball {ball} is heavy, light or genuine."),
    }[puzzle.goal]
