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
        for question in list(search_cache.searching):
            if not search_cache.in_use.get(question):
                self._service.drop(self, question)
                search_cache.searching.remove(question)
                self._unlimited.discard(question)
        self._unlimited &= search_cache.in_use.keys()
        for question, wanted in search_cache.in_use.items():
            if wanted and question not in search_cache.answers:
                self._search(question)

    def retry(self, *, unlimited: bool = False) -> None:
        """Run the searches that were stopped again, if they are still wanted."""
        stopped = self._search_cache.stopped()
        for question in stopped:
            del self._search_cache.answers[question]
        if unlimited:
            self._unlimited |= stopped
        self.refresh()

    def go_on(self, question: Question) -> None:
        """Search with no limit until the answer is proved the best. It stands in the meantime."""
        self._unlimited.add(question)
        self._search(question)
        self.refresh()

    def _must_wait(self, question: Question) -> bool:
        """Nothing waits behind a search that only improves on its result, or that may never end."""
        search_cache = self._search_cache
        ahead = search_cache.searching - search_cache.results.keys() - self._unlimited
        return question not in self._unlimited and any(each.task == question.task for each in ahead)

    def _search(self, question: Question) -> None:
        if question in self._search_cache.searching or self._must_wait(question):
            return
        self._search_cache.searching.add(question)
        self._search_cache.went_on.discard(question)
        unlimited, improves = question in self._unlimited, question.best_of is not None
        self._service.submit(
            self,
            question,
            question.search,
            partial(self._note_answer, question),
            label=_(question.task),
            failed=lambda reason: self._note_answer(question, NoAnswerError(reason)),
            improved=partial(self._note_result, question) if improves else None,
            time_limit=None if unlimited else DEFAULT_TIME_LIMIT,
            until_proved=unlimited and improves,
        )

    def _note_result(self, question: Question, result: object) -> None:
        self._search_cache.note_result(question, result)
        self.refresh()

    def _note_answer(self, question: Question, answer: object) -> None:
        self._search_cache.searching.remove(question)
        self._search_cache.note_answer(question, answer)
        if question in self._unlimited:
            self._unlimited.remove(question)
            self._search_cache.went_on.add(question)
        self.refresh()
