"""An analysis with no window: every search that it wants is run on the spot."""

from balance_app.play.analysis import NotYetError, SearchCache
from balance_app.search import Control


def analysed(kind, game, read, *arguments, answers=None):
    """What `read` gives once it wants nothing more. Calls that share `answers` share their searches."""
    wanted = []
    search_cache = SearchCache(wanted.append)
    search_cache.answers = {} if answers is None else answers
    while True:
        try:
            found = read(kind(game, search_cache, *arguments))
        except NotYetError:
            assert wanted
        if not wanted:
            return found
        search_cache.answers |= {question: question.search(Control()) for question in set(wanted)}
        wanted.clear()
