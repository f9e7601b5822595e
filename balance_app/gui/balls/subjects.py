"""The plans and the game that the Balls tab can export."""

from balance_app.export import TreeSubject
from balance_app.export.balls.game import GameSubject
from balance_app.export.balls.subject import BallSubject
from balance_app.play.analysis import NoAnswerError, NotYetError
from balance_app.play.balls.analysis import BallAnalysis


def subjects(analysis: BallAnalysis, *, plan_on_show: bool, tree_on_show: bool) -> list[TreeSubject]:
    """The likeliest choice first. That is the plan from the start, unless a pane shows another tree."""
    game, root = analysis.game, analysis.survey()
    answer = game.ruling.answer if game.ruling else None
    played = [GameSubject(game.puzzle, game.results, answer, game.labels)] if game.results else []
    own = [analysis.appraisal().plan] if root.variation and not root.open_cases else []
    try:
        later = analysis.find_plan_position().plan if plan_on_show else None
        plans = [later if later and not later.start.solved else analysis.first_plan()]
    except NotYetError:
        raise
    except NoAnswerError:
        plans = []
    trees = own + plans if tree_on_show else plans + own
    return [*(BallSubject(plan, game.labels) for plan in trees), *played]
