"""`balance-app balls`: solve a ball puzzle."""

from dataclasses import replace
from typing import Any

import click

from balance_app.balls import Method, solve
from balance_app.balls.plans.group_sizes import check_divisible
from balance_app.cli.options import EXIT_STATUS, solver_options, watched_search
from balance_app.cli.output import Output, output_options, print_out
from balance_app.cli.rules import given_option, given_results, posed, puzzle_argument, rule_options
from balance_app.errors import UnsupportedError
from balance_app.export import Format, Noun, Style
from balance_app.export.balls.subject import BallSubject
from balance_app.text import _


@click.command(
    help=_("Find the fake among N balls in the fewest weighings, or solve any puzzle from a file.")
)
@puzzle_argument()
@rule_options
@click.option(
    "--method",
    type=click.Choice([method for method in Method if method is not Method.FIXED], case_sensitive=False),
    default=Method.OPTIMAL,
    help=_("How to choose the weighings (default: optimal)."),
)
@click.option("--fixed", is_flag=True, help=_("Choose every weighing in advance."))
@click.option(
    "--style",
    type=click.Choice(Style, case_sensitive=False),
    default=Style.TREE,
    help=_("Show the plan as a tree (the default), in words, or as sizes such as 9(3,3,3)."),
)
@click.option(
    "--noun",
    type=click.Choice(Noun, case_sensitive=False),
    default=Noun.BALLS,
    help=_("What to call the things weighed (default: balls)."),
)
@given_option
@solver_options
@output_options
def balls(
    source: str,
    method: Method,
    fixed: bool,
    style: Style,
    noun: Noun,
    given: list[str],
    most_weighings: int | None,
    time_limit: float,
    output: Output,
    **rules: Any,
) -> None:
    if fixed and method is not Method.OPTIMAL:
        raise UnsupportedError("A fixed plan has a method of its own. Leave out --method or --fixed.")
    if output.written is Format.CSV and not fixed:
        raise UnsupportedError(
            "CSV holds the decoding table of a fixed plan. Add --fixed, or choose another format."
        )
    output = output.worded(style, noun)
    puzzle, title, allowed, groups = posed(source, rules)
    output = replace(output, options=replace(output.options, title=output.options.title or title))
    if style is Style.SIZES:
        check_divisible(puzzle, fixed)
    with watched_search(time_limit) as control:
        plan = solve(
            puzzle,
            Method.FIXED if fixed else method,
            given=given_results(puzzle, given),
            most_weighings=allowed if most_weighings is None else most_weighings,
            control=control,
        )
        printout = output.deliver(BallSubject(plan, groups=groups), control)
    print_out(printout)
    raise SystemExit(EXIT_STATUS[plan.status])
