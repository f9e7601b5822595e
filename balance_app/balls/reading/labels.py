"""From the text's own names for the balls to the puzzle's numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from balance_app.balls.model.puzzle import Puzzle
from balance_app.balls.reading.clauses import Clause, Condition, Deduction, Given, Jump, Names, Weighed
from balance_app.balls.reading.places import at, not_understood
from balance_app.balls.reading.words import MAX_PLAN_PLACINGS, Name, too_many_placings
from balance_app.errors import IllegalError, MalformedError

_FIELDS: dict[type[Clause], tuple[str, ...]] = {
    Weighed: ("left", "right", "aside", "genuine"),
    Given: ("left", "right"),
    Condition: ("subject", "other"),
    Deduction: ("heavy", "light"),
    Jump: ("old", "new"),
}
"""Where each kind of clause names balls. The first two of a weighing or a comparison are its pans."""


def _lists(clause: Clause) -> dict[str, Names]:
    return {field: names for field in _FIELDS.get(type(clause), ()) if (names := getattr(clause, field))}


def _pans(clause: Clause) -> list[Names]:
    return list(_lists(clause).values())[:2] if isinstance(clause, Weighed | Given | Condition) else []


def names_in(clauses: Iterable[Clause]) -> set[Name]:
    return {name for clause in clauses for names in _lists(clause).values() for name in names}


def renamed(clause: Clause, names: dict[Name, int]) -> Clause:
    lists = {field: tuple(map(names.__getitem__, each)) for field, each in _lists(clause).items()}
    return replace(clause, **lists) if lists else clause  # type: ignore[arg-type]


def check_placings(clauses: Iterable[Clause]) -> None:
    if sum(len(each.left + each.right) for each in clauses if isinstance(each, Weighed)) > MAX_PLAN_PLACINGS:
        raise too_many_placings()


def runs_digits_together(clauses: Sequence[Clause], total: int | None) -> bool:
    """Whether balls are written with no spaces, as in `123 v 456`. Only the number of balls can tell."""
    weighings = [clause for clause in clauses if len(_pans(clause)) == 2]
    doubtful = [clause for clause in weighings if _may_be_run_together(*_pans(clause))]
    most = total or len(names_in(clauses))
    for clause in doubtful:
        if max(int(pan[0]) for pan in _pans(clause)) > most or (not total and doubtful == weighings):
            if total is None:
                raise _one_ball_or_several(clause)
            return True
    return False


def _may_be_run_together(left: Names, right: Names) -> bool:
    digits = "".join(map(str, left + right))
    alone = len(left) == len(right) == 1 and digits.isdigit() and "0" not in digits
    return alone and 1 < len(str(left[0])) == len(str(right[0])) == len(set(digits)) / 2


def spelled_out(clause: Clause, total: int) -> Clause:
    """Split into digits each number that is too high for a ball, and any number that faces one."""
    lists = _lists(clause)
    too_high = any(isinstance(name, int) and name > total for names in lists.values() for name in names)
    for least in (total + 1, 10) if too_high else ():
        spelled = {
            field: tuple(digit for name in names for digit in _digits(name, least))
            for field, names in lists.items()
        }
        result = replace(clause, **spelled)  # type: ignore[arg-type]
        legal = all(len(set(names)) == len(names) and 0 not in names for names in spelled.values())
        if legal and len(set(map(len, _pans(result)))) <= 1:
            return result
    if too_high:
        raise _one_ball_or_several(clause)
    return clause


def _digits(name: Name, least: int) -> Iterable[Name]:
    return map(int, str(name)) if isinstance(name, int) and name >= least else [name]


def _one_ball_or_several(clause: Clause) -> MalformedError:
    cause = MalformedError(
        "“{text}” could be one ball or several. Put spaces between balls, or say how many balls there are.",
        text=next(name for names in _lists(clause).values() for name in names if len(str(name)) > 1),
    )
    return at(clause.place, cause)


def check_unweighed(clauses: Sequence[Clause], total: int) -> None:
    """Refuse a ball that is never weighed and is unlike the others, since it is probably a typing slip."""
    weighed = {name for clause in clauses for pan in _pans(clause) for name in pan}
    lettered = any(isinstance(name, str) for name in weighed)
    numbered = all(isinstance(name, int) and 1 <= name <= total for name in weighed)
    for clause in clauses if weighed else ():
        for name in names_in([clause]) - weighed:
            if isinstance(name, str) and not lettered:
                raise not_understood(clause.place)
            if isinstance(name, int) and numbered and name > total:
                cause = IllegalError(
                    "There is no ball {ball}: the balls are numbered 1 to {last}.", ball=name, last=total
                )
                raise at(clause.place, cause)


def numbers_for(names: set[Name], puzzle: Puzzle, genuine: Names = ()) -> dict[Name, int]:
    """The puzzle's number for each name in the text.

    Names keep their own numbers, and odd ones out such as 0 or X are the extra genuine balls. Names that do
    not fit the puzzle in that way are counted off in order, with any that are `genuine` last.
    """
    total = puzzle.balls + puzzle.genuine
    if len(names) > total:
        raise IllegalError(
            "The plan names {named:,} balls, but the puzzle has only {total:,}.",
            field="balls",
            named=len(names),
            total=total,
        )
    if genuine:
        suspects = numbers_for(names - set(genuine), Puzzle(puzzle.balls))
        return suspects | {name: number for number, name in enumerate(genuine, puzzle.balls + 1)}
    ordered = sorted(names, key=lambda name: (isinstance(name, str), name))
    numbered: dict[Name, int] = {name: name for name in ordered if isinstance(name, int)}
    ordinals = numbered or {name: ord(str(name)) - ord("A") + 1 for name in ordered}
    own = {name: number for name, number in ordinals.items() if 1 <= number <= total}
    odd = [name for name in ordered if name not in own]
    spare = sorted(set(range(puzzle.balls + 1, total + 1)) - set(own.values())) if odd else []
    if len(odd) <= len(spare):
        return own | dict(zip(odd, spare, strict=False))
    return {name: number for number, name in enumerate(ordered, 1)}
