"""The slow parts of exporting. They run in a worker thread and touch no widget."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QImage

from balance_app.drawing.shapes import Drawing
from balance_app.errors import InputError
from balance_app.export import (
    Format,
    Noun,
    Options,
    Scope,
    Style,
    Subject,
    TreeSubject,
    export,
    render,
    stream,
)
from balance_app.export.formats import PICTURES
from balance_app.export.options import Route
from balance_app.export.pages import pages
from balance_app.export.painting import image
from balance_app.export.picture import picture
from balance_app.export.sheet import SheetSubject
from balance_app.lessons.worksheet import export_worksheet
from balance_app.search import Control
from balance_app.text import _

T = TypeVar("T")

_MOST_PREVIEW_LENGTH = 20_000


def or_refusal(job: Callable[[Control], T]) -> Callable[[Control], T | InputError]:
    """Make a job return its `InputError`. If raised, only its sentence would arrive, and not its field."""

    def attempt(control: Control) -> T | InputError:
        try:
            return job(control)
        except InputError as error:
            return error

    return attempt


def preview(subject: Subject, form: Format, options: Options, control: Control) -> list[Drawing] | str:
    """Pages to draw, or the beginning of a text."""
    with subject.worded(options.noun):
        return _preview(subject, form, options, control)


def _preview(subject: Subject, form: Format, options: Options, control: Control) -> list[Drawing] | str:
    if form in (Format.SVG, Format.PNG):
        return [picture(subject, form, options, control)]
    if form is Format.PDF:
        return pages(subject, options, control)
    if isinstance(subject, TreeSubject) and form is Format.HTML:
        lines = subject.chosen_tree(form, options, control).lines(control)
        about = _("A page for any browser, which walks its reader through this tree one click at a time:")
        text = "\n".join([about, "", options.title or subject.title, *lines])
    else:
        text = ""
        for piece in stream(subject, form, options, control):
            text += piece.decode("utf-8-sig")
            if len(text) > _MOST_PREVIEW_LENGTH:
                break
    return text if len(text) <= _MOST_PREVIEW_LENGTH else text[:_MOST_PREVIEW_LENGTH] + "\n…"


def subtrees(subject: TreeSubject, scope: Scope, control: Control) -> list[tuple[Route, str]]:
    with subject.worded(Noun.BALLS):
        return subject.subtrees(scope, control)


def save(subject: Subject, path: Path, options: Options, control: Control) -> Path | None:
    """Write the file. A worksheet's answer key is written beside it, and the key's path returned."""
    if isinstance(subject, SheetSubject) and not subject.answers:
        return export_worksheet(subject, path, options, control)
    export(subject, path, options, control)
    return None


def for_clipboard(subject: Subject, form: Format, options: Options, control: Control) -> QImage | str:
    if form in PICTURES:
        with subject.worded(options.noun):
            return image(picture(subject, Format.PNG, options, control), control)
    return render(subject, form, options, control).decode("utf-8-sig")


def in_words(subject: Subject, options: Options, control: Control) -> str:
    """The subject as steps in words or, if it cannot be told so, as text in the style of `options`."""
    with suppress(InputError):
        return render(subject, Format.TEXT, replace(options, style=Style.WORDS), control).decode()
    return render(subject, Format.TEXT, options, control).decode()
