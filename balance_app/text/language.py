"""The language in use, and the gettext functions that follow it."""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from balance_app.assets import RESOURCES
from balance_app.errors import InputError

DOMAIN = "balance_app"
TRANSLATIONS = RESOURCES / "translations"
LANGUAGES = {"en": "English", "zh": "简体中文"}

_chosen = "en", gettext.NullTranslations()
_in_this_thread: ContextVar[tuple[str, gettext.NullTranslations]] = ContextVar("language")


def _with_catalogue(language: str) -> tuple[str, gettext.NullTranslations]:
    return language, gettext.translation(DOMAIN, TRANSLATIONS, [language], fallback=True)


def set_language(language: str) -> None:
    global _chosen
    _chosen = _with_catalogue(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use another language in this thread alone, so that the window keeps its own."""
    token = _in_this_thread.set(_with_catalogue(language))
    try:
        yield
    finally:
        _in_this_thread.reset(token)


def current_language() -> str:
    return _in_this_thread.get(_chosen)[0]


def _catalogue() -> gettext.NullTranslations:
    return _in_this_thread.get(_chosen)[1]


def closest_language(locales: Iterable[str]) -> str:
    """The first of `locales` (such as `zh_CN.UTF-8` or `en-GB`) that the program speaks."""
    return next((code for name in locales if (code := name[:2].lower()) in LANGUAGES), "en")


def _(message: str) -> str:
    return _catalogue().gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue().ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue().pgettext(context, message)


def N_(message: str) -> str:  # noqa: N802 - gettext's name for it
    """Mark a message for translation where it is defined; pass it through `_` where it is shown."""
    return message


def error_sentence(error: InputError) -> str:
    """The error in the user's language, with its cause: another error, or the system's words."""
    values = dict(error.values)
    match values.get("cause"):
        case InputError() as cause:
            values["cause"] = error_sentence(cause)
        case str() as cause if cause:
            values["cause"] = _(cause)
    return _(error.template).format(**values)
