"""`balance-app mark`: a table of the homework that pupils handed in."""

from glob import glob
from os.path import lexists
from pathlib import Path

import click
from rich.cells import cell_len

from balance_app.cli.options import watched_search
from balance_app.errors import UnsupportedError
from balance_app.lessons import marking
from balance_app.lessons.marking import Markbook, file_name, passed_over_heading
from balance_app.lessons.wording import marks_legend, no_proof_against_cheating
from balance_app.text import _

_PATH = click.Path(path_type=Path, readable=False)
_EXISTING_PATH = click.Path(exists=True, path_type=Path)


def _expand(context: click.Context, parameter: click.Parameter, words: tuple[str, ...]) -> list[object]:
    """PowerShell and cmd leave `*` and `?` to the program. Brackets are just part of a name there."""
    names: list[str] = []
    for word in words:
        matches = [] if lexists(word) else glob(word.replace("[", "[[]"))  # noqa: PTH207 - it may be absolute
        names += sorted(matches) or [word]
    return [_EXISTING_PATH.convert(name, parameter, context) for name in names]


@click.command(help=_("Mark handed-in homework, from files, folders or zip files, by replaying it."))
@click.argument("paths", nargs=-1, required=True, metavar=_("PATH..."), callback=_expand)
@click.option(
    "--set",
    "set_file",
    type=_PATH,
    metavar=_("FILE.balanceset"),
    help=_("The set that was given out (default: the one that most files hold)."),
)
@click.option("-o", "--output", type=_PATH, metavar=_("FILE.csv"), help=_("Also write the table as CSV."))
def mark(paths: list[Path], set_file: Path | None, output: Path | None) -> None:
    if output and output.suffix.lower() != ".csv":
        raise UnsupportedError("The table is written as CSV. Give a name that ends in .csv.")
    with watched_search(None) as control:
        markbook = marking.mark(paths, set_file, control)
    if output:
        markbook.save_csv(output)
    click.echo("\n".join(_lines(markbook)))


def _lines(markbook: Markbook) -> list[str]:
    tables = [[[_printable(cell) for cell in row] for row in markbook.rows(each)] for each in markbook.sheets]
    every_row = [markbook.header(), *(row for rows in tables for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*every_row, strict=True)]

    def aligned(row: list[str]) -> str:
        cells = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        return "  " + "  ".join(cells).rstrip()

    lines = [_printable(markbook.title), "", aligned(markbook.header())]
    for sheet, rows in zip(markbook.sheets, tables, strict=True):
        lines += [_printable(sheet.headline), *map(aligned, rows)]
    if markbook.passed_over:
        lines += [
            "",
            passed_over_heading(),
            *(f"  {_printable(file_name(each))}" for each in markbook.passed_over),
        ]
    return [*lines, "", marks_legend(), no_proof_against_cheating()]


def _printable(cell: object) -> str:
    """A name must not be able to start a row of its own, or to drive the terminal."""
    return "".join(sign if sign.isprintable() else " " for sign in str(cell))
