"""Checking the choices of an export, calling the writer for its format, and writing the file."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import copy_context
from functools import partial
from importlib import import_module
from os.path import realpath
from pathlib import Path

from balance_app.errors import UnsupportedError
from balance_app.export.formats import PICTURES, STYLED, Format, format_for
from balance_app.export.options import Options, Style
from balance_app.export.subject import Subject
from balance_app.files import check_writable, replacing
from balance_app.search import Control
from balance_app.text.wording import Noun

Writer = Callable[[Subject, Options, Control], bytes | Iterable[bytes]]


def export(
    subject: Subject, path: Path | str, options: Options | None = None, control: Control | None = None
) -> None:
    """Write the format that the extension names. If that fails or is cancelled, an earlier file stays."""
    control, path = control or Control(), Path(path)
    pieces = stream(subject, check_destination(path), options, control)
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.writelines(pieces)
        control.tick()


def render(
    subject: Subject, form: Format, options: Options | None = None, control: Control | None = None
) -> bytes:
    """The whole content of the file."""
    return b"".join(stream(subject, form, options, control))


def stream(
    subject: Subject, form: Format, options: Options | None = None, control: Control | None = None
) -> Iterable[bytes]:
    """The content in pieces, to be read once. Any refusal comes from this call, before the first piece."""
    options = options or Options()
    check_choices(subject, form, options)
    # Loaded on demand: some writers need Qt or Jinja2, which take longer to import than most searches run.
    write: Writer = import_module(f"balance_app.export.writers.{form.name.lower()}").write
    with subject.worded(Noun.BALLS if form is Format.JSON else options.noun):
        content, context = write(subject, options, control or Control()), copy_context()
    if isinstance(content, bytes):
        return [content]
    # A piece is made only as it is read, and must be worded like the rest.
    return iter(partial(context.run, next, iter(content), None), None)


def check_choices(subject: Subject, form: Format, options: Options) -> None:
    """Raise `UnsupportedError`, naming the field at fault, if the subject cannot be exported so."""
    if options.scope not in subject.scopes:
        raise UnsupportedError(
            "That tree is not available here. Export the solutions instead.", field="scope"
        )
    check_format(form, subject.formats(options.scope))
    if options.noun is not Noun.BALLS and not subject.has_noun:
        raise UnsupportedError("Only a plan or a game for balls can take another noun.", field="noun")
    if options.style is not Style.TREE and subject.styles == (Style.TREE,):
        raise UnsupportedError("Only a plan for balls can be told in words or sizes.", field="style")
    check_style(form, options)
    check_heading(form, options)
    if options.trimmed and not subject.can_trim(form, options.scope):
        raise UnsupportedError(
            "This export is always whole. Leave out the depth and the subtree, or choose another format.",
            field="format",
        )


def check_format(form: Format, formats: Sequence[Format]) -> None:
    if form not in formats:
        raise UnsupportedError(
            "This cannot be exported as {format}. Choose one of these: {extensions}.",
            field="format",
            format=form.extension,
            extensions=" ".join(form.extension for form in formats),
        )


def check_style(form: Format, options: Options) -> None:
    if options.style is not Style.TREE and form not in STYLED:
        raise UnsupportedError(
            "{format} holds only the tree. For words or sizes, choose one of these: {extensions}.",
            field="format",
            format=form.extension,
            extensions=" ".join(form.extension for form in STYLED),
        )
    if options.style is not Style.TREE and options.trimmed:
        raise UnsupportedError(
            "Words and sizes tell the whole plan. Leave out the depth and the subtree.", field="style"
        )


def check_heading(form: Format, options: Options) -> None:
    if not options.heading and form not in PICTURES:
        raise UnsupportedError(
            "Only a figure can leave out its heading. Choose one of these: {extensions}.",
            field="format",
            extensions=" ".join(form.extension for form in PICTURES),
        )


def check_worksheet_names(sheet: Path, key: Path | None) -> None:
    if any(check_destination(path) is not Format.PDF for path in (sheet, key) if path):
        raise UnsupportedError("A worksheet is a PDF. Choose a name that ends in .pdf.", field="format")
    if key and realpath(key).casefold() == realpath(sheet).casefold():
        raise UnsupportedError("The answer key needs a file of its own. Choose another name.", field="path")


def check_destination(path: Path) -> Format:
    """The format of `path`, once it is known that a file can be written there."""
    form = format_for(path)
    check_writable(path)
    return form
