"""`balance-app balls`: solve a ball puzzle."""

from collections import deque
from dataclasses import replace
from typing import Any

import click

from balance_app.balls import Method, Plan, solve
from balance_app.balls.plans.group_sizes import check_divisible
from balance_app.cli.options import EXIT_STATUS, options_to_go_on, solver_options, watched_search
from balance_app.cli.output import Output, output_options, print_out
from balance_app.cli.rules import given_option, given_results, posed, puzzle_argument, rule_options
from balance_app.errors import UnsupportedError
from balance_app.export import Format, Noun, Style
from balance_app.export.balls.subject import BallSubject
from balance_app.search import Status
from balance_app.text import _
from balance_app.text.balls.plans import has_gap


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
@click.option(
    "--until-proved",
    is_flag=True,
    help=_("Keep searching until the fewest weighings are proved, or the time limit is reached."),
)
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
    until_proved: bool,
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
        so_far: deque[Plan] = deque(maxlen=1)
        control.until_proved, control.improved = until_proved, so_far.append
        plan = solve(
            puzzle,
            Method.FIXED if fixed else method,
            given=given_results(puzzle, given),
            most_weighings=allowed if most_weighings is None else most_weighings,
            control=control,
        )
        if control.cancelled and so_far:
            from balance_app.play.balls.plans import best_of  # It brings in the whole game.

            plan = best_of(so_far[0], plan)
        printout = output.deliver(BallSubject(plan, groups=groups), control)
    print_out(printout)
    if has_gap(plan) or plan.status is Status.STOPPED:
        # A search that told of no plan on the way to its last does not shorten plans.
        more_effort = method is Method.OPTIMAL and not until_proved and bool(so_far or not has_gap(plan))
        options = options_to_go_on(plan.finding.stopped, time_limit, add_until_proved=more_effort)
        output.tell_how_to_go_on(options, has_plan=has_gap(plan))
    raise SystemExit(EXIT_STATUS[plan.status])
