"""The command line. Qt is loaded only to open the window or to draw."""

import io
import os
import signal
import sys
from contextlib import suppress

from balance_app.loading import loading


def main() -> None:
    # NumPy's threads spin while they wait, so on a busy machine they make a search several times slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.platform != "win32":
        # End at once when `head` has had enough, as other programs do.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    with loading():
        from balance_app.cli.language import choose_language

        # Help texts are translated as the commands are defined, so the language must be set before that.
        arguments, language = choose_language(sys.argv[1:])
        from balance_app.cli.commands import run

    status = run(arguments, language)
    # Python would try once more to write what a full disk refused, complain, and change the status to 120.
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()
    sys.exit(status)
