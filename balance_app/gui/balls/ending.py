"""How a game of balls ends: in a proved answer, or in a tree that answers every outcome."""

from collections.abc import Sequence

from balance_app.gui.common.widgets import Command
from balance_app.gui.frame import End
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.moves import Source
from balance_app.text import _
from balance_app.text.balls.cases import case_phrase
from balance_app.text.balls.game import excess_sentence, truth_sentence
from balance_app.text.common import sentences, weighings


def answered_end(analysis: BallAnalysis, again: Command, ways: Sequence[Command]) -> End:
    game = analysis.game
    assert game.ruling
    made, answer = len(game.results), case_phrase(game.ruling.answer, game.label, game.noun)
    truth = game.noun.reword(truth_sentence(game.knowledge, game.results, game.truth))
    spent = sentences(truth, _("It took {made}.").format(made=weighings(made)))
    if excess := excess_sentence(made, analysis.allowed, analysis.enough):
        right = _("Your answer is right: {answer}.").format(answer=answer)
        return End.too_many_weighings(sentences(right, spent, excess), again)
    luck = _("Luck played no part against the adversary.") if game.source is Source.ADVERSARY else ""
    question = _("Could you have won whatever the balance showed?") if made else ""
    onward = _("My tree answers every outcome.") if analysis.tree_is_finished else question
    return End(_("Proved: {answer}!").format(answer=answer), sentences(spent, luck, onward), ways)


def whole_tree_end(analysis: BallAnalysis, ways: Sequence[Command]) -> End:
    template = _("Whatever the balance shows, it finds the answer within {weighings}.")
    return End(_("Your tree is complete!"), template.format(weighings=weighings(analysis.allowed or 0)), ways)
