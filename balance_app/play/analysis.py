"""What the solver makes of a position, and the interface through which each game gives it.

An analysis never searches. It asks its `SearchCache`, which either has the answer or notes that it is wanted.
Answers are filed under all that they depend on, so none is ever taken for another position's.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Generic, NamedTuple, TypeVar, cast

from balance_app.play.history import M, S
from balance_app.search import Control, Status

T = TypeVar("T")


class NoAnswerError(Exception):
    """A question has no answer. The message says why, in words for the player."""


class NotYetError(NoAnswerError):
    """The search for the answer has not ended."""


class Question(NamedTuple):
    """A search and its arguments, which are the key of its answer.

    `task` is the untranslated name that is shown while it runs. Questions with one task run one at a time.
    A search that passes on its results so far has `best_of`, which merges an earlier and a later one.
    """

    task: str
    job: Callable[..., object]
    arguments: tuple[Hashable, ...]
    best_of: Callable[[Any, Any], object] | None = None

    def search(self, control: Control) -> object:
        return self.job(*self.arguments, control=control)


class SearchCache:
    """The answers of searches, by question. `want` is called with each question that has no answer yet."""

    def __init__(self, want: Callable[[Question], None]) -> None:
        self.answers: dict[Question, object] = {}
        """Of the searches that have ended."""
        self.results: dict[Question, list[Any]] = {}
        """For a question with `best_of`: each better result so far, the best last."""
        self.searching: set[Question] = set()
        self.went_on: set[Question] = set()
        """The questions whose last search had no limit, and has ended."""
        self.promised: dict[Hashable, Any] = {}
        """What the analysis has told the player, and must keep to even if a better result comes."""
        self.in_use: dict[Question, bool] = {}
        """The questions that were put since this was cleared, and whether each is worth a search."""
        self._want = want

    def ask(self, task: str, job: Callable[..., T], *arguments: Hashable, search: bool = True) -> T:
        """What `job` gives for these arguments, or `NoAnswerError`."""
        return cast(T, self.answer_to(Question(task, job, arguments), search=search))

    def answer_to(self, question: Question, *, search: bool = True) -> Any:
        self.in_use[question] = search or self.in_use.get(question, False)
        if question not in self.answers:
            if search:
                self._want(question)
            raise NotYetError
        if isinstance(answer := self.answers[question], NoAnswerError):
            raise NoAnswerError(*answer.args)
        return answer

    def results_so_far(self, question: Question, *, search: bool = True) -> list[Any]:
        """As `answer_to`, but it need not wait for the search to end. The best result is the last."""
        try:
            answer = self.answer_to(question, search=search)
        except NotYetError:
            if question not in self.results:
                raise
            return self.results[question]
        return self.results.get(question, [answer])

    def note_result(self, question: Question, result: object) -> None:
        """A result that is no better than the last changes nothing."""
        assert question.best_of
        results = self.results.setdefault(question, [result])
        if (best := question.best_of(results[-1], result)) is not results[-1]:
            results.append(best)

    def note_answer(self, question: Question, answer: object) -> None:
        """A search has ended. However it did, what was found before is kept."""
        if question.best_of and not isinstance(answer, NoAnswerError):
            self.note_result(question, answer)
        self.answers[question] = self.results.get(question, [answer])[-1]

    def forget_earlier_results(self, question: Question) -> None:
        del self.results.get(question, [])[:-1]

    def get(self, task: str, job: Callable[..., T], *arguments: Hashable, search: bool = True) -> T | None:
        """As `ask`, but `None` if there is no answer."""
        with suppress(NoAnswerError):
            return self.ask(task, job, *arguments, search=search)
        return None

    def take(self, task: str, job: Callable[..., T], *arguments: Hashable) -> T:
        """As `ask`, for an asker that keeps the answer itself: once it is given, it is forgotten.

        So is a failure, and asking again starts a new search.
        """
        try:
            return self.ask(task, job, *arguments)
        finally:
            if (question := Question(task, job, arguments)) in self.answers:
                del self.answers[question], self.in_use[question]

    def forget_unused(self) -> None:
        self.answers = {each: self.answers[each] for each in self.in_use if each in self.answers}
        self.results = {each: self.results[each] for each in self.in_use if each in self.results}
        self.went_on &= self.in_use.keys()

    def stopped(self) -> set[Question]:
        """The questions whose searches failed or were stopped, and so may be worth running again."""
        return {
            question
            for question, answer in self.answers.items()
            if isinstance(answer, NoAnswerError) or getattr(answer, "status", None) is Status.STOPPED
        }


class HintStage(IntEnum):
    """Each hint at one position gives more away than the last."""

    NUDGE = 0
    IDEA = 1
    MOVE = 2


class Advice(NamedTuple, Generic[M]):
    """A move to make, if there is one, and what to say. Solver play ends after the `last`."""

    move: M | None
    words: str = ""
    last: bool = False


@dataclass(frozen=True)
class Analysis(ABC, Generic[M, S]):
    """All that Hint, Solver step and Solver play need of a game, whose rule must also accept `Back`."""

    game: S
    search_cache: SearchCache

    def worded(self) -> AbstractContextManager[None]:
        """For a game whose sentences have a `Wording` of their own."""
        return nullcontext()

    @property
    @abstractmethod
    def situation(self) -> Hashable:
        """A value that changes when the hints should start again. Loading the pans does not change it."""

    @property
    @abstractmethod
    def can_go_back(self) -> bool: ...

    @property
    @abstractmethod
    def can_step(self) -> bool: ...

    @abstractmethod
    def hint(self, stage: HintStage = HintStage.MOVE) -> Advice[M]:
        """A hint. That of the last stage sets up the next weighing. It may raise `NoAnswerError`."""

    @abstractmethod
    def step(self) -> Advice[M]:
        """The solver's next move. It may raise `NoAnswerError`."""


A = TypeVar("A", bound=Analysis[Any, Any])
