"""The gettext functions, which follow the language and the noun of the `Wording` in force."""

import gettext
from collections.abc import Iterable
from functools import cache, lru_cache

from balance_app.assets import RESOURCES
from balance_app.errors import InputError
from balance_app.text.wording import Noun, wording

DOMAIN = "balance_app"
TRANSLATIONS = RESOURCES / "translations"
LANGUAGES = {"en": "English", "zh": "简体中文"}


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, TRANSLATIONS, [language], fallback=True)


@lru_cache(maxsize=4096)
def _worded(language: str, noun: Noun, lookup: str, *message: str | int) -> str:
    """The noun changes a message before users' own words are filled in, so it never changes those."""
    return noun.reword(getattr(_catalogue(language), lookup)(*message))


def closest_language(locales: Iterable[str]) -> str:
    """The first of `locales` (such as `zh_CN.UTF-8` or `en-GB`) that the program speaks."""
    return next((code for name in locales if (code := name[:2].lower()) in LANGUAGES), "en")


def _(message: str) -> str:
    now = wording()
    return _worded(now.language, now.noun, "gettext", message)


def ngettext(singular: str, plural: str, count: int) -> str:
    now = wording()
    return _worded(now.language, now.noun, "ngettext", singular, plural, count)


def pgettext(context: str, message: str) -> str:
    now = wording()
    return _worded(now.language, now.noun, "pgettext", context, message)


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
