"""The `balance-app` command: it opens the window, or runs a subcommand."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from balance_app import __version__
from balance_app.cli.language import LANGUAGE_CHOICE, localised
from balance_app.cli.options import EXIT_BAD_INPUT, EXIT_CANNOT_PRINT, EXIT_OWN_FAULT, EXIT_STATUS
from balance_app.errors import InputError
from balance_app.loading import loading
from balance_app.search import Status, StopCause, StoppedError
from balance_app.text import _, error_sentence
from balance_app.text.common import stop_sentence

_SUBCOMMANDS = ["balls", "salt", "weights", "bags", "guide", "verify", "mark"]


@contextmanager
def _unless_pipe_closes() -> Iterator[None]:
    """Click would answer a closed pipe with status 1, which means "impossible"."""
    try:
        yield
    except BrokenPipeError:
        raise SystemExit(EXIT_CANNOT_PRINT) from None


class _Commands(click.Group):
    """Loads only the subcommand that is asked for, and takes any other word as a file to open."""

    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        with _unless_pipe_closes():
            return super().make_context(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        with _unless_pipe_closes():
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _SUBCOMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _SUBCOMMANDS:
            return None
        with loading():
            return localised(getattr(import_module(f"balance_app.cli.{cmd_name}"), cmd_name))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        path = Path(args[0])
        if (
            args[0] not in _SUBCOMMANDS
            and len(args) == 1
            and (path.suffix or path.parent.parts or path.exists())
        ):
            return "", _window, args
        return super().resolve_command(ctx, args)


# The window says what is wrong with the file, since a double click has no terminal to say it in.
@localised
@click.command()
@click.argument("file", metavar=_("[FILE]"), type=click.Path(readable=False, path_type=Path), required=False)
@click.pass_obj
def _window(language: str | None, file: Path | None) -> None:
    from balance_app.gui.launch import launch

    raise SystemExit(launch(file, language))


@localised
@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar=_("[FILE] | COMMAND [ARGUMENTS]..."),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    help=_("Balance Lab: play, solve and explain balance puzzles. With no command, it opens the window."),
)
@click.option("--lang", type=LANGUAGE_CHOICE, expose_value=False, help=_("The language, for any command."))
@click.version_option(__version__, message="Balance Lab %(version)s")
@click.pass_context
def _balance_app(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        context.invoke(_window, file=None)


def run(arguments: list[str], language: str | None = None) -> int:
    """Run a command line and return its exit status. Only a proof or a wrong plan may give status 1."""
    try:
        return int(_balance_app.main(arguments, "balance-app", obj=language, standalone_mode=False) or 0)
    except SystemExit as end:
        return int(end.code or 0)
    except click.ClickException as error:
        if isinstance(error, click.NoSuchOption) and error.option_name[1:2].isdigit():
            return _fail(_("No number here can be negative."))
        with suppress(OSError):
            error.show()
        return EXIT_BAD_INPUT
    except InputError as error:
        return _fail(error_sentence(error))
    except OSError as error:
        cause = _(error.strerror or str(error))
        if error.filename is not None:
            return _fail(cause)
        # Files that are read or written report their own errors, so this is a standard stream.
        _fail(_("The output could not be written in full: {cause}.").format(cause=cause))
        return EXIT_CANNOT_PRINT
    except StoppedError as stop:
        return _stop(stop.cause)
    except (click.Abort, MemoryError) as stop:
        return _stop(StopCause.MEMORY if isinstance(stop, MemoryError) else StopCause.CANCELLED)
    except Exception as error:
        _fail(_("Something went wrong in Balance Lab itself: {error}").format(error=repr(error)))
        return EXIT_OWN_FAULT


def _fail(message: str) -> int:
    _tell(_("Error: {message}").format(message=message))
    return EXIT_BAD_INPUT


def _stop(cause: StopCause) -> int:
    _tell(stop_sentence(cause))
    return EXIT_STATUS[Status.STOPPED]


def _tell(message: str) -> None:
    """If standard error is on the full disk too, the exit status must still be right."""
    with suppress(OSError):
        click.echo(message, err=True)
