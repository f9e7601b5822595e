import shutil
import subprocess

import pytest

from balance_app import balls, salt
from balance_app.export.balls.subject import BallSubject
from balance_app.export.salt.subject import SaltSubject


@pytest.fixture(scope="session")
def plan():
    """A subject for so many balls, under any rules."""

    def solved(count, method="optimal", *, given=(), most_weighings=None, **rules):
        results = map(balls.parse_result, given)
        puzzle = balls.Puzzle(count, **rules)
        return BallSubject(balls.solve(puzzle, method, given=results, most_weighings=most_weighings))

    return solved


@pytest.fixture(scope="session")
def split_salt():
    puzzle = salt.parse_puzzle("140 g", "2, 7", "50, 90", salt.Rules.SPLIT)
    return SaltSubject(salt.solve(puzzle, all_shortest=True), salt.SaltTree(puzzle, 3))


@pytest.fixture(scope="session")
def free_salt():
    puzzle = salt.parse_puzzle("140 g", "2, 7", "50, 90")
    return SaltSubject(salt.solve(puzzle, all_shortest=True), salt.SaltTree(puzzle, 3))


@pytest.fixture(scope="session")
def cups_salt():
    """Its last weighing shares a pan."""
    return SaltSubject(salt.solve(salt.parse_puzzle("200 g", "7", "61, 139")))


@pytest.fixture(scope="session")
def outside():
    """Pipe bytes through another program, which must not complain. Without it, the test is skipped."""

    def run(program, *arguments, content):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
        ended = subprocess.run([program, *arguments], input=content, capture_output=True, check=True)
        assert ended.stderr == b""
        return ended.stdout.decode()

    return run
