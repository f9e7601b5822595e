"""The options that make a solving command write a worksheet."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click
from click.core import ParameterSource

from balance_app.cli.options import F
from balance_app.errors import MalformedError, UnsupportedError
from balance_app.export import Noun, Options, Style, Subject
from balance_app.export.writing import check_worksheet_names
from balance_app.search import Control
from balance_app.text import _


class SheetRequest(NamedTuple):
    """The worksheet options as they were given. `warm_ups` are sizes, or `None` for the usual ones."""

    textbook: bool
    ask_fewest: bool
    warm_ups: tuple[int, ...] | None
    key: Path | None

    def check(self, file: Path | None, options: Options) -> None:
        if file is None:
            raise UnsupportedError("A worksheet is a PDF. Name one with -o, as in -o worksheet.pdf.")
        check_worksheet_names(file, self.key)
        if options.trimmed:
            raise UnsupportedError("A worksheet is whole. Leave out --depth and --subtree.")
        if not options.heading:
            raise UnsupportedError("A worksheet is whole. Leave out --no-heading.")

    def write(self, subject: Subject, file: Path, options: Options, control: Control) -> Path:
        """Write the worksheet on the subject's puzzle, and its answer key. Returns the key's path."""
        # Imported here so that a command starts quickly when it makes no worksheet.
        from balance_app.export.exercise import Exercise, Solved
        from balance_app.lessons.worksheet import Worksheet, export_worksheet, parts_for

        solved = subject.solution
        assert isinstance(solved, Solved)
        plain = Options(title=options.title, paper=options.paper)
        if self.textbook:
            from balance_app.export.balls.textbook import lesson_for

            lesson = lesson_for(solved, self.warm_ups, in_its_words=_allows_textbook_wording(options))
            return export_worksheet(lesson, file, plain, control, key=self.key)
        parts = parts_for(solved.puzzle)
        first = [parts.warm_up_of_size(solved.puzzle, size) for size in self.warm_ups or ()]
        usual, in_words = self.warm_ups is None, options.style is Style.WORDS
        sheet = Worksheet(
            "", [*first, Exercise(solved, groups=subject.groups)], self.ask_fewest, usual, in_words
        )
        return export_worksheet(sheet, file, replace(plain, noun=options.noun), control, key=self.key)


def _allows_textbook_wording(options: Options) -> bool:
    """The lesson speaks of parts and tells sizes, so the user must have asked for nothing else."""
    unnamed = click.get_current_context().get_parameter_source("noun") is ParameterSource.DEFAULT
    return (unnamed or options.noun is Noun.PARTS) and options.style is not Style.WORDS


def parse_warm_ups(text: str | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    words = re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", text).lower())
    if words == ["none"]:
        return ()
    if not words or not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise MalformedError(
            "“{text}” does not name warm-ups. Give their sizes, such as 3,9, or “none”.", text=text[:60]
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
