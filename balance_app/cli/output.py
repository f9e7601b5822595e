"""What the solving commands print, and the files that they write."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from balance_app.cli.options import EXIT_STATUS, stacked
from balance_app.cli.sheets import SheetRequest, parse_warm_ups, sheet_options
from balance_app.errors import LimitError
from balance_app.export import (
    Format,
    Noun,
    Options,
    Paper,
    Scope,
    Style,
    Subject,
    check_destination,
    export,
    parse_subtree,
    render,
    stream,
)
from balance_app.export.writing import check_heading, check_style
from balance_app.search import Control, Status
from balance_app.text import _, error_sentence


@dataclass(frozen=True)
class Output:
    """Where a command's result goes. The `options` shape the `file` or, with none, what is printed."""

    options: Options
    printed: Format
    file: Path | None
    written: Format | None
    """The format of the file."""
    sheet: SheetRequest | None = None

    def within(self, scope: Scope) -> "Output":
        return replace(self, options=replace(self.options, scope=scope))

    def worded(self, style: Style, noun: Noun) -> "Output":
        options = replace(self.options, style=style, noun=noun)
        check_style(self.written or self.printed, options)
        return replace(self, options=options)

    def deliver(self, subject: Subject, control: Control) -> Iterable[bytes]:
        """Write any file, and return what to print. `control` is that of the search, which has ended."""
        control.lift_time_limit()
        interrupted = control.cancelled
        if interrupted:
            control.cancelled = False  # Ctrl+C ended the search; what it had found is still wanted.
        has_tree = Format.SVG in subject.formats(self.options.scope)
        options = self.options if has_tree else replace(self.options, subtree=(), depth=None)
        if self.file is None:
            return self._printout(subject, options, control)
        brief = Options(
            scope=options.scope, noun=options.noun, summary=options.summary or self.printed is Format.TEXT
        )
        if self.file.exists() and (interrupted or subject.was_stopped):
            click.echo(render(subject, self.printed, brief, control), nl=False)
            kept = _(
                "The search was stopped, so {path} was left as it was. To save this result, name a new file."
            )
            click.echo(kept.format(path=self.file), err=True)
            # Even with a plan in hand: status 0 would tell a script that the file holds it.
            raise SystemExit(EXIT_STATUS[Status.STOPPED])
        if self.sheet and (has_tree or not subject.was_stopped):
            key = self.sheet.write(subject, self.file, options, control)
            click.echo(_("The answer key is in {path}.").format(path=key), err=True)
        elif has_tree or self.written in (Format.TEXT, Format.JSON):
            export(subject, self.file, options, control)
        else:
            click.echo(_("There is no solution, so {path} was not written.").format(path=self.file), err=True)
        return stream(subject, self.printed, brief, control)

    def tell_how_to_go_on(self, options: str, *, has_plan: bool = False) -> None:
        """On standard error, so that what is printed is only the result."""
        if not options or self.printed is Format.JSON:
            return
        if has_plan:
            template = _("To keep searching for the fewest weighings, run it again with {options}.")
        else:
            template = _("To keep searching, run it again with {options}.")
        click.echo(template.format(options=options), err=True)

    def _printout(self, subject: Subject, options: Options, control: Control) -> Iterable[bytes]:
        try:
            return stream(subject, self.printed, options, control)
        except LimitError as error:
            if self.printed is Format.JSON or options.trimmed:
                raise
            # The answer is worth having even where its tree is too large to print.
            click.echo(_("The tree is left out. {cause}").format(cause=error_sentence(error)), err=True)
            return stream(subject, self.printed, replace(options, summary=True), control)


def print_out(pieces: Iterable[bytes]) -> None:
    for piece in pieces:
        click.echo(piece, nl=False)


def output_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the parameter `output`. A file that cannot be written is refused before the command starts."""

    @wraps(command)
    def with_output(
        *,
        as_json: bool,
        summary: bool,
        file: Path | None,
        title: str,
        no_heading: bool,
        paper: Paper,
        worksheet: bool,
        ask_fewest: bool,
        warm_up: str | None,
        key: Path | None,
        depth: int | None = None,
        subtree: str = "",
        textbook: bool = False,
        **others: Any,
    ) -> None:
        options = Options(
            subtree=parse_subtree(subtree),
            depth=depth,
            title=title,
            heading=not no_heading,
            paper=paper,
            summary=summary,
        )
        written = check_destination(file) if file else None
        check_heading(written or Format.TEXT, options)
        sheet = None
        if worksheet or textbook or ask_fewest or key or warm_up is not None:
            sheet = SheetRequest(textbook, ask_fewest, parse_warm_ups(warm_up), key)
            sheet.check(file, options)
        printed = Format.JSON if as_json else Format.TEXT
        command(output=Output(options, printed, file, written, sheet), **others)

    return stacked(
        click.option("--json", "as_json", is_flag=True, help=_("Print JSON instead of text.")),
        click.option("--summary", is_flag=True, help=_("Leave out the tree or the solutions.")),
        click.option(
            "-o",
            "--output",
            "file",
            type=click.Path(path_type=Path, readable=False),
            metavar=_("FILE"),
            help=_("Write to a file, in the format that its extension names: {extensions}.").format(
                extensions=" ".join(form.extension for form in Format)
            ),
        ),
        click.option("--depth", type=int, metavar="D", help=_("Show only D weighings of the tree.")),
        click.option(
            "--subtree",
            default="",
            metavar=_("PATH"),
            help=_("Show only the part after these outcomes (L, B, R, as in LB) or branches (as in 2.1)."),
        ),
        click.option("--title", default="", metavar=_("TEXT"), help=_("A title of your own.")),
        click.option("--no-heading", is_flag=True, help=_("Leave the title and the notes out of a figure.")),
        click.option(
            "--paper",
            type=click.Choice(Paper, case_sensitive=False),
            default=Paper.A4,
            help=_("The paper for a PDF (default: a4)."),
        ),
        *sheet_options(),
    )(with_output)
