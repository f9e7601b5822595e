"""The command line in the user's language: the `--lang` option, and Click's own help and messages."""

import gettext
import locale
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import click

from balance_app.text import _
from balance_app.text.common import columns
from balance_app.text.language import DOMAIN, LANGUAGES, TRANSLATIONS, closest_language
from balance_app.text.wording import set_wording

LANGUAGE_CHOICE = click.Choice(list(LANGUAGES), case_sensitive=False)
# Click counts characters, not columns, so this follows each wide one until the text is laid out.
_SECOND_COLUMN = "\0"


def choose_language(arguments: list[str]) -> tuple[list[str], str | None]:
    """Set the language. Returns the other arguments, and the language if one was asked for."""
    finder = click.Command(
        None,
        params=[click.Option(["--lang"], type=LANGUAGE_CHOICE)],
        add_help_option=False,
        context_settings={"ignore_unknown_options": True, "allow_extra_args": True},
    )
    _speak(None)  # A mistake in --lang itself is told in the system's language.
    try:
        found = finder.make_context("balance-app", list(arguments))
    except click.UsageError as error:
        click.echo(error.format_message(), err=True)
        raise SystemExit(error.exit_code) from None
    asked: str | None = found.params["lang"]
    if asked:
        _speak(asked)
    return found.args, asked


def _speak(asked: str | None) -> None:
    from_environment = _environment_locales()
    language = asked or closest_language(from_environment or _desktop_locales())
    set_wording(language=language)
    # Click's own messages come from gettext's default domain, in the language of the environment.
    if asked or not from_environment:
        os.environ["LANGUAGE"] = language
    gettext.bindtextdomain(DOMAIN, TRANSLATIONS)
    gettext.textdomain(DOMAIN)


def _environment_locales() -> list[str]:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return next((name.split(":") for name in names if name), [])


def _desktop_locales() -> list[str]:
    """Windows and macOS keep the user's languages outside the environment."""
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError):
            settings = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
            return list(plistlib.loads(settings.read_bytes()).get("AppleLanguages", []))
    return []


def _padded(text: str) -> str:
    return "".join(letter.ljust(columns(letter), _SECOND_COLUMN) for letter in text)


class _Formatter(click.HelpFormatter):
    def write_text(self, text: str) -> None:
        super().write_text(_padded(text))

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        super().write_dl([(_padded(term), _padded(text)) for term, text in rows], col_max, col_spacing)

    def getvalue(self) -> str:
        return super().getvalue().replace(_SECOND_COLUMN, "")


class _Context(click.Context):
    formatter_class = _Formatter


def localised(command: click.Command) -> click.Command:
    command.context_class, command.options_metavar = _Context, _("[OPTIONS]")
    return command
