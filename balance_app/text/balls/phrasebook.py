"""This program's own phrases about one puzzle, read by the templates that wrote them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import product

from balance_app.balls import Case, Outcome, Puzzle, Reading, Shown, Weighing, parse_balls
from balance_app.balls.model.answers import answer_choices, answer_to, pointing
from balance_app.balls.model.descriptions import case_in_order, is_sorting
from balance_app.balls.model.puzzle import MAX_FAKES
from balance_app.errors import InputError
from balance_app.text.balls.cases import case_phrase, with_lies_template
from balance_app.text.balls.statement import group_template, groups_sentence, puzzle_statement
from balance_app.text.instruments import outcome_name
from balance_app.text.language import LANGUAGES, _
from balance_app.text.wording import Noun, worded, wording

LETTER = re.compile("(?<![A-Za-z])[A-Z](?![A-Za-z])")

_BALLS = "[0-9A-Z][-0-9A-Z 、]*"
_MOST_SEARCHED = 20_000
_READING = "[-+]?[0-9]{1,9}"
_FIELDS = {
    "left": _BALLS,
    "right": _BALLS,
    "balls": _BALLS,
    "number": "[0-9]{1,9}",
    "outcomes": "[<=> ]+",
    "numbers": "[0-9, 、]+",
}
_ANY_FIELD = "(?:“[^”]*”|[^“.。])+?"
"""Only a label, which stands in quotes, can have a full stop in it."""


class UnreadError(Exception):
    """This program would not have written these words."""


@cache
def _pattern(template: str) -> re.Pattern[str]:
    first, *parts = re.split(r"\{(\w+)\}", template)
    fields = zip(parts[::2], parts[1::2], strict=True)
    rest = (f"(?P<{field}>{_FIELDS.get(field, _ANY_FIELD)}){re.escape(after)}" for field, after in fields)
    return re.compile(re.escape(first) + "".join(rest))


class Phrasebook:
    """It reads the `Wording` in force."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, labels = puzzle, wording().labels
        self._numbers = {name: str(ball) for ball, name in labels.items()}
        self.statement = puzzle_statement(puzzle)
        self._answers = {case_phrase(each): each for each in answer_choices(puzzle)}

    def numbered(self, words: str) -> str:
        """With each ball's number in place of its letter."""
        if not self._numbers.keys() >= set(LETTER.findall(words)):
            raise UnreadError
        return LETTER.sub(lambda letter: self._numbers[letter[0]], words)

    def match(self, template: str, words: str) -> re.Match[str] | None:
        return _pattern(template).fullmatch(words)

    def opening(self, templates: Iterable[str], words: str) -> tuple[re.Match[str], str]:
        """The template with which the words begin."""
        for template in templates:
            if found := _pattern(template).match(words):
                return found, template
        raise UnreadError

    def pans(self, left: str, right: str = "") -> Weighing:
        if not re.fullmatch(_BALLS, left + right):
            raise UnreadError
        weighing = Weighing(parse_balls(self.numbered(left)), parse_balls(self.numbered(right)))
        self._puzzle.check_balls(weighing.left | weighing.right)
        return weighing

    def weighing(self, words: str) -> Weighing | None:
        found = self.match(_("{left} against {right}"), words) or self.match(_("{balls} on the scale"), words)
        return self.pans(*found.groups()) if found else None

    def outcome(self, words: str) -> Shown:
        """From its name or its symbol."""
        numbers = map(int, re.findall(_READING, words) or [0])
        readings = (Reading(sign * number) for number in numbers for sign in (1, -1))
        for shown in readings if self._puzzle.digital else Outcome:
            if words in (shown.symbol, outcome_name(shown)):
                return shown
        raise UnreadError

    def answer(self, words: str) -> Case:
        """An answer is understood only if writing it again gives the very same words."""
        if words not in self._answers:
            fitting = (each for each in self._guesses(self.numbered(words)) if case_phrase(each) == words)
            if not (answer := next(fitting, None)):
                raise UnreadError
            self._answers[words] = answer
        return self._answers[words]

    def without_lies(self, words: str) -> str:
        """An answer, without the note of which weighings lied."""
        notes = (self.match(with_lies_template(lies), words) for lies in (1, 2) if self._puzzle.lies)
        return next((found["answer"] for found in notes if found), words)

    def _guesses(self, words: str) -> Iterator[Case]:
        puzzle, balls, amounts = self._puzzle, list[int](), []
        for sign, first, last in re.findall("([-+]?)([0-9]{1,9})(?:-([0-9]{1,9}))?", words):
            if sign:
                amounts.append(int(sign + first))
            elif 1 <= int(first) <= int(last or first) <= puzzle.balls and len(balls) < puzzle.balls:
                balls += range(int(first), int(last or first) + 1)
        if is_sorting(puzzle) and sorted(balls) == list(puzzle.suspects):
            yield answer_to(puzzle, case_in_order(puzzle, balls))
        elif puzzle.goal.points:
            yield pointing(puzzle, set(balls))
        elif puzzle.goal.finds_all and len(balls) <= MAX_FAKES:
            signs = ([1] * heavy + [-1] * (len(balls) - heavy) for heavy in range(len(balls) + 1))
            for differences in [amounts] if amounts else signs:
                yield answer_to(puzzle, puzzle.case(dict(zip(balls, differences, strict=False))))


def without_groups(text: str, rules: Puzzle) -> str:
    """An export as it would be if no group had a name. The names have no bearing on a verdict."""
    for language, noun in product(LANGUAGES, Noun):
        with worded(language=language, noun=noun, labels={}, groups={}):
            if groups := _groups_in(text[:_MOST_SEARCHED]):
                return _without(text, rules, groups)
    return text


def _groups_in(text: str) -> dict[Iterable[int], str]:
    found = _pattern(_("Of these, {groups}.")).search(text)
    groups: dict[Iterable[int], str] = {}
    for clause in found["groups"].split(_("; ")) if found else ():
        named = _pattern(group_template(1)).fullmatch(clause) or _pattern(group_template(2)).fullmatch(clause)
        if named is None:
            return {}
        try:
            groups[parse_balls(named["balls"])] = named["name"]
        except InputError:
            return {}
    return groups


def _without(text: str, rules: Puzzle, groups: dict[Iterable[int], str]) -> str:
    with worded(groups=groups):
        statement, sentence = puzzle_statement(rules), groups_sentence()
    if statement in text:
        text = text.replace(statement, puzzle_statement(rules), 1)
    else:
        text = text.replace(sentence, "", 1)
    for members, name in groups.items():
        after = re.escape(_("{ball} ({group})").format(ball="", group=name))
        text = re.sub(f"([0-9]{{1,9}}){after}", partial(_bare_if_among, members), text)
    return text


def _bare_if_among(members: Iterable[int], found: re.Match[str]) -> str:
    """A ball with the name of a group that it is not in is left for the reader to refuse."""
    return found[1] if int(found[1]) in members else found[0]
