"""The `salt` command."""

from contextlib import suppress
from dataclasses import replace

import click

from balance_app.cli.options import EXIT_STATUS, options_to_go_on, solver_options, watched_search
from balance_app.cli.output import Output, output_options, print_out
from balance_app.errors import IllegalError, MalformedError, UnsupportedError
from balance_app.export import Format, Scope
from balance_app.export.salt.subject import SaltSubject
from balance_app.salt import Rules, SaltResult, SaltTree, parse_puzzle, solve
from balance_app.search import Control, Status, StoppedError
from balance_app.text import _


@click.command(
    help=_(
        "Divide salt into heaps in the fewest weighings. TOTAL is a mass, such as 140 or 9 kg, "
        "or “bag” for salt of unknown mass."
    ),
    short_help=_("Divide salt into heaps in the fewest weighings."),
)
@click.argument("total", nargs=-1, required=True, metavar=_("TOTAL"))
@click.option(
    "--weights",
    multiple=True,
    metavar=_("MASSES"),
    help=_("The weights, such as 2,7 or “50g 200g” (default: none)."),
)
@click.option(
    "--targets",
    multiple=True,
    required=True,
    metavar=_("MASSES"),
    help=_("The heaps to make, such as 50,90 or 10x2."),
)
@click.option(
    "--rules",
    type=click.Choice(Rules, case_sensitive=False),
    default=Rules.FREE,
    help=_(
        "free: all that a real balance allows (the default). "
        "split: only share one of the two newest heaps between the pans."
    ),
)
@click.option("--all", "all_shortest", is_flag=True, help=_("List every shortest solution, simplest first."))
@click.option(
    "--solution",
    "number",
    type=int,
    metavar="K",
    help=_("Only solution K, as --all and the window number them. In drawings, a strip of pictures."),
)
@click.option(
    "--tree/--no-tree",
    "whole_tree",
    default=None,
    help=_("Show the whole tree of the split rules, not only solutions (default: in drawings, with --all)."),
)
@solver_options
@output_options
def salt(
    total: tuple[str, ...],
    weights: tuple[str, ...],
    targets: tuple[str, ...],
    rules: Rules,
    all_shortest: bool,
    number: int | None,
    whole_tree: bool | None,
    most_weighings: int | None,
    time_limit: float,
    output: Output,
) -> None:
    if sum(word[:1].isdigit() for word in total) > 1:
        raise MalformedError(
            "TOTAL is one mass, but “{text}” has several. "
            "Write a list with no spaces, as in 2,7, or in quotes.",
            text=" ".join(total)[:60],
        )
    puzzle = parse_puzzle(" ".join(total), ";".join(weights), ";".join(targets), rules)
    split = puzzle.rules is Rules.SPLIT
    if whole_tree and not split:
        raise UnsupportedError(
            "The whole tree is too large under free rules. Add --rules split, or use --all."
        )
    if number is not None and (all_shortest or whole_tree):
        raise UnsupportedError("--solution gives one solution. Leave out --all and --tree.")
    if number is not None and number < 1:
        raise IllegalError("Solutions are numbered from 1.")
    if output.written is Format.CSV:
        raise UnsupportedError(
            "CSV is for the table of a fixed plan for balls. For salt, choose a format such as .txt or .pdf."
        )
    if whole_tree is None:
        whole_tree = all_shortest and output.written in (Format.SVG, Format.PNG, Format.PDF, Format.DOT)
    with watched_search(time_limit) as control:
        result = solve(puzzle, most_weighings, all_shortest=all_shortest or bool(number), control=control)
        if number:
            subject = _with_solution(result, number)
            scope = subject.scopes[0]
        else:
            tree = _searched_tree(result) if split else None
            levels = _levels(tree, control) if tree and all_shortest else None
            subject = SaltSubject(result, tree, levels=levels, chosen=next(iter(result.solutions), None))
            scope = Scope.TREE if tree and whole_tree else Scope.SOLUTIONS
        printout = output.within(scope).deliver(subject, control)
    print_out(printout)
    output.tell_how_to_go_on(options_to_go_on(result.reason, time_limit))
    raise SystemExit(EXIT_STATUS[result.status])


def _with_solution(result: SaltResult, number: int) -> SaltSubject:
    """A search that was stopped has no numbers to give."""
    if not result.all_shortest:
        return SaltSubject(replace(result, solutions=()))
    if number > len(result.solutions):
        raise IllegalError(
            "There is no solution {number}. The shortest solutions are numbered from 1 to {last}.",
            number=number,
            last=len(result.solutions),
        )
    return SaltSubject(result, chosen=result.solutions[number - 1])


def _searched_tree(result: SaltResult) -> SaltTree | None:
    """Down to the solutions, or to the limit; nothing if the search did not get that far."""
    depth = result.most_weighings if result.weighings is None else result.weighings
    return None if depth is None or result.status is Status.STOPPED else SaltTree(result.puzzle, depth)


def _levels(tree: SaltTree, control: Control) -> list[int] | None:
    """The size of the whole tree; nothing if time runs out."""
    with suppress(StoppedError):
        return tree.levels(control)
    return None
