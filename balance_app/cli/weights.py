"""The `weights` command, and what `bags` shares with it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from balance_app.cli.options import (
    EXIT_STATUS,
    adapted,
    options_to_go_on,
    solver_options,
    stacked,
    watched_search,
)
from balance_app.cli.output import Output, output_options, print_out
from balance_app.errors import IllegalError, InputError, UnsupportedError
from balance_app.export.weights.subject import FORMATS, ChoiceSubject, WeightsSubject
from balance_app.export.writing import check_format
from balance_app.search import Status
from balance_app.text import _
from balance_app.weights import Pans, Puzzle, WeightsPuzzle, reach, solve
from balance_app.weights.model.numbers import MAX_MASS, parse_numbers
from balance_app.weights.model.puzzle import MAX_WEIGHTS

shared_options = stacked(
    solver_options,
    click.option(
        "--until-proved",
        is_flag=True,
        help=_("Keep searching until the answer is proved the best, or the time limit is reached."),
    ),
    output_options,
)


def without_trees(**helps: str) -> Callable[[click.Command], click.Command]:
    return adapted(
        ["most_weighings", "depth", "subtree", "textbook"],
        summary=_("Leave out the table."),
        file=_("Write to a file, in the format that its extension names: {extensions}.").format(
            extensions=" ".join(form.extension for form in FORMATS)
        ),
        **helps,
    )


@contextmanager
def naming_the_option() -> Iterator[None]:
    """An error about one of the command's parameters begins with it, as it is typed."""
    try:
        yield
    except InputError as error:
        for each in (context := click.get_current_context()).command.params:
            if each.name == error.field:
                name = each.opts[-1] if isinstance(each, click.Option) else each.make_metavar(context)
                raise type(error)("{option}: {cause}", option=name.strip("[]"), cause=error) from error
        raise


def solve_and_report(
    puzzle: Puzzle,
    most: int | None,
    time_limit: float,
    until_proved: bool,
    output: Output,
    all_sets: bool = False,
) -> None:
    if output.written:
        check_format(output.written, FORMATS)
    with watched_search(time_limit) as control:
        control.until_proved = until_proved
        result = solve(puzzle, most, all_sets=all_sets, control=control)
        printout = output.deliver(WeightsSubject(result), control)
    print_out(printout)
    if result.status is not Status.IMPOSSIBLE and not (result.sets_complete if all_sets else result.optimal):
        output.tell_how_to_go_on(
            options_to_go_on(result.stopped, time_limit, add_until_proved=not until_proved)
        )
    raise SystemExit(EXIT_STATUS[result.status])


class _Weights(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Read `--have 1 4 6` and `--have 1, 4, 6` as one list, and not as one weight and two loads."""
        joined: list[str] = []
        for word in args:
            have = joined[-1] if joined[-2:-1] == ["--have"] else ""
            spaced = re.fullmatch(r"[\d ]+", have) and word.isdecimal()
            if have and (spaced or (have[-1] in ",，、" and word[:1].isdecimal())):
                joined[-1] += f" {word}"
            else:
                joined += word.split("=", 1) if word.startswith("--have=") else [word]
        return super().parse_args(ctx, joined)


@without_trees(
    ask_fewest=_("A worksheet that asks for the fewest weights."),
    warm_up=_("The heaviest load of each puzzle that a worksheet begins with (default: two small ones)."),
)
@click.command(
    cls=_Weights,
    help=_(
        "Choose the fewest weights that weigh every load. LOADS are whole numbers, such as 1-40 or 3,7,20."
    ),
    short_help=_("Choose the fewest weights that weigh every load."),
)
@click.argument("loads", nargs=-1, metavar=_("LOADS"))
@click.option(
    "--pans",
    type=click.Choice(Pans, case_sensitive=False),
    default=Pans.BOTH,
    help=_("both: weights may also stand beside the load (the default). one: they may not."),
)
@click.option(
    "--infer",
    is_flag=True,
    help=_("The load is one of the list, and may be weighed many times to work out which."),
)
@click.option("--per-pan", type=int, metavar="P", help=_("At most P weights on a pan."))
@click.option("--spare", type=int, default=0, metavar="S", help=_("They must still work if any S are lost."))
@click.option(
    "--total", type=int, metavar="T", help=_("The weights are all the pieces of one stone of mass T.")
)
@click.option("--all", "all_sets", is_flag=True, help=_("List every set with the fewest weights."))
@click.option(
    "--have",
    multiple=True,
    metavar=_("MASSES"),
    help=_("Say what these weights, such as 1,4,6, can weigh. With LOADS, say which of those they cannot."),
)
@click.option("--most", type=int, metavar="K", help=_("Use at most K weights."))
@shared_options
@naming_the_option()
def weights(
    loads: tuple[str, ...],
    pans: Pans,
    infer: bool,
    per_pan: int | None,
    spare: int,
    total: int | None,
    all_sets: bool,
    have: tuple[str, ...],
    most: int | None,
    time_limit: float,
    until_proved: bool,
    output: Output,
) -> None:
    if not (loads or have):
        raise IllegalError("Give the loads, such as 1-40, or your own weights, such as --have 1,4,6.")
    if not have:
        puzzle = WeightsPuzzle(" ".join(loads), pans, infer, per_pan, spare, total)
        if puzzle.load_count == 1 < puzzle.heaviest:
            hint = _("That is one load. For every load up to it, write 1-{load}.")
            click.echo(hint.format(load=puzzle.heaviest), err=True)
        solve_and_report(puzzle, most, time_limit, until_proved, output, all_sets)
    if all_sets or most is not None or until_proved or output.sheet:
        raise UnsupportedError(
            "--have only checks your weights. Leave out --all, --most, --until-proved and the worksheet."
        )
    masses = parse_numbers(" ".join(have), "have", MAX_WEIGHTS)
    if min(masses, default=0) < 1:
        raise IllegalError("Choose at least one weight, of 1 g or more.", field="have")
    every = f"1-{min(max(sum(masses), 2 * infer), MAX_MASS)}"
    puzzle = WeightsPuzzle(" ".join(loads) or every, pans, infer, per_pan, spare, total)
    with watched_search(time_limit) as control:
        reached = reach(puzzle, masses, with_loads=bool(loads), control=control)
        printout = output.deliver(ChoiceSubject(puzzle, reached.weights, reached), control)
    print_out(printout)
    raise SystemExit(EXIT_STATUS[reached.status])
