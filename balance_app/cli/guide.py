"""`balance-app guide`: walk someone with a real balance to the fake."""

import sys
import unicodedata
from typing import Any

import click

from balance_app.balls import Node, Outcome, Puzzle, PuzzleFile, Reading, Result, solve
from balance_app.balls.referee import learn
from balance_app.cli.options import EXIT_STATUS, watched_search
from balance_app.cli.rules import given_option, given_results, posed, puzzle_argument, rule_options
from balance_app.errors import IllegalError, MalformedError
from balance_app.search import DEFAULT_TIME_LIMIT, Status
from balance_app.text import _, error_sentence
from balance_app.text.balls.cases import about
from balance_app.text.balls.plans import (
    answer_sentence,
    lies_sentence,
    plan_headline,
    plan_summary,
    weighing_heading,
)
from balance_app.text.balls.statement import puzzle_statement
from balance_app.text.instruments import outcome_name, reading_question, typed_reading

_REPLIES = {
    Outcome.LEFT_HEAVY: {">", "l", "left", "left heavy", "左", "左边"},
    Outcome.BALANCED: {"=", "b", "balanced", "balance", "equal", "even", "same", "平"},
    Outcome.RIGHT_HEAVY: {"<", "r", "right", "right heavy", "右", "右边"},
}


@click.command(help=_("Be told what to weigh on a real balance, until the fake is found."))
@puzzle_argument()
@rule_options
@given_option
def guide(source: str, given: list[str], **rules: Any) -> None:
    stated = posed(source, rules)
    with about(stated.puzzle, stated.groups):
        _guide(stated, given_results(stated.puzzle, given))


def _guide(stated: PuzzleFile, results: list[Result]) -> None:
    puzzle, title, allowed, _groups = stated
    with watched_search(DEFAULT_TIME_LIMIT) as control:
        plan = solve(puzzle, given=results, most_weighings=allowed, control=control)
    if title:
        click.echo(title)
    if plan.status is not Status.SOLVED:
        click.echo("\n".join(plan_summary(plan)))
        raise SystemExit(EXIT_STATUS[plan.status])
    click.echo(puzzle_statement(plan.puzzle))
    click.echo(plan_headline(plan))
    known = _walk(plan.root, results).knowledge
    click.echo(answer_sentence(known.answer()))
    if puzzle.lies and known.case_count == 1:
        click.echo(lies_sentence(next(known.cases()), results))


def _walk(node: Node, results: list[Result]) -> Node:
    while weighing := node.weighing:
        click.echo(weighing_heading(len(results) + 1, weighing))
        result = Result(
            weighing, _ask_reading(node.knowledge.puzzle) if weighing.on_platter else _ask_outcome()
        )
        try:
            knowledge = learn(node.knowledge, result, results)
        except IllegalError as error:
            click.echo(error_sentence(error), err=True)
            continue
        results.append(result)
        node = Node(node.strategy, knowledge, (*node.path, result.outcome))
    return node


def _reply_to(question: str) -> str:
    click.echo(question, nl=False, err=True)
    if not (line := sys.stdin and sys.stdin.readline()):
        click.echo(err=True)
        raise MalformedError("The input ended before the fake was found.")
    return " ".join(unicodedata.normalize("NFKC", line).lower().replace("_", " ").split())


def _ask_reading(puzzle: Puzzle) -> Reading:
    while True:
        if reply := _reply_to(reading_question(puzzle.differences) + " "):
            try:
                return typed_reading(reply, puzzle.differences)
            except MalformedError as error:
                click.echo(error_sentence(error), err=True)


def _ask_outcome() -> Outcome:
    while True:
        reply = _reply_to(_("Which pan went down? Left (>), balanced (=) or right (<): "))
        for outcome, replies in _REPLIES.items():
            if reply in replies or reply == outcome_name(outcome):
                return outcome
        if reply:
            click.echo(_("Type l, b or r, and then Enter."), err=True)
