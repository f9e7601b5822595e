"""What the solving commands share: options, exit statuses and progress."""

import math
import signal
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TypeVar

import click

from balance_app.errors import IllegalError
from balance_app.search import DEFAULT_TIME_LIMIT, Control, Status, StopCause
from balance_app.text import _

EXIT_STATUS = {Status.SOLVED: 0, Status.IMPOSSIBLE: 1, Status.STOPPED: 3}
EXIT_WRONG_PLAN = 1
EXIT_BAD_INPUT = 2
EXIT_OWN_FAULT = 70
EXIT_CANNOT_PRINT = 74

_QUIET_SECONDS = 0.7
_SUGGESTED_SECONDS = 600

F = TypeVar("F", bound=Callable[..., object])


def stacked(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def adapted(without: Collection[str] = (), **helps: str) -> Callable[[click.Command], click.Command]:
    """Fits the shared options to a game, by their parameters' names: drops some, and rewords others."""

    def adapt(command: click.Command) -> click.Command:
        command.params = [each for each in command.params if each.name not in without]
        for option in command.params:
            if isinstance(option, click.Option):
                option.help = helps.get(str(option.name), option.help)
        return command

    return adapt


def solver_options(command: F) -> F:
    """Adds the parameters `most_weighings` and `time_limit`."""
    return stacked(
        click.option(
            "--weighings", "most_weighings", type=int, metavar="K", help=_("Use at most K weighings.")
        ),
        click.option(
            "--time-limit",
            type=float,
            default=DEFAULT_TIME_LIMIT,
            metavar=_("SECONDS"),
            help=_("Stop searching after this long (default: {seconds:g}).").format(
                seconds=DEFAULT_TIME_LIMIT
            ),
        ),
    )(command)


def options_to_go_on(cause: object, time_limit: float, *, add_until_proved: bool = False) -> str:
    """Those that take an unfinished search further; nothing if none can. `cause` is what stopped it."""
    if cause is StopCause.MEMORY or not (add_until_proved or cause is StopCause.TIME):
        return ""
    seconds = max(_SUGGESTED_SECONDS, 10 * time_limit if cause is StopCause.TIME else time_limit)
    return f"{'--until-proved ' * add_until_proved}--time-limit {seconds:.0f}"


@contextmanager
def watched_search(time_limit: float | None) -> Iterator[Control]:
    """A `Control` that Ctrl+C cancels, and that shows progress on a terminal once the wait is noticeable."""
    if time_limit is not None and (math.isnan(time_limit) or time_limit <= 0):
        raise IllegalError("The time limit must be more than 0 seconds.")
    with ExitStack() as cleanup:
        show_at = monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else math.inf

        def show_progress_once_slow() -> None:
            nonlocal show_at
            if monotonic() > show_at:
                from balance_app.cli.progress import live_progress

                show_at = math.inf
                cleanup.enter_context(live_progress(control))

        control = Control(time_limit, show_progress_once_slow)
        previous = signal.signal(signal.SIGINT, lambda *_args: control.cancel())
        cleanup.callback(signal.signal, signal.SIGINT, previous)
        yield control
        show_at = math.inf  # A long text still ticks as it is printed.
