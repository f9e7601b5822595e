"""The Help menu's pages."""

import re
from collections.abc import Iterable
from html import escape

from PySide6.QtCore import qVersion
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QMenuBar, QTextBrowser, QWidget

from balance_app import __version__
from balance_app.gui.common.widgets import close_button, column, fit, open_dialog
from balance_app.gui.kinds import TAB_KINDS
from balance_app.text import _
from balance_app.text.help import about_paragraphs, key_sections

_MNEMONIC = re.compile(r"\(&.\)|&")


def show_rules(parent: QWidget) -> None:
    sections = (section for kind in TAB_KINDS for section in kind.rule_sections())
    page = "".join(f"<h3>{escape(title)}</h3>{_paragraphs(lines)}" for title, lines in sections)
    _show_page(parent, _("Rules and ideas"), page, lines=32)


def show_shortcuts(parent: QWidget, menus: QMenuBar) -> None:
    """The menus' shortcuts are read from the menus themselves, so the sheet cannot go stale."""
    actions: Iterable[QAction] = menus.findChildren(QAction)
    from_menus = [
        (action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), _MNEMONIC.sub("", action.text()))
        for action in actions
        if not action.shortcut().isEmpty()
    ]
    page, of_games = "", [section for kind in TAB_KINDS for section in kind.key_sections()]
    for title, keys in (*key_sections(of_games), (_("Anywhere"), from_menus)):
        rows = "".join(f"<tr><td width='32%'><b>{escape(key)}</b><td>{escape(does)}" for key, does in keys)
        page += f"<h3>{escape(title)}</h3><table width='100%' cellpadding='2'>{rows}</table>"
    _show_page(parent, _("Keyboard shortcuts"), page, lines=32)


def show_about(parent: QWidget) -> None:
    name = _("Balance Lab")
    page = f"<h3>{name} {__version__}</h3>{_paragraphs(about_paragraphs(str(qVersion())))}"
    _show_page(parent, _("About Balance Lab"), page, lines=16)


def _paragraphs(lines: Iterable[str]) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in lines)


def _show_page(parent: QWidget, title: str, html: str, lines: int) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    page = QTextBrowser()
    page.setAccessibleName(title)
    page.document().setDocumentMargin(14)
    page.setHtml(html)
    dialog.setLayout(column(page, close_button(dialog)))
    fit(dialog, 96, lines)
    open_dialog(dialog)
