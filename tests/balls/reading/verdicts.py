from balance_app.balls import Puzzle, read_strategy
from balance_app.balls.check import check_typed
from balance_app.balls.verify.faults import Unfinished
from balance_app.errors import InputError

HEAVY, LIGHT = {"fake": "heavy"}, {"fake": "light"}

TWELVE = """Weigh 1 2 3 4 against 5 6 7 8.
Case 1: they balance. Weigh 9 10 11 against 1 2 3.
    Case 1a: they balance. Weigh 12 against 1.
    Case 1b: they don't balance. Weigh 9 against 10.
Case 2: the left side goes down. Weigh 1 2 5 against 3 4 6.
    Case 2a: they balance. Weigh 7 against 8.
    Case 2b: the left side goes down. Weigh 1 against 2.
    Case 2c: the right side goes down. Weigh 3 against 4.
Case 3: the right side goes down. Same as case 2, by symmetry.
"""


def verdict(text, balls=None, **rules):
    """The worst case of a plan that works, "unfinished", "wrong", or the message that refuses it."""
    try:
        report = check_typed(read_strategy(text, Puzzle(**rules), balls)).report
    except InputError as error:
        return f"refused: {error}"
    if report.fault:
        return "unfinished" if isinstance(report.fault, Unfinished) else "wrong"
    return report.worst
