"""The status bar's view of the solver service."""

from PySide6.QtWidgets import QLabel, QProgressBar, QWidget

from balance_app.gui.common.solver_service import Progress, SolverService
from balance_app.gui.common.widgets import button, row
from balance_app.text import _

_STEPS = 1000


class SearchProgress(QWidget):
    def __init__(self, service: SolverService) -> None:
        super().__init__()
        self.label = QLabel()
        self._bar = QProgressBar()
        self._bar.setAccessibleName(_("Progress"))
        self._bar.setTextVisible(False)
        self._bar.setFixedSize(140, 10)
        cancel = button(_("Cancel"), service.cancel_all, _("Stop searching"))
        cancel.setStyleSheet("padding: 0 10px")
        layout = row(self.label, self._bar, cancel)
        layout.setContentsMargins(0, 0, 4, 0)
        self.setLayout(layout)
        # The status bar must not change height as searches come and go.
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        service.progressed.connect(self._show_progress)

    def _show_progress(self, progress: Progress | None) -> None:
        self.setVisible(progress is not None)
        if progress is None:
            self.label.clear()
            return
        template = _("{task}… Weighings examined: {count:,}") if progress.examined else _("{task}…")
        self.label.setText(template.format(task=progress.label, count=progress.examined))
        self._bar.setRange(0, 0 if progress.fraction is None else _STEPS)
        if progress.fraction is not None:
            self._bar.setValue(round(progress.fraction * _STEPS))
