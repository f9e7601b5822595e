"""Runs the searches that a game's analysis has asked for, and says when their answers are in."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic

from PySide6.QtCore import QObject, Signal

from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.store import Store
from balance_app.play.analysis import A, NoAnswerError, Question, SearchCache
from balance_app.search import DEFAULT_TIME_LIMIT
from balance_app.text import _


class SearchRunner(QObject, Generic[A]):
    """On `changed`, the panes read the analysis again, asking for every answer that they show.

    An answer that none of them asks for is forgotten, and its search is stopped.
    """

    changed = Signal()

    def __init__(
        self, store: Store[Any, Any], service: SolverService, analyse: Callable[[Any, SearchCache], A]
    ) -> None:
        super().__init__(store)
        self._store = store
        self._service = service
        self._analyse = analyse
        self._search_cache = SearchCache(self._search)
        self._searches: dict[str, Question] = {}
        self._unlimited: set[Question] = set()
        store.changed.connect(self.refresh)

    @property
    def analysis(self) -> A:
        return self._analyse(self._store.game, self._search_cache)

    def refresh(self) -> None:
        """Have the panes read again, and then start and stop searches to match what they asked for."""
        search_cache = self._search_cache
        search_cache.in_use.clear()
        self.changed.emit()
        search_cache.forget_unused()
        for task, question in list(self._searches.items()):
            if not search_cache.in_use.get(question):
                self._service.drop(self, task)
                del self._searches[task]
        for question, wanted in search_cache.in_use.items():
            if wanted and question not in search_cache.answers:
                self._search(question)

    def retry(self, *, unlimited: bool = False) -> None:
        """Run the searches that were stopped again, if they are still wanted."""
        stopped = self._search_cache.stopped()
        for question in stopped:
            del self._search_cache.answers[question]
        self._unlimited = stopped if unlimited else set()
        self.refresh()

    def _search(self, question: Question) -> None:
        if question.task not in self._searches:
            self._searches[question.task] = question
            self._service.submit(
                self,
                question.task,
                question.search,
                partial(self._note, question),
                label=_(question.task),
                failed=lambda reason: self._note(question, NoAnswerError(reason)),
                time_limit=None if question in self._unlimited else DEFAULT_TIME_LIMIT,
            )

    def _note(self, question: Question, answer: object) -> None:
        del self._searches[question.task]
        self._search_cache.answers[question] = answer
        self.refresh()
