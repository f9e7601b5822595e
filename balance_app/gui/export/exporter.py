"""Exporting, copying and printing, as the File and Edit menus ask for them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from balance_app.errors import InputError
from balance_app.export import Format, Noun, Options, Scope, Style, Subject
from balance_app.gui.common.solver_service import SolverService
from balance_app.gui.common.widgets import ask_for_file, open_dialog, show_problem, usual_folder
from balance_app.gui.export.dialog import ExportDialog
from balance_app.gui.export.form import StyleAndNoun, usual_paper
from balance_app.gui.export.jobs import for_clipboard, in_words, or_refusal, save
from balance_app.gui.export.printing import NoPrinterBox, PrintDialog, has_printer
from balance_app.lessons.worksheet import Worksheet
from balance_app.play.kinds import KINDS
from balance_app.text import _
from balance_app.text.common import sentences

_WORDING, _FORMAT, _FOLDER = "export_wording", "export_format", "export_folder"


class Exporter(QObject):
    """The style, noun, format and folder of the last export hold for the next. `settings` keeps them."""

    reported = Signal(str)
    """A sentence for the status bar, once something has been written, copied or printed."""

    def __init__(self, window: QWidget, service: SolverService, settings: QSettings | None = None) -> None:
        super().__init__(window)
        self._window, self._service = window, service
        self._folder = usual_folder()
        self.task_noun: Noun | None = None
        """The noun of the challenge or homework on show. It is used in place of the remembered one."""
        self._settings, self._last_wording = settings, StyleAndNoun()
        self._format: Format | None = None
        if settings is not None:
            self._folder = usual_folder(str(settings.value(_FOLDER, "")))
            self._format = next((form for form in Format if form == settings.value(_FORMAT)), None)
            with suppress(ValueError):  # Nothing has been kept yet.
                style, noun = str(settings.value(_WORDING)).split()
                self._last_wording = StyleAndNoun(Style(style), Noun(noun))

    @property
    def _wording(self) -> StyleAndNoun:
        return StyleAndNoun(self._last_wording.style, self.task_noun or self._last_wording.noun)

    def export(self, subject: Subject, others: Sequence[Subject] = ()) -> None:
        """The dialog opens on `subject`, and offers the `others` beside it."""
        self._open([subject, *others], self._format)

    def worksheet(self, sheet: Worksheet | None) -> None:
        """Every game's ready-made sheets are offered too."""
        sheets = [*filter(None, [sheet]), *(each for kind in KINDS for each in kind.ready_made_sheets())]
        self._open([each for blank in sheets for each in (blank, blank.key)], None)

    def copy_text(self, subject: Subject) -> None:
        formats = subject.formats(subject.scopes[0])
        if form := next((form for form in (Format.TEXT, Format.CSV) if form in formats), None):
            self._copy(subject, form, self._usual_options(subject, form))
        else:
            self._complain(_("This is not a whole plan, so it can be copied only as a picture."))

    def copy_answer(self, subject: Subject) -> None:
        """Copy the solution as text: as steps in words, where it can be told so."""
        scope = Scope.CHOSEN if Scope.CHOSEN in subject.scopes else subject.scopes[0]
        options = replace(self._usual_options(subject, Format.TEXT), scope=scope, style=Style.TREE)
        job = or_refusal(partial(in_words, subject, options))
        done = partial(self._fill_clipboard, subject, Format.TEXT)
        self._service.submit(self, "copy", job, done, label=_("Copying"), time_limit=None)

    def copy_picture(self, subject: Subject) -> None:
        if self._can_draw(subject, subject.scopes[0]):
            self._copy(subject, Format.PNG, self._usual_options(subject, Format.PNG))

    def print(self, subject: Subject) -> None:
        if self._can_draw(subject, subject.scopes[0]):
            options = self._usual_options(subject, Format.PDF)
            self._ask_for_printer(subject, options)

    def _usual_options(self, subject: Subject, form: Format) -> Options:
        style, noun = self._wording.within(subject, form)
        return Options(scope=subject.scopes[0], paper=usual_paper(), style=style, noun=noun)

    def _can_draw(self, subject: Subject, scope: Scope) -> bool:
        if not (drawable := Format.PNG in subject.formats(scope)):
            self._complain(
                _("No solution was found, so there is no tree to draw. The result can be exported as text.")
            )
        return drawable

    def _complain(self, sentence: str) -> None:
        show_problem(self._window, sentence)

    def _open(self, subjects: Sequence[Subject], kind: Format | None) -> None:
        dialog = ExportDialog(self._window, self._service, subjects, self._folder, kind, self._wording)
        dialog.accepted.connect(self._remember_wording)
        dialog.saved.connect(self._note_saved)
        dialog.copy_wanted.connect(self._copy)
        dialog.print_wanted.connect(self._ask_for_printer)
        open_dialog(dialog)

    def _remember_wording(self) -> None:
        dialog = self.sender()
        assert isinstance(dialog, ExportDialog)
        style, noun = dialog.form.wording
        self._last_wording = StyleAndNoun(style, self._last_wording.noun if self.task_noun else noun)
        self._remember(_WORDING, " ".join(self._last_wording))
        if dialog.form.format_box.count() > 1:
            self._format = dialog.form.kind
            self._remember(_FORMAT, self._format.value)

    def _remember(self, key: str, value: str) -> None:
        if self._settings is not None:
            self._settings.setValue(key, value)

    def _note_saved(self, path: Path, key: Path | None) -> None:
        self._folder = path.parent
        self._remember(_FOLDER, str(path.parent))
        beside = _("The answer key is in {path}.").format(path=key.name) if key else ""
        self.reported.emit(sentences(_("Exported to {path}.").format(path=path), beside))

    def _copy(self, subject: Subject, form: Format, options: Options) -> None:
        job = or_refusal(partial(for_clipboard, subject, form, options))
        done = partial(self._fill_clipboard, subject, form)
        self._service.submit(self, "copy", job, done, label=_("Copying"), time_limit=None)

    def _fill_clipboard(self, subject: Subject, form: Format, content: QImage | str | InputError) -> None:
        if isinstance(content, InputError):
            # The dialog says what is too large, beside the depth and the format that can mend it.
            self._open([subject], form)
        elif isinstance(content, QImage):
            QGuiApplication.clipboard().setImage(content)
            self.reported.emit(_("Copied as a picture."))
        else:
            QGuiApplication.clipboard().setText(content)
            self.reported.emit(_("Copied as text."))

    def _ask_for_printer(self, subject: Subject, options: Options) -> None:
        if has_printer():
            dialog = PrintDialog(self._window, subject, options)
            dialog.finished.connect(self._print_if_accepted)
            open_dialog(dialog)
        else:
            offer = NoPrinterBox(self._window, subject, options)
            offer.accepted.connect(self._ask_for_pdf_name)
            open_dialog(offer)

    def _ask_for_pdf_name(self) -> None:
        offer = self.sender()
        assert isinstance(offer, NoPrinterBox)
        chosen = partial(self._save_pdf, offer.subject, offer.export_options)
        with offer.subject.worded(offer.export_options.noun):
            suggested = self._folder / f"{offer.subject.file_stem}.pdf"
        ask_for_file(self._window, _("Export"), "PDF (*.pdf)", chosen, save_as=suggested)

    def _save_pdf(self, subject: Subject, options: Options, path: Path) -> None:
        self._service.submit(
            self,
            f"save {path}",
            partial(save, subject, path, options),
            partial(self._note_saved, path),
            label=_("Exporting"),
            failed=self._complain,
            time_limit=None,
        )

    def _print_if_accepted(self, result: int) -> None:
        dialog = self.sender()
        assert isinstance(dialog, PrintDialog)
        if result == PrintDialog.DialogCode.Accepted:
            self._service.submit(
                self,
                "print",
                dialog.job,
                self._note_printed,
                label=_("Printing"),
                failed=self._complain,
                time_limit=None,
            )

    def _note_printed(self, _nothing: None) -> None:
        self.reported.emit(_("Sent to the printer."))
