"""Marks, help and objections in words."""

from balance_app.lessons import par
from balance_app.lessons.scoring import Score
from balance_app.lessons.sets import Item, Level, PuzzleSet
from balance_app.lessons.workbook import Workbook
from balance_app.play.marks import FROM_SOLVER, Aid, Award, Objection, Weakness
from balance_app.play.measure import Measure
from balance_app.play.task import Help
from balance_app.search import Control
from balance_app.text import _, pgettext
from balance_app.text.common import sentences

SIGNS = {Award.WON: "✓", Award.UNAIDED: "★", Award.STRATEGY: "◆"}


def award_names() -> dict[Award, str]:
    return {Award.WON: _("won"), Award.UNAIDED: _("clean win"), Award.STRATEGY: _("whole strategy")}


def signs(score: Score) -> str:
    return " ".join(sign for award, sign in SIGNS.items() if award in score.awards)


def awards_in_words(score: Score) -> str:
    return _(", ").join(name for award, name in award_names().items() if award in score.awards)


def marks_legend() -> str:
    return _(
        "✓ won by your own moves · ★ with no hint, and for balls no slip · ◆ with a plan for every outcome"
    )


def level_name(level: Level) -> str:
    names = pgettext("level", "easy"), pgettext("level", "medium"), pgettext("level", "hard")
    steps = list(Level).index(level)
    return f"{'●' * (steps + 1):○<{len(Level)}} {names[steps]}"


def awards_phrase(awards: frozenset[Award], between: str = "   ") -> str:
    return between.join(f"{SIGNS[award]} {name}" for award, name in award_names().items() if award in awards)


def aid_names() -> dict[Aid, str]:
    return {
        Aid.HINTS: pgettext("help", "hints"),
        Aid.PLAN: pgettext("help", "plan"),
        Aid.DEDUCTIONS: pgettext("help", "deductions"),
        Aid.MOVES: _("solver’s moves"),
        Aid.RETRY: _("went back"),
        Aid.WRONG_ANSWER: _("wrong answer"),
        Aid.WRONG_CLAIM: _("wrong “It can’t be done”"),
    }


def aids_phrase(aids: frozenset[Aid]) -> str:
    return _(", ").join(name for aid, name in aid_names().items() if aid in aids) or pgettext("help", "none")


def allowed_sentence(puzzles: PuzzleSet) -> str:
    allowed = frozenset(Aid(kind) for kind in Help if kind not in puzzles.withheld)
    return _("Help allowed: {help}.").format(help=aids_phrase(allowed))


def result_phrase(item: Item, score: Score) -> str:
    if score.solved:
        return _("shown impossible") if score.weighings is None else _("solved")
    if score.weighings is not None:
        return item.measure.too_many
    return _("not solved") if score.tries else _("not tried")


def demand(item: Item) -> str:
    """What the item asks beyond its puzzle."""
    how = _("Type every weighing in advance with “Write the plan…”, then press “Step through it”.")
    return item.kind.demand(item) or sentences(
        how if item.fixed else "",
        "" if item.tells_weighings or item.text else item.measure.use_fewest,
    )


def cost_sentence(aids: frozenset[Aid], lost: frozenset[Award]) -> str:
    if aids.isdisjoint(FROM_SOLVER):
        template = _("If you go back or change branch, this game cannot earn {marks}. A new game still can.")
    elif aids == {Aid.PLAN}:
        template = _(
            "That shows the solver’s answers, so this game cannot earn {marks}. A new game still can."
        )
    else:
        template = _("With this help, this game cannot earn {marks}. A new game still can.")
    return template.format(marks=awards_phrase(lost, _(" or ")))


def unanswered_tree_sentence() -> str:
    return _("To earn its marks, give the answer at the end of any branch.")


def marks_line(item: Item, score: Score) -> str:
    """The marks of a game that has ended, and what would earn the next."""
    advice = _next_award_sentence(item, score) if score.solved else ""
    return "   ".join(filter(None, [awards_phrase(score.awards), advice]))


def _next_award_sentence(item: Item, score: Score) -> str:
    if Award.WON not in score.awards:
        return _(
            "The solver made some of these moves. To earn marks, start a new game and make them yourself."
        )
    if Award.UNAIDED not in score.awards and score.aids & FROM_SOLVER:
        return _("For ★, start a new game and use no hint or plan.")
    if score.weighings is None or item.fixed or not item.kind.has_outcomes:
        return ""
    if Award.UNAIDED not in score.awards:
        return _("For ★, start a new game and win with no wrong answer and no going back.")
    if Award.STRATEGY in score.awards:
        return ""
    if score.aids & FROM_SOLVER:
        return _("For ◆, finish My tree in a new game, and use no hint or plan.")
    return _("For ◆, finish every branch in My tree.")


def objection_sentence(objection: Objection) -> str:
    template = {
        Weakness.MISSING: _("{weighing}: choose an outcome, and count the answers that it leaves."),
        Weakness.MISCOUNTED: _("{weighing}: that outcome leaves another number of answers. Count again."),
        Weakness.FITS: _("{weighing}: the weighings left can deal with that outcome. Is another worse?"),
        Weakness.POSSIBLE: _("It can be done. Keep trying!"),
        Weakness.UNDECIDED: _("The solver cannot tell whether it can be done, so this earns no mark."),
    }[objection.weakness]
    return template.format(weighing=objection.weighing)


def claim_sentences(measure: Measure, allowed: int | None, *, shown: bool) -> str:
    """`shown` is whether the player must show an overflow for each first weighing."""
    if allowed is None:
        return measure.claim_hopeless
    claim = measure.claim_too_few.format(cost=measure.counted(allowed))
    how = _(
        "Show it. Every first weighing is like one of these. For each, choose an outcome that leaves more "
        "answers than the other weighings can separate, and count them. Heavy and light are different "
        "answers only if you must say which."
    )
    return sentences(claim, how if shown else _("The solver will check that."))


def solvability_sentence(item: Item, control: Control) -> str:
    """For the teacher."""
    possible, most = par.can_be_done(item, control), par.needed(item, control).at_most
    if possible:
        return item.measure.enough.format(cost=item.measure.counted(int(most)))
    if possible is None:
        return _("The solver cannot tell whether this can be done.")
    return _("This cannot be done. Pupils solve it by saying so.")


def workbook_title(workbook: Workbook) -> str:
    title = workbook.puzzles.title or _("Homework")
    return f"{title} ({workbook.name})" if workbook.name else title


def no_proof_against_cheating() -> str:
    return _(
        "Every result comes from replaying the pupil’s moves. This is no proof against cheating: a pupil can "
        "copy a friend, ask the solver in another game, or edit the file."
    )
