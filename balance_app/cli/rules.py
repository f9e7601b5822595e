"""The options that state a ball puzzle and its position."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import click
import msgspec

from balance_app.balls import Puzzle, PuzzleFile, Result, load_puzzle, parse_result
from balance_app.balls.model.groups import groups_within
from balance_app.balls.presets import preset_files, presets
from balance_app.cli.options import F
from balance_app.errors import MalformedError
from balance_app.text import _
from balance_app.text.balls.rules import flag, rules


def rule_options(command: F) -> F:
    """Adds a parameter named after each rule but `balls`, which each command takes in its own way."""
    for rule in reversed(rules()):
        choices = [*map(str, rule.values)] if isinstance(rule.values, Mapping) else None
        kind = str if rule.takes_text else int if rule.values else bool
        if rule.name != "balls":
            command = click.option(
                flag(rule.name),
                type=click.Choice(choices, case_sensitive=False) if choices else kind,
                is_flag=rule.values is None,
                default=rule.default,
                metavar=rule.metavar,
                help=rule.help,
            )(command)
    return command


def stated_rules(options: Mapping[str, Any]) -> dict[str, Any]:
    """Those that were typed."""
    source = click.get_current_context().get_parameter_source
    stated = {
        name: value
        for name, value in options.items()
        if source(name) is not click.core.ParameterSource.DEFAULT
    }
    return stated | (
        {"fakes": int(fakes)} if (fakes := stated.get("fakes", "")).isdecimal() and len(fakes) < 10 else {}
    )


def puzzle_argument() -> Callable[[F], F]:
    return click.argument("source", metavar=_("N|FILE.toml|PRESET"))


def posed(source: str, options: Mapping[str, Any]) -> PuzzleFile:
    """The puzzle that a number of balls, a file or a preset's name stands for. Flags change its rules."""
    stated = stated_rules(options)
    if re.fullmatch(r"\s*[-+]?\d(_?\d){0,99}\s*", source):
        return PuzzleFile(Puzzle(int(source), **stated))
    if Path(source).suffix[1:2].isalpha() or Path(source).is_file():
        file = load_puzzle(source)
    elif (name := source.lower().replace("-", "_")) in presets():
        file = preset_files()[name]
    else:
        raise MalformedError(
            "“{text}” is not a whole number of balls, a puzzle file or a preset. The presets are: {names}.",
            text=source[:60],
            names=" ".join(presets()),
        )
    puzzle = Puzzle(**msgspec.structs.asdict(file.puzzle) | stated)
    return file._replace(puzzle=puzzle, groups=groups_within(puzzle, file.groups))


def given_results(puzzle: Puzzle, texts: Sequence[str]) -> list[Result]:
    return [parse_result(text, digital=puzzle.digital) for text in texts]


def given_option(command: F) -> F:
    return click.option(
        "--given",
        multiple=True,
        metavar='"1 2 > 3 4"',
        help=_("A weighing already made: > left heavy, = balanced, < right heavy. Repeat it for each.")
        + " "
        + _('On a digital scale: "1 2 reads -1".'),
    )(command)
