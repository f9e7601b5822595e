"""The text of the Help menu that all games share."""

from balance_app.text.language import _

RuleSection = tuple[str, list[str]]
"""A heading and its paragraphs."""
KeySection = tuple[str, list[tuple[str, str]]]
"""A heading, and what each key does."""


def key_sections(of_games: list[KeySection]) -> list[KeySection]:
    """The keys that are not on a menu."""
    balance = [
        (_("Arrows, Home, End"), _("Go to another ball, weight or heap")),
        (_("Space, Shift+arrows"), _("Select")),
        ("L, R, T", _("Move to the left pan, the right pan or the tray")),
        (_("Enter"), _("Weigh")),
        (_("Esc"), _("Select nothing, or call off a drag")),
        ("1, 2, 3, 4, 0", _("With deductions off: mark as either, heavy, light, genuine or nothing")),
    ]
    trees = [
        (_("Arrows"), _("Move, expand and collapse")),
        (_("Space"), _("Fold or unfold")),
        ("+, -, 0", _("Zoom in, zoom out, or fit")),
        ("*", _("Expand several levels")),
        (_("Enter"), _("Put this position on the balance")),
    ]
    return [(_("On the balance"), balance), *of_games, (_("In a tree"), trees)]


def about_paragraphs(qt_version: str) -> list[str]:
    return [
        _("Play, solve and explain balance puzzles."),
        _(
            "Balance Lab uses Qt {version} and Qt for Python, copyright The Qt Company and others, under the "
            "GNU Lesser General Public License, version 3. The stand-alone app has the licences in its "
            "“licences” folder."
        ).format(version=qt_version),
        _("The Chinese translation is model-written."),
    ]
