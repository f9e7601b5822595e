"""The export dialog: choices on the left, a live preview on the right."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from balance_app.drawing.shapes import Drawing
from balance_app.errors import InputError
from balance_app.export import Format, Subject, TreeSubject
from balance_app.export.formats import BY_EXTENSION
from balance_app.export.options import Route
from balance_app.export.sheet import SheetSubject
from balance_app.gui.common.solver_service import Progress, SolverService
from balance_app.gui.common.widgets import Note, Tone, ask_for_file, button, column, fit, row
from balance_app.gui.export.form import FORMAT_NAMES, ExportForm, StyleAndNoun
from balance_app.gui.export.jobs import or_refusal, preview, save, subtrees
from balance_app.gui.export.preview import Preview
from balance_app.text import _

_PERCENT = 100


class ExportDialog(QDialog):
    saved = Signal(object, object)
    """Carries the `Path`, and that of the answer key if one was written beside it."""
    copy_wanted = Signal(object, object, object)
    """Carries the subject, the `Format` and the `Options`."""
    print_wanted = Signal(object, object)
    """Carries the subject and the `Options`."""

    def __init__(
        self,
        parent: QWidget,
        service: SolverService,
        subjects: Sequence[Subject],
        folder: Path,
        kind: Format | None,
        wording: StyleAndNoun,
    ) -> None:
        super().__init__(parent)
        self._service, self._folder = service, folder
        self._destination = folder
        self.setWindowTitle(_("Worksheet") if isinstance(subjects[0], SheetSubject) else _("Export"))
        self.form = ExportForm(subjects, kind, wording)
        self.preview = Preview(service)
        self.status = Note()
        self.progress = QProgressBar()
        self.progress.setAccessibleName(_("Progress"))
        self.progress.setTextVisible(False)
        self.copy_button = button(_("Copy"), self._copy)
        self.print_button = button(_("Print…"), self._print)
        self.save_button = button(_("Save…"), self._choose_file, primary=True)
        self.save_button.setDefault(True)
        self.cancel_button = button(_("Cancel"), self.reject)

        body = row(self.form, self.preview)
        body.setStretch(1, 1)
        body.setSpacing(16)
        buttons = self.copy_button, self.print_button, self.save_button, self.cancel_button
        footer = row(self.status, self.progress, *buttons)
        footer.setStretch(0, 1)
        self.setLayout(column(body, footer))
        self.progress.hide()
        fit(self, 130, 38)
        self.form.format_box.setFocus()

        self.form.changed.connect(self._refresh)
        self.form.scope_changed.connect(self._find_subtrees)
        service.progressed.connect(self._show_progress)
        self._find_subtrees()
        self._refresh()

    def reject(self) -> None:
        """While a file is being written, Cancel stops that and leaves the dialog open."""
        if self._service.is_pending(self, "save"):
            self._service.drop(self, "save")
            self._end_saving(_("The export was cancelled."))
        else:
            super().reject()

    def done(self, result: int) -> None:
        for topic in ("subtrees", "preview", "save"):
            self._service.drop(self, topic)
        self.preview.display(())
        super().done(result)

    def save(self, path: Path) -> None:
        self._destination = path
        self.form.setEnabled(False)
        self._allow_actions(False)
        self.status.say(_("Writing {name}…").format(name=path.name))
        self.progress.show()
        job = partial(save, self.form.subject, path, self.form.options())
        self._service.submit(
            self, "save", job, self._finish, label=_("Exporting"), failed=self._fail_saving, time_limit=None
        )

    def _find_subtrees(self) -> None:
        subject, scope = self.form.subject, self.form.scope
        self._service.drop(self, "subtrees")
        if isinstance(subject, TreeSubject) and Format.HTML in subject.formats(scope):
            job = or_refusal(partial(subtrees, subject, scope))
            label = _("Preparing the preview")
            self._service.submit(
                self, "subtrees", job, self._offer_subtrees, label=label, failed=self.status.say
            )

    def _offer_subtrees(self, found: list[tuple[Route, str]] | InputError) -> None:
        # The preview meets the same refusal, and shows it.
        self.form.offer_subtrees([] if isinstance(found, InputError) else found)

    def _refresh(self) -> None:
        kind = self.form.kind
        self.print_button.setVisible(kind is Format.PDF)
        self.copy_button.setVisible(kind is not Format.PDF)
        self.status.say("")
        job = or_refusal(partial(preview, self.form.subject, kind, self.form.options()))
        label = _("Preparing the preview")
        self._service.submit(self, "preview", job, self._show_preview, label=label, failed=self.status.say)

    def _show_preview(self, content: list[Drawing] | str | InputError) -> None:
        refusal = content if isinstance(content, InputError) else None
        self.form.show_refusal(refusal)
        self._allow_actions(refusal is None and self.form.isEnabled())
        self.preview.display(() if isinstance(content, InputError) else content)

    def _allow_actions(self, allowed: bool) -> None:
        for action in (self.copy_button, self.print_button, self.save_button):
            action.setEnabled(allowed)

    def _show_progress(self, progress: Progress | None) -> None:
        self.progress.setVisible(progress is not None)
        fraction = progress.fraction if progress else None
        self.progress.setRange(0, 0 if fraction is None else _PERCENT)
        self.progress.setValue(round((fraction or 0) * _PERCENT))

    def _copy(self) -> None:
        self.copy_wanted.emit(self.form.subject, self.form.kind, self.form.options())
        self.accept()

    def _print(self) -> None:
        options = self.form.options()
        self.accept()
        self.print_wanted.emit(self.form.subject, options)

    def _choose_file(self) -> None:
        kind = self.form.kind
        with self.form.subject.worded(self.form.options().noun):
            stem = self.form.subject.file_stem
        suggestion = self._folder / (stem + kind.extension)
        ask_for_file(
            self,
            _("Export to a file"),
            f"{_(FORMAT_NAMES[kind])} (*{kind.extension})",
            self.save,
            save_as=suggestion,
            other_suffixes=BY_EXTENSION,
        )

    def _finish(self, key: Path | None) -> None:
        self.saved.emit(self._destination, key)
        self.accept()

    def _fail_saving(self, sentence: str) -> None:
        self._end_saving(sentence, Tone.ERROR)

    def _end_saving(self, sentence: str, tone: Tone = Tone.PLAIN) -> None:
        self.form.setEnabled(True)
        self._allow_actions(True)
        self.save_button.setFocus()
        self.status.say(sentence, tone)
