"""Printing the same pages that a PDF has."""

from dataclasses import replace

from PySide6.QtGui import QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from balance_app.errors import FileError
from balance_app.export import Options, Paper, Subject
from balance_app.export.pages import pages
from balance_app.export.painting import PAGE_SIZES, paint_pages
from balance_app.search import Control, StoppedError
from balance_app.text import _


def has_printer() -> bool:
    """Without one, Qt's print dialog never appears on Windows or macOS."""
    return bool(QPrinterInfo.availablePrinterNames())


class NoPrinterBox(QMessageBox):
    """Accepted if the user wants a PDF of the same pages."""

    def __init__(self, parent: QWidget, subject: Subject, options: Options) -> None:
        text = _("No printer was found. You can save the same pages as a PDF, and print that elsewhere.")
        super().__init__(self.Icon.Information, _("Print"), text, self.StandardButton.Cancel, parent)
        self.setDefaultButton(self.addButton(_("Save as PDF…"), self.ButtonRole.AcceptRole))
        self.subject, self.export_options = subject, options


class PrintDialog(QPrintDialog):
    """It keeps its printer alive, which Qt's own dialog does not."""

    def __init__(self, parent: QWidget, subject: Subject, options: Options) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(PAGE_SIZES[options.paper]))
        with subject.worded(options.noun):
            printer.setDocName(options.title or subject.title)
        super().__init__(printer, parent)
        # Every page is sent. Where the print system can pick out some, the dialog still offers that.
        self.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        self.job = PrintJob(printer, subject, options)

    def open(self) -> None:  # type: ignore[override]
        """PySide hides the plain `open` behind one that wants a slot."""
        QDialog.open(self)


class PrintJob:
    """A job for the solver service. It reads the printer's settings as it runs."""

    def __init__(self, printer: QPrinter, subject: Subject, options: Options) -> None:
        self.printer, self._subject, self._options = printer, subject, options

    def __call__(self, control: Control) -> None:
        printer = self.printer
        letter = printer.pageLayout().pageSize().id() == PAGE_SIZES[Paper.LETTER]
        options = replace(self._options, paper=Paper.LETTER if letter else Paper.A4)
        with self._subject.worded(options.noun):
            sheets = pages(self._subject, options, control)
        # The pages have margins of their own.
        printer.setFullPage(True)
        painter = QPainter()
        if not painter.begin(printer):
            raise FileError("The printer could not be started. Check it, or export a PDF instead.")
        try:
            paint_pages(painter, printer, sheets, control)
        except StoppedError:
            printer.abort()
            raise
        finally:
            painter.end()
