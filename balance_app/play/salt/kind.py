"""Salt, as the code that all games share sees it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import inf
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from balance_app import salt
from balance_app.errors import IllegalError, member
from balance_app.export.salt.exercise import SaltParts
from balance_app.play.analysis import SearchCache
from balance_app.play.history import Back, History
from balance_app.play.kind import GameKind, Judge, Opener, Summary, Terms, TextValue, Verifier
from balance_app.play.marks import Aid, Award, Win
from balance_app.play.salt.analysis import SaltAnalysis
from balance_app.play.salt.game import (
    Arrange,
    Author,
    FillBowls,
    NewSalt,
    PourTogether,
    SaltGame,
    SaltHistory,
    SaltMove,
    TakeAdvice,
    VisitSalt,
    WeighSalt,
    first_history,
    salt_rule,
)
from balance_app.play.task import Task
from balance_app.salt import Rules, SaltPuzzle, format_mass
from balance_app.salt.formats.document import HEADER, MassText, PuzzleRecord
from balance_app.salt.model.puzzle import check_weighings
from balance_app.search import Control, Need, Status
from balance_app.text import _
from balance_app.text.common import weighings, weighings_made
from balance_app.text.salt.results import verdict_text
from balance_app.text.salt.weighings import (
    mass_text,
    masses_text,
    puzzle_fields,
    puzzle_text,
    weighing_heading,
)
from balance_app.toml_text import toml_lines, toml_words


class Salt(GameKind[SaltPuzzle, SaltMove, SaltGame]):
    name = "salt"
    puzzle_type = SaltPuzzle
    move_type = SaltMove
    worksheet_parts = SaltParts()
    toml_keys = ("total", "weights", "targets", "rules")
    text_values: ClassVar = {
        Fraction: TextValue(format_mass, lambda text: Fraction(msgspec.convert(text, MassText)))
    }

    next_state = staticmethod(salt_rule)

    def first_opening(self) -> SaltMove:
        return first_history().moves[0]

    def analysis(self, game: SaltGame, search_cache: SearchCache, method: str) -> SaltAnalysis:
        return SaltAnalysis(game, search_cache)

    def weighings_made(self, game: SaltGame) -> int:
        return len(game.steps)

    def summary(self, history: SaltHistory) -> Summary:
        game = history.now
        statement, made = puzzle_text(game.puzzle), len(game.steps)
        solved = _("Solved in {weighings}").format(weighings=weighings(made))
        return Summary(statement, statement, solved if game.is_solved else weighings_made(made))

    def openers(self) -> Mapping[str, Opener]:
        return {HEADER.format: _open_solutions}

    def verifiers(self) -> Mapping[str, Verifier]:
        return {HEADER.format: _verify_solutions}

    def read_table(self, table: dict[str, Any]) -> Terms[SaltPuzzle]:
        """Masses are as one types them into the window. A number or a list will do too."""

        def typed(key: str) -> str:
            value = table.get(key, "")
            return ", ".join(map(str, value)) if isinstance(value, list) else str(value)

        rules = member(Rules, toml_words(table, "rules", Rules.FREE).lower(), "rules")
        return Terms(salt.parse_puzzle(typed("total"), typed("weights"), typed("targets"), rules))

    def table_lines(self, terms: Terms[SaltPuzzle]) -> list[str]:
        values = *puzzle_fields(terms.puzzle), terms.puzzle.rules
        return toml_lines(dict(zip(self.toml_keys, values, strict=True)))

    def check(self, terms: Terms[SaltPuzzle]) -> None:
        check_weighings(terms.weighings)

    def statement(self, terms: Terms[SaltPuzzle]) -> str:
        return puzzle_text(terms.puzzle)

    def opening(self, terms: Terms[SaltPuzzle], task: Task | None) -> NewSalt:
        return NewSalt(PuzzleRecord.of(terms.puzzle), terms.weighings, task)

    def need(self, terms: Terms[SaltPuzzle], control: Control) -> Need:
        result = salt.solve(terms.puzzle, terms.weighings, control=control)
        if result.weighings is not None:
            return Need(result.weighings, result.weighings)
        beyond = inf if terms.weighings is None else terms.weighings + 1
        return Need(beyond if result.status is Status.IMPOSSIBLE else 0, inf)

    def judge(self, terms: Terms[SaltPuzzle], control: Control) -> Judge[SaltMove, SaltGame]:
        return _judge

    def aids_of(self, before: SaltGame | None, move: SaltMove, game: SaltGame) -> set[Aid]:
        match move:
            case TakeAdvice(None):
                return {Aid.HINTS}
            case WeighSalt(by=Author.SOLVER) | TakeAdvice(Arrange() | FillBowls()):
                return {Aid.MOVES}
            case VisitSalt(keep, then) if before:
                advised = any(each.by is Author.SOLVER for each in then)
                return {*[Aid.MOVES] * advised, *[Aid.RETRY] * (keep < len(before.changes))}
            case Back():
                return {Aid.RETRY}
        return set()

    def move_words(self, move: SaltMove, game: SaltGame) -> str:
        unit = game.puzzle.unit
        match move:
            case VisitSalt():
                return _("Went to another branch")
            case WeighSalt():
                return weighing_heading(len(game.steps), game.steps[-1])
            case PourTogether(heaps):
                return _("Poured together {heaps}").format(heaps=masses_text(heaps, unit))
            case FillBowls() | TakeAdvice(FillBowls()) if game.is_solved:
                return _("Every bowl is right!")
            case FillBowls() | TakeAdvice(FillBowls()):
                held = (mass_text(sum(bowl, Fraction(0)), unit) for bowl in game.arrangement.bowls)
                return _("The bowls hold {masses}").format(masses=_(", ").join(held))
        return ""


def _judge(_move: SaltMove, game: SaltGame, _aids: frozenset[Aid]) -> Iterator[Win]:
    if game.is_solved:
        yield Win(len(game.steps), (Award.UNAIDED,))


def _verify_solutions(text: str, control: Control) -> tuple[bool, str]:
    document = salt.read_document(text)
    fault = salt.verify(document, control)
    return fault is None, verdict_text(document, fault)


def _open_solutions(_path: Path, text: str, control: Control) -> SaltHistory:
    """The file's puzzle, with its first solution waiting as moves to redo."""
    document = salt.read_document(text)
    if document.solutions and (fault := salt.verify(document, control)):
        raise IllegalError("The file was not opened. {fault}", fault=verdict_text(document, fault))
    moves: list[SaltMove] = [NewSalt(document.puzzle, document.most_weighings)]
    for solution in salt.read_solutions(document)[:1]:
        moves += map(WeighSalt.of_step, solution.steps)
    return History.replay(salt_rule, moves)


SALT = Salt()
