"""A spinner on standard error. Rich is slow to import, so this loads only when a search is slow."""

from rich.console import Console
from rich.live import Live
from rich.spinner import Spinner

from balance_app.search import Control
from balance_app.text import _


def live_progress(control: Control) -> Live:
    spinner = Spinner("dots")

    def refreshed() -> Spinner:
        spinner.update(text=_("Choices examined: {count:,}. Ctrl+C stops.").format(count=control.examined))
        return spinner

    return Live(console=Console(stderr=True), transient=True, redirect_stdout=False, get_renderable=refreshed)
