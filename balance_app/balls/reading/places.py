"""Errors that point at the words in a text that stopped the reading."""

from typing import NamedTuple, cast

from balance_app.errors import InputError, MalformedError


class TextSpan(NamedTuple):
    """Some words of the text, and where they start. Lines and columns count from 1."""

    line: int
    column: int
    words: str

    @property
    def brief(self) -> str:
        return self.words if len(self.words) <= 60 else self.words[:60] + "…"

    def error_quoting(self, template: str) -> MalformedError:
        """An error that points here. The template quotes these `{words}`."""
        return at(self, MalformedError(template, words=self.brief))


def not_understood(place: TextSpan) -> MalformedError:
    error = place.error_quoting("“{words}” was not understood, so there is no verdict.")
    error.values["kinds"] = None  # Of the words around it, so that a like form can be suggested.
    return error


def no_divider(place: TextSpan) -> MalformedError:
    cause = MalformedError("Divide the two pans by one v, vs, / or |. If this is a note, start it with #.")
    return at(place, cause)


def may_be_a_rule(place: TextSpan) -> MalformedError:
    return place.error_quoting(
        "“{words}” might state a rule, so there is no verdict. If it does, write only the rule on that line, "
        "as in “9 coins, one heavy”. If not, delete the line."
    )


def not_a_platter(place: TextSpan) -> MalformedError:
    return at(place, MalformedError("For a digital scale, write only the numbers of a weighing's balls."))


def at(place: TextSpan, cause: InputError) -> MalformedError:
    """The error `cause`, with its line and column."""
    return MalformedError(
        "Line {line}, column {column}: {cause}",
        line=place.line,
        column=place.column,
        cause=cause,
        places=(place,),
    )


def places_of(error: InputError) -> tuple[TextSpan, ...]:
    """Every place that an error points at. Its message is about the first."""
    return cast(tuple[TextSpan, ...], error.values.get("places", ()))
