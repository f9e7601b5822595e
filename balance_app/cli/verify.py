"""`balance-app verify`: check a plan by replaying every case."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import asdict

from balance_app.balls import Puzzle, load_puzzle
from balance_app.balls.check import check_exported
from balance_app.balls.formats.document import PLAN_FORMAT
from balance_app.cli.options import EXIT_WRONG_PLAN, watched_search
from balance_app.cli.rules import rule_options, stated_rules
from balance_app.errors import MalformedError, UnsupportedError
from balance_app.files import json_format, read_text, without_fence
from balance_app.plan_text import check_plan_text, is_about_the_statement
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.balls.checking import report_sentence, unchecked_lines
from balance_app.text.balls.reading import (
    in_its_labels,
    reading_lines,
    tree_as_read,
    typed_plan_lines,
    typed_verdict,
    unread_text,
)
from balance_app.text.balls.statement import puzzle_statement

if TYPE_CHECKING:
    from balance_app.play.kind import Verifier


@click.command(help=_("Check this program's JSON, or a plan for balls in your own words."))
@click.argument("file", metavar=_("FILE"), type=click.Path(path_type=Path, readable=False))
@click.option("--balls", type=int, metavar="N", help=_("The number of balls, if the plan leaves some out."))
@click.option(
    "--puzzle",
    "puzzle_file",
    type=click.Path(path_type=Path, readable=False),
    metavar=_("FILE.toml"),
    help=_("Check the plan against the puzzle in this file."),
)
@rule_options
def verify(file: Path, puzzle_file: Path | None, **rules: Any) -> None:
    text, stated = without_fence(read_text(file)), stated_rules(rules)
    puzzle = None
    if puzzle_file:
        puzzle = Puzzle(**asdict(load_puzzle(puzzle_file).puzzle) | stated)
        stated = asdict(puzzle)
    with watched_search(None) as control:
        match json_format(text):
            case None:
                valid = _verify_typed(text, stated, control)
            case str(name) if verifier := _verifier_of(name):
                _refuse_other_rules(None, stated)
                valid, verdict = verifier(text, control)
                click.echo(verdict)
            case _:
                valid = _verify_exported(text, stated, puzzle, control)
    raise SystemExit(0 if valid else EXIT_WRONG_PLAN)


def _verify_typed(text: str, stated: dict[str, Any], control: Control) -> bool:
    if "balls" not in stated and (
        isinstance(stated.get("fakes"), str) or stated.keys() & {"how_many", "ball"}
    ):
        raise UnsupportedError(
            "Under these rules the plan cannot tell how many balls there are. Add --balls."
        )
    rules = Puzzle(**{"balls": stated.get("fakes", 1)} | stated)
    stated = {name: getattr(rules, name) for name in stated}
    try:
        typed, checked = check_plan_text(text, rules, stated.get("balls"), control=control)
    except (MalformedError, UnsupportedError) as error:
        remedy = _("If the line states a puzzle, give that puzzle with --puzzle FILE.toml or as options.")
        in_the_window = _(
            "To get a verdict anyway, paste the text into Solver > Check my plan in the window, and press "
            "“Enter its weighings”. It then asks you for them one at a time."
        )
        lines = [unread_text(error), remedy if is_about_the_statement(error, text) else in_the_window]
        raise type(error)("{problem}", problem="\n".join(lines)) from error
    _refuse_other_rules(typed.puzzle, stated)
    with in_its_labels(typed):
        lines = [*typed_plan_lines(typed), "", *tree_as_read(typed), "", *reading_lines(typed)]
        click.echo("\n".join([*lines, typed_verdict(checked)]))
    return checked.report.fault is None


def _verify_exported(text: str, stated: dict[str, Any], puzzle: Puzzle | None, control: Control) -> bool:
    checked = check_exported(text, control, puzzle)
    _refuse_other_rules(checked.puzzle, stated)
    click.echo(puzzle_statement(checked.puzzle))
    click.echo("\n".join([report_sentence(checked.report), *unchecked_lines(checked)]))
    return checked.report.fault is None


def _verifier_of(name: str) -> "Verifier | None":
    """A plan for balls is checked here, since the options bear on it."""
    if name == PLAN_FORMAT.format:
        return None
    from balance_app.play.kinds import KINDS  # Every game takes a while to load.

    return next((kind.verifiers()[name] for kind in KINDS if name in kind.verifiers()), None)


def _refuse_other_rules(puzzle: Puzzle | None, stated: dict[str, Any]) -> None:
    for name, value in stated.items():
        if puzzle is None or getattr(puzzle, name) != value:
            raise UnsupportedError(
                "The file states its own rules, and {option} differs from them. Leave the option out.",
                option="--" + name.replace("_", "-"),
            )
