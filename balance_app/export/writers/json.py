"""JSON, as each game defines it."""

from collections.abc import Iterable

from balance_app.export.options import Options
from balance_app.export.subject import Subject
from balance_app.search import Control


def write(subject: Subject, options: Options, control: Control) -> bytes | Iterable[bytes]:
    return subject.json(options, control)
