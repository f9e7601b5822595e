"""Weights and bags, as the code that all games share sees them."""

from collections.abc import Iterator, Mapping
from functools import partial
from math import inf
from pathlib import Path
from typing import Any

from balance_app.export.weights.exercise import WeightsParts
from balance_app.outcomes import Reading
from balance_app.play.analysis import SearchCache
from balance_app.play.history import Back, History
from balance_app.play.kind import GameKind, Judge, Opener, Summary, Terms, Verifier
from balance_app.play.marks import Aid, Award, Win
from balance_app.play.measure import Measure
from balance_app.play.task import Task
from balance_app.play.weights.analysis import WeightsAnalysis
from balance_app.play.weights.game import (
    Choose,
    Name,
    NewWeights,
    TakeHint,
    Try,
    WeighParcel,
    WeightsGame,
    WeightsHistory,
    WeightsMove,
    check_playable,
    weights_rule,
)
from balance_app.search import Control, Need
from balance_app.text import _, pgettext
from balance_app.text.weights.game import answer_phrase, choice_sentence, pans_sentence, reading_sentence
from balance_app.text.weights.results import verify_document
from balance_app.text.weights.statement import cost_phrase, defeat_sentence, statement, title
from balance_app.toml_text import toml_lines
from balance_app.weights import BagsPuzzle, Puzzle, WeightsPuzzle, solve
from balance_app.weights.document import HEADER, read_choice
from balance_app.weights.model.puzzle import ChoicePuzzle
from balance_app.weights.presets import presets, puzzle_from_table, table_of


class Weights(GameKind[Puzzle, WeightsMove, WeightsGame]):
    name = "weights"
    puzzle_type = ChoicePuzzle
    move_type = WeightsMove
    worksheet_parts = WeightsParts()
    toml_keys = *WeightsPuzzle.__struct_fields__, *BagsPuzzle.__struct_fields__
    limit_key = "most"

    next_state = staticmethod(weights_rule)

    def first_opening(self) -> WeightsMove:
        return NewWeights(*next(iter(presets().values())))

    def analysis(self, game: WeightsGame, search_cache: SearchCache, method: str) -> WeightsAnalysis:
        return WeightsAnalysis(game, search_cache)

    def weighings_made(self, game: WeightsGame) -> int:
        return len(game.trial.weighings) if game.trial else 0

    def summary(self, history: WeightsHistory) -> Summary:
        game = history.now
        chosen = choice_sentence(game.puzzle, game.numbers) if any(game.numbers) else _("Nothing chosen yet")
        solved = _("Solved with {cost}").format(cost=cost_phrase(game.puzzle, game.cost))
        return Summary(title(game.puzzle), statement(game.puzzle), solved if game.is_solved else chosen)

    def openers(self) -> Mapping[str, Opener]:
        return {HEADER.format: _open_answer}

    def verifiers(self) -> Mapping[str, Verifier]:
        return {HEADER.format: verify_document}

    def read_table(self, table: dict[str, Any]) -> Terms[Puzzle]:
        return Terms(puzzle_from_table(table))

    def table_lines(self, terms: Terms[Puzzle]) -> list[str]:
        return toml_lines(table_of(terms.puzzle))

    def set_version(self, terms: Terms[Puzzle]) -> int:
        return 2

    def check(self, terms: Terms[Puzzle]) -> None:
        check_playable(terms.puzzle, terms.weighings)

    def statement(self, terms: Terms[Puzzle]) -> str:
        return statement(terms.puzzle)

    def title(self, terms: Terms[Puzzle]) -> str:
        return title(terms.puzzle)

    def measure(self, terms: Terms[Puzzle]) -> Measure:
        counted, of_weights = partial(cost_phrase, terms.puzzle), isinstance(terms.puzzle, WeightsPuzzle)
        return Measure(
            heading=_("Weights") if of_weights else pgettext("noun", "Coins"),
            counted=counted,
            in_marks=counted,
            use_fewest="",  # The tab's own statement says so.
            too_many=_("too many weights") if of_weights else _("too many coins"),
            enough=_("It can be done with {cost}."),
            claim_too_few=_("You say that it cannot be done with {cost}."),
            claim_hopeless=_("You say that no choice works. The solver will check that."),
        )

    def opening(self, terms: Terms[Puzzle], task: Task | None) -> NewWeights:
        return NewWeights(terms.puzzle, terms.weighings, task)

    def need(self, terms: Terms[Puzzle], control: Control) -> Need:
        result = solve(terms.puzzle, terms.weighings, control=control)
        return Need(*(inf if each is None else each for each in (result.lower_bound, result.cost)))

    def judge(self, terms: Terms[Puzzle], control: Control) -> Judge[WeightsMove, WeightsGame]:
        return _judge

    def aids_of(self, before: WeightsGame | None, move: WeightsMove, game: WeightsGame) -> set[Aid]:
        match move:
            case Choose(advised=True) | WeighParcel(advised=True) | Name(advised=True):
                return {Aid.MOVES}
            case Name() if not game.is_solved:
                return {Aid.WRONG_ANSWER}
            case TakeHint():
                return {Aid.HINTS}
            case Back():
                return {Aid.RETRY}
        return set()

    def move_words(self, move: WeightsMove, game: WeightsGame) -> str:
        match move:
            case Choose() | Try():
                chosen, defeat = choice_sentence(game.puzzle, game.numbers), game.trial and game.trial.defeat
                if defeat:
                    return f"{chosen} → {defeat_sentence(defeat, game.numbers)}"
                return (
                    f"{chosen} → {reading_sentence(game.shown)}"
                    if isinstance(game.shown, Reading)
                    else chosen
                )
            case WeighParcel(sides):
                return pans_sentence("?", game.numbers, sides, game.outcome(game.load or 0, sides).symbol)
            case Name(hidden):
                answer = _("Answer: {case}").format(case=answer_phrase(game.puzzle, hidden))
                if game.is_guessed:
                    return _("{answer} (only a guess)").format(answer=answer)
                return f"{answer} {'✓' if game.is_solved else '✗'}"
        return ""


def _judge(move: WeightsMove, game: WeightsGame, aids: frozenset[Aid]) -> Iterator[Win]:
    if game.is_solved:
        yield Win(game.cost, (Award.UNAIDED,))


def _open_answer(_path: Path, text: str, control: Control) -> WeightsHistory:
    """The file's puzzle, with its numbers on the number line, which shows whether they work."""
    puzzle, most, numbers = read_choice(text)
    moves: list[WeightsMove] = [
        NewWeights(puzzle, most),
        *([Choose(numbers, advised=True)] if numbers else []),
    ]
    check_playable(puzzle, most)
    return History.replay(weights_rule, moves, len(moves) - 1)


WEIGHTS = Weights()
