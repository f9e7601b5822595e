"""The options that make a solving command write a worksheet."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import click
from click.core import ParameterSource

from balance_app.cli.options import F
from balance_app.errors import MalformedError, UnsupportedError
from balance_app.export import Noun, Options, Style, Subject
from balance_app.export.writing import check_worksheet_names
from balance_app.search import Control
from balance_app.text import _


class SheetRequest(NamedTuple):
    """`warm_ups` are numbers of balls, or `None` for the usual ones."""

    textbook: bool
    ask_fewest: bool
    warm_ups: tuple[int, ...] | None
    key: Path | None

    def check(self, file: Path | None, options: Options) -> None:
        if file is None:
            raise UnsupportedError("A worksheet is a PDF. Name one with -o, as in -o worksheet.pdf.")
        check_worksheet_names(file, self.key)
        if options.trimmed or not options.heading:
            raise UnsupportedError("A worksheet is whole. Leave out --depth, --subtree and --no-heading.")

    def write(self, subject: Subject, file: Path, options: Options, control: Control) -> Path:
        """Returns the path of the answer key."""
        # Imported here so that a command loads the other's puzzle only when it must.
        from balance_app.balls import Plan, solve
        from balance_app.export.balls.textbook import LESSON_SIZES, PartsLesson
        from balance_app.export.worksheet import Exercise, Worksheet, export_worksheet

        found: Any = subject.solution
        plain = Options(title=options.title, paper=options.paper)
        if self.textbook:
            if (
                not isinstance(found, Plan)
                or found.given
                or found.fixed
                or not _is_lesson(found.puzzle.stated, options)
            ):
                raise UnsupportedError(
                    "The lesson is about parts, of which one is heavy or one is light, with no other rule. "
                    "Try: balls 28 --fake heavy --textbook -o lesson.pdf"
                )
            last = found.puzzle.balls
            smaller = (
                [size for size in LESSON_SIZES if size < last] if self.warm_ups is None else self.warm_ups
            )
            lesson = PartsLesson([*smaller, last], found.puzzle.fake)
            return export_worksheet(lesson, file, plain, control, key=self.key)
        first: list[Exercise] = []
        for size in self.warm_ups or ():
            if not isinstance(found, Plan):
                raise UnsupportedError("Salt has warm-ups of its own. Leave out --warm-up, or give “none”.")
            first.append(Exercise(solve(found.puzzle.with_balls(size), control=control)))
        usual, in_words = self.warm_ups is None, options.style is Style.WORDS
        sheet = Worksheet("", [*first, found], self.ask_fewest, usual, in_words)
        return export_worksheet(sheet, file, replace(plain, noun=options.noun), control, key=self.key)


def _is_lesson(rules: dict[str, object], options: Options) -> bool:
    unnamed = click.get_current_context().get_parameter_source("noun") is ParameterSource.DEFAULT
    in_its_words = (unnamed or options.noun is Noun.PARTS) and options.style is not Style.WORDS
    return in_its_words and rules.keys() - {"balls"} == {"fake"}


def parse_warm_ups(text: str | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    words = re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", text).lower())
    if words == ["none"]:
        return ()
    if not words or not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise MalformedError(
            "“{text}” does not name warm-ups. Give numbers of balls, such as 3,9, or “none”.", text=text[:60]
        )
    return tuple(map(int, words))


def sheet_options() -> list[Callable[[F], F]]:
    return [
        click.option(
            "--worksheet",
            is_flag=True,
            help=_("Make the PDF a worksheet, and write its answer key beside it."),
        ),
        click.option("--ask-fewest", is_flag=True, help=_("A worksheet that asks for the fewest weighings.")),
        click.option(
            "--warm-up",
            metavar="N,N|none",
            help=_("The numbers of balls that a worksheet begins with (default: one or two small ones)."),
        ),
        click.option(
            "--textbook", is_flag=True, help=_("The one-page lesson 找次品, on one heavy or one light part.")
        ),
        click.option(
            "--key",
            type=click.Path(path_type=Path, readable=False),
            metavar=_("FILE"),
            help=_("Write the answer key here, and not to a new file beside the worksheet."),
        ),
    ]
