"""A ball puzzle in words: what may be hidden, how the instrument behaves, and what is asked."""

from balance_app.balls import BallSet, Direction, Goal, Puzzle
from balance_app.balls.model.descriptions import is_sorting
from balance_app.balls.model.puzzle import ANY
from balance_app.text.balls.cases import ball_list, listed_balls, same_way_phrase
from balance_app.text.balls.possibilities import possibilities_sentences
from balance_app.text.common import abridged, sentences
from balance_app.text.instruments import BALANCE, DIGITAL_SCALE, Instrument, scale_sentence
from balance_app.text.language import _, ngettext
from balance_app.text.wording import wording


def instrument_of(puzzle: Puzzle) -> Instrument:
    return DIGITAL_SCALE if puzzle.digital else BALANCE


def puzzle_title(puzzle: Puzzle) -> str:
    """The puzzle in a few words."""
    balls = ngettext("{count:,} ball", "{count:,} balls", puzzle.balls).format(count=puzzle.balls)
    if is_sorting(puzzle):
        return _("{balls} to put in order").format(balls=balls)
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
    hidden = possibilities_sentences(puzzle) if puzzle.possibility else _fakes(puzzle)
    spare = ngettext(
        "An extra ball, {balls}, is known to be genuine.",
        "Extra balls {balls} are known to be genuine.",
        len(extra),
    )
    return sentences(
        opening,
        groups_sentence(),
        hidden,
        spare.format(balls=abridged(ball_list(extra))) if extra else "",
        _rules_of_weighing(puzzle),
        _question(puzzle).format(count=puzzle.how_many, ball=wording().label(puzzle.ball)),
    )


def group_template(balls: int) -> str:
    return ngettext("ball {balls} is {name}", "balls {balls} are {name}", balls)


def groups_sentence() -> str:
    clauses = [
        group_template(len(BallSet(members))).format(balls=listed_balls(members), name=name)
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


def _rules_of_weighing(puzzle: Puzzle) -> str:
    parts: list[str] = []
    if puzzle.digital:
        parts += _grams_sentence(puzzle), scale_sentence(puzzle.differences)
    elif puzzle.has_amounts and puzzle.pan_size > 1:
        parts.append(_("The differences are tiny, so the pans must hold the same number of balls."))
    if pan := puzzle.pan:
        on_pan = ngettext("A pan holds {count:,} ball.", "A pan holds at most {count:,} balls.", pan)
        on_platter = ngettext("It holds {count:,} ball.", "It holds at most {count:,} balls.", pan)
        parts.append((on_platter if puzzle.digital else on_pan).format(count=pan))
    if lies := puzzle.lies:
        template = ngettext(
            "The balance may lie once, and show a wrong outcome.",
            "The balance may lie up to {count} times, and show a wrong outcome.",
            lies,
        )
        parts.append(template.format(count=lies))
    if uses := puzzle.uses:
        template = ngettext(
            "No ball may be weighed more than once.", "No ball may be weighed more than {count} times.", uses
        )
        parts.append(template.format(count=uses))
    return sentences(*parts)


def _grams_sentence(puzzle: Puzzle) -> str:
    if puzzle.has_amounts:
        return _("Those differences are in grams.")
    if len(puzzle.directions) != 1:
        return _("Each fake is 1 g too heavy or too light.")
    heavy = Direction.HEAVY in puzzle.directions
    return _("Each fake is 1 g too heavy.") if heavy else _("Each fake is 1 g too light.")


def _question(puzzle: Puzzle) -> str:
    if is_sorting(puzzle):
        return _("Put them in order.")
    fakes, wanted = puzzle.most_fakes, puzzle.how_many
    find = ngettext("Find it.", "Find them.", fakes)
    name = ngettext("Find it, and say which way.", "Find them, and say which way.", fakes)
    if puzzle.possibility or puzzle.lies or puzzle.uses or puzzle.digital:
        find = ngettext("Find the fake.", "Find the fakes.", fakes)
        name = ngettext(
            "Find the fake, and say which way.", "Find the fakes, and say which way each differs.", fakes
        )
    return {
        Goal.NAME: name if len(puzzle.directions) > 1 else find,
        Goal.FIND: find,
        Goal.EXACT: _("Find how much too heavy or too light each ball is."),
        Goal.WHICH: _("Say which of these is true."),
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
