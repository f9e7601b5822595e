"""Salt puzzles as exports and worksheets."""

from balance_app.export.salt.subject import SaltSubject

__all__ = ["SaltSubject"]
