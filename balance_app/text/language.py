"""The gettext functions, which follow the language and the noun of the `Wording` in force."""

import gettext
from collections.abc import Iterable
from functools import cache

from balance_app.assets import RESOURCES
from balance_app.errors import InputError
from balance_app.text.wording import Noun, wording

DOMAIN = "balance_app"
TRANSLATIONS = RESOURCES / "translations"
LANGUAGES = {"en": "English", "zh": "简体中文"}


class _Catalogue:
    """The messages in one language and about one noun. Users' own words are filled in afterwards."""

    def __init__(self, language: str, noun: Noun) -> None:
        self.translations = gettext.translation(DOMAIN, TRANSLATIONS, [language], fallback=True)
        self.reworded = cache(noun.reword)


_catalogue_for = cache(_Catalogue)


def _catalogue() -> _Catalogue:
    now = wording()
    return _catalogue_for(now.language, now.noun)


def closest_language(locales: Iterable[str]) -> str:
    """The first of `locales` (such as `zh_CN.UTF-8` or `en-GB`) that the program speaks."""
    return next((code for name in locales if (code := name[:2].lower()) in LANGUAGES), "en")


def _(message: str) -> str:
    catalogue = _catalogue()
    return catalogue.reworded(catalogue.translations.gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    catalogue = _catalogue()
    return catalogue.reworded(catalogue.translations.ngettext(singular, plural, count))


def pgettext(context: str, message: str) -> str:
    catalogue = _catalogue()
    return catalogue.reworded(catalogue.translations.pgettext(context, message))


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
