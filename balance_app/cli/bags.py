"""The `bags` command."""

import click

from balance_app.cli.output import Output
from balance_app.cli.weights import naming_the_option, shared_options, solve_and_report, without_trees
from balance_app.text import _
from balance_app.weights import BagsPuzzle, Fake, Least


@without_trees(
    ask_fewest=_("A worksheet that asks for the fewest coins."),
    warm_up=_("The numbers of bags that a worksheet begins with (default: one small one)."),
)
@click.command(
    help=_(
        "Find the false bags among N in one reading of a digital scale: how many coins to take from each."
    ),
    short_help=_("Find the false bags of coins in one reading."),
)
@click.argument("bags", type=int, metavar="N")
@click.option(
    "--fake",
    type=click.Choice(Fake, case_sensitive=False),
    default=Fake.LIGHT,
    help=_("How the false coins differ, each by 1 g (default: light)."),
)
@click.option(
    "--fakes",
    default="1",
    metavar="M",
    help=_("How many bags are false: a number, a range such as 0-2, or any (default: 1)."),
)
@click.option(
    "--least",
    type=click.Choice(Least, case_sensitive=False),
    default=Least.TOTAL,
    help=_("total: take the fewest coins in all (the default). largest: the fewest from any one bag."),
)
@click.option("--coins", type=int, metavar="C", help=_("A bag holds only C coins."))
@click.option(
    "--most",
    type=int,
    metavar="K",
    help=_("Take at most K coins: in all, or with --least largest from one bag."),
)
@shared_options
@naming_the_option()
def bags(
    bags: int,
    fake: Fake,
    fakes: str,
    least: Least,
    coins: int | None,
    most: int | None,
    time_limit: float,
    until_proved: bool,
    output: Output,
) -> None:
    solve_and_report(BagsPuzzle(bags, fake, fakes, least, coins), most, time_limit, until_proved, output)
