from balance_app.balls import Puzzle, Weighing, solve
from balance_app.balls.coach.survey import survey
from balance_app.balls.draft import draft_of
from balance_app.balls.plans.nodes import OwnNode, StrategyNode, VerifiedNode
from balance_app.balls.plans.own_tree import own_tree_of
from balance_app.search import Control
from balance_app.text.balls.nodes import NodeWording
from balance_app.text.wording import set_wording


def described(node, wording):
    yield wording.words(node), node.results, node.knowledge.case_count
    for child in node.children():
        yield from described(child, wording)


def test_a_plan_reads_the_same_whichever_kind_of_node_holds_it():
    set_wording(labels={1: "A"})
    plan, wording = solve(Puzzle(12)), NodeWording()
    own = survey(plan.start, own_tree_of(draft_of(plan.tree())), 3, Control())
    roots = StrategyNode(plan.root, ()), VerifiedNode(plan, plan.tree()), OwnNode(own)
    lazy, verified, players = (list(described(root, wording)) for root in roots)
    assert lazy == verified == players
    assert (len(lazy), lazy[0][0].text) == (37, "A 2 3 4 against 5 6 7 8")


def test_a_long_labelled_pan_is_abridged_to_its_true_ends():
    set_wording(labels={1: "A"})
    wording = NodeWording(brief=True)
    left, right = wording.pans(Weighing(range(1, 101), range(101, 201)))
    assert (left[:6], "…" in left, left[-6:], right) == ("A 2 3 ", True, "99 100", "101-200")
