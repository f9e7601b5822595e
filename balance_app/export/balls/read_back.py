"""Reading this program's own text and Markdown back into a tree, where the puzzle is not plain.

The reader of typed plans has no words for most such answers. This one knows only the four layouts that are
written here, in the language in use: a tree, steps in words, and a fixed plan as a listing or as a table.
"""

import html
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import dropwhile, product
from typing import NamedTuple, cast

from balance_app.balls import Case, Direction, Outcome, Puzzle, Result, Shown, Weighing, parse_result
from balance_app.balls.model.tree import MAX_TREE_DEPTH, Path, Tree, fork_for
from balance_app.balls.reading.labels import numbers_for
from balance_app.balls.reading.lines import states_the_puzzle
from balance_app.balls.reading.places import TextSpan, at, not_understood
from balance_app.balls.reading.words import TextLine
from balance_app.errors import IllegalError, InputError
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.balls.cases import answer_phrase
from balance_app.text.balls.phrasebook import LETTER, Phrasebook, UnreadError
from balance_app.text.balls.plans import headline_says
from balance_app.text.balls.reasons import makeweight_template, repeat_template
from balance_app.text.instruments import DIGITAL_SCALE
from balance_app.text.wording import Noun, worded

_BRANCH = re.compile(r"([│ ]*(?:[├└]─ |- ))?(.*)")
_LISTED_ROW = re.compile(r"# ((?:[<=>] |[-+]?[0-9]+ )+)  (.*)")


class ReadBack(NamedTuple):
    """The plan that an exported text holds."""

    tree: Tree
    given: tuple[Result, ...]
    claimed_weighings: int | None
    """The worst case that its headline states."""
    unchecked: list[TextSpan]
    """Its notes and remarks, which are not verified."""
    fixed: list[Weighing]
    """Empty unless the plan is fixed."""
    continues: bool
    """Whether the export was cut off at some depth."""


def letters_in(text: str, puzzle: Puzzle) -> dict[int, str]:
    """The names that the balls would have, if every lone capital outside the title were one."""
    lines = (TextLine(line.line, line.words) for line in _lines(text))
    body = " ".join(line.typed for line in dropwhile(lambda line: not states_the_puzzle(line), lines))
    with suppress(IllegalError):
        names = numbers_for(set(LETTER.findall(body)), puzzle)
        return {ball: str(name) for name, ball in names.items()}
    return {}


def read_back(text: str, puzzle: Puzzle, labels: dict[int, str], control: Control) -> ReadBack | None:
    """`None` unless the text opens with this puzzle, as the language in use states it.

    Raises `MalformedError` at the first line of the plan that this program would not have written.
    """
    lines = _lines(text)
    for noun, (skipped, line) in product(Noun, enumerate(lines[:2])):
        with worded(noun=noun, labels=labels, puzzle=puzzle, groups={}):
            book = Phrasebook(puzzle)
            if line.words.removeprefix("# ") == book.statement:
                return _ExportReader(puzzle, book, control).read(lines[skipped:])
    return None


def _lines(text: str) -> list[TextSpan]:
    """The lines that are not blank, without their markup if the text is Markdown."""
    lines = [TextSpan(at, 1, line.rstrip()) for at, line in enumerate(text.splitlines(), 1) if line.strip()]
    if [line.words.startswith("# ") for line in lines[:2]] != [True, False]:
        return lines
    unmarked = (html.unescape(re.sub(r"\\(.)|\*", r"\1", line.words)) for line in lines)
    return [line._replace(words=words) for line, words in zip(lines, unmarked, strict=True)]


class _ExportReader:
    def __init__(self, puzzle: Puzzle, book: Phrasebook, control: Control) -> None:
        self._puzzle, self._book, self._control = puzzle, book, control
        self._nodes: dict[Path, Weighing | Case] = {}
        self._fixed: list[Weighing] = []
        self._steps: dict[int, Path] = {1: ()}
        """Where each step belongs that a "go to step" has named, and that is not yet read."""
        self._here: Path | None = ()
        self._has_rows = self._continues = self._is_part = False
        self._unchecked: list[TextSpan] = []
        self._given: list[Result] = []
        self._line = TextSpan(0, 0, "")

    def read(self, lines: Sequence[TextSpan]) -> ReadBack:
        """The first line states the puzzle. Notes follow, and then the plan."""
        given, layout, listed = self._given, None, lines[0].words.startswith("# ")
        for line in lines[1:]:
            self._control.tick()
            self._line = line
            try:
                if layout := layout or self._layout(line.words, listed):
                    layout(line)
                elif found := self._book.match(_("Given: {result}"), line.words):
                    given.append(
                        parse_result(self._book.numbered(found["result"]), digital=self._puzzle.digital)
                    )
                elif found := self._book.match(_("This is the part after: {trail}."), line.words):
                    given += map(self._result, found["trail"].split(" → "))
                    self._is_part = True
                elif found := self._book.match(_("Answer: {case}."), line.words.removeprefix("# ")):
                    self._put_answer((), found["case"])
                else:
                    self._unchecked.append(line._replace(words=line.words.removeprefix("# ")))
            except UnreadError:
                raise not_understood(line) from None
            except InputError as error:
                raise at(line, error) from error
        if not (self._continues or any(isinstance(node, Case) for node in self._nodes.values())):
            raise not_understood(lines[min(1, len(lines) - 1)])
        claimed = None if self._is_part or self._continues else self._claimed()
        fixed = self._fixed if self._has_rows else []
        return ReadBack(self._tree(), tuple(given), claimed, self._unchecked, fixed, self._continues)

    def _result(self, words: str) -> Result:
        found = self._book.match(_("{weighing} ({detail})"), words)
        if not (weighing := found and self._book.weighing(found["weighing"])):
            raise UnreadError
        return Result(weighing, self._book.outcome(found["detail"]))

    def _claimed(self) -> int | None:
        headline = self._unchecked[0].words if self._unchecked else ""
        counts = (count for count in range(MAX_TREE_DEPTH) if headline_says(headline, count))
        return next(counts, None)

    def _layout(self, words: str, listed: bool) -> Callable[[TextSpan], None] | None:
        """The method that reads each line of the plan, if the plan begins with these words."""
        if listed:
            return None if words.startswith("# ") else self._listing_line
        if words.startswith("| "):
            return self._table_line
        if words.startswith(_("Step {number}.").format(number=1)):
            return self._words_line
        with suppress(UnreadError):
            self._node(words.removeprefix("- "))
            return self._tree_line
        return None

    def _node(self, words: str) -> Weighing | Case:
        whole = words.removesuffix(f"({_('continues…')})").rstrip()
        node = self._book.weighing(whole) or self._book.answer(self._book.without_lies(words))
        self._continues |= whole != words
        return node

    def _tree_line(self, line: TextSpan) -> None:
        (margin, item), above = _BRANCH.findall(line.words)[0], self._here or ()
        self._here = ()
        if level := len(margin) // 2 - 1 if margin.endswith("- ") else len(margin) // 3:
            if not (found := self._book.match(_("{branch}: {node}"), item)) or level > len(above) + 1:
                raise UnreadError
            self._here, item = (*above[: level - 1], self._book.outcome(found["branch"])), found["node"]
        if isinstance(node := self._node(item), Case):
            self._put_answer(self._here, item)
        else:
            self._put(self._here, node)

    def _listing_line(self, line: TextSpan) -> None:
        if row := _LISTED_ROW.fullmatch(line.words):
            self._row(row[1].split(), row[2])
        elif line.words.removeprefix("# ") not in (_legend(), _(DIGITAL_SCALE.outcomes_key)):
            self._fixed.append(self._book.pans(*line.words.split(" v ", 1)))

    def _table_line(self, line: TextSpan) -> None:
        *cells, answer = line.words.removeprefix("| ").removesuffix(" |").split(" | ", len(self._fixed) or -1)
        if self._fixed and answer != "---":
            self._row(cells, answer)
        for cell in () if self._fixed else cells:
            found = self._book.match(_("Weighing {number}: {weighing}"), cell)
            if not (weighing := found and self._book.weighing(found["weighing"])):
                raise UnreadError
            self._fixed.append(weighing)

    def _words_line(self, line: TextSpan) -> None:
        def remark(**_fields: str) -> None:
            self._unchecked.append(line._replace(words=found[0]))

        sentences: dict[str, Callable[..., None]] = {
            _("Step {number}."): self._step,
            _("Weigh {left} against {right}."): self._weigh,
            _("If the left is heavier, {sequel}."): partial(self._sequel, Outcome.LEFT_HEAVY),
            _("If they balance, {sequel}."): partial(self._sequel, Outcome.BALANCED),
            _("If the right is heavier, {sequel}."): partial(self._sequel, Outcome.RIGHT_HEAVY),
            _("If {outcomes}, {answer}."): lambda outcomes, answer: self._row(outcomes.split(), answer),
            _legend(): lambda: None,
            **dict.fromkeys(
                [_("Now {suspects}."), makeweight_template(1), makeweight_template(2), repeat_template()],
                remark,
            ),
        }
        words = line.words.lstrip("- ")
        while words:
            found, template = self._book.opening(sentences, words)
            sentences[template](**found.groupdict())
            words = words[found.end() :].lstrip()

    def _step(self, number: str) -> None:
        """Begin a step. Only in a fixed plan may there be one that no "go to step" has named."""
        self._here = self._steps.pop(int(number), None)
        if self._here is None and (len(self._nodes) > 1 or int(number) != len(self._fixed) + 1):
            raise UnreadError

    def _weigh(self, left: str, right: str) -> None:
        self._fixed.append(self._book.pans(left, right))
        if self._here is not None:
            self._put(self._here, self._fixed[-1])

    def _sequel(self, outcome: Outcome, sequel: str) -> None:
        if self._here is None:
            raise UnreadError
        path, book = (*self._here, outcome), self._book
        if found := book.match(_("go to step {number}"), sequel):
            if self._steps.setdefault(int(found["number"]), path) != path:
                raise UnreadError
            return
        level = book.match(_("{pair}; if equal, {answer}"), sequel)
        for way, template, tilts in (
            (Direction.HEAVY, _("weigh {left} against {right}: the heavier is fake"), 1),
            (Direction.LIGHT, _("weigh {left} against {right}: the lighter is fake"), -1),
        ):
            if found := book.match(template, level["pair"] if level else sequel):
                self._put(path, pair := book.pans(**found.groupdict()))
                pans = (pair.left, pair.right)[::tilts]
                for tilt, pan in zip((Outcome.LEFT_HEAVY, Outcome.RIGHT_HEAVY), pans, strict=True):
                    self._put((*path, tilt), Case(tuple(pan), way))
                if level:
                    self._put((*path, Outcome.BALANCED), book.answer(level["answer"]))
                return
        self._put_answer(path, sequel)

    def _row(self, outcomes: Sequence[str], answer: str) -> None:
        if len(outcomes) != len(self._fixed):
            raise UnreadError
        path, self._has_rows = tuple(map(self._book.outcome, outcomes)), True
        for made, weighing in enumerate(self._fixed):
            self._put(path[:made], weighing)
        self._put_answer(path, answer)

    def _put_answer(self, path: Path, words: str) -> None:
        """A note of which weighings lied is reported as not checked, unless it is the right one."""
        bare = self._book.without_lies(words)
        self._put(path, answer := self._book.answer(bare))
        if bare != words and words != answer_phrase(answer, partial(self._results, path)):
            self._unchecked.append(self._line._replace(words=words.removeprefix(bare).strip()))

    def _results(self, path: Path) -> list[Result]:
        made = (cast(Weighing, self._nodes[path[:at]]) for at in range(len(path)))
        return [*self._given, *map(Result, made, path)]

    def _put(self, path: Path, node: Weighing | Case) -> None:
        follows = not path or isinstance(self._nodes.get(path[:-1]), Weighing)
        if not follows or len(path) > MAX_TREE_DEPTH or self._nodes.setdefault(path, node) != node:
            raise UnreadError

    def _tree(self) -> Tree:
        below: dict[Path, dict[Shown, Tree]] = defaultdict(dict)
        for path, node in reversed(self._nodes.items()):
            tree = node if isinstance(node, Case) else fork_for(node, below.pop(path, {}))
            if path:
                below[path[:-1]][path[-1]] = tree
        return tree


def _legend() -> str:
    return _("What the outcomes mean (> left heavy, = balanced, < right heavy):")
