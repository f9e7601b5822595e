"""The words are tested by following them to the letter, as a reader with a real balance would."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balance_app.balls import (
    Case,
    Outcome,
    Plan,
    Puzzle,
    Weighing,
    knowledge_after,
    parse_balls,
    parse_result,
    solve,
)
from balance_app.balls.model.tree import Fork
from balance_app.balls.plans.finding import Bound, Finding
from balance_app.balls.plans.strategy import TreeStrategy
from balance_app.errors import LimitError, UnsupportedError
from balance_app.text.balls.plans import plan_headline, plan_summary
from balance_app.text.balls.solution import sizes_lines, words_lines
from balance_app.text.wording import Noun, set_wording

CONDITIONS = ["the left is heavier", "they balance", "the right is heavier"]
OPPOSITE = {"heavy": "light", "light": "heavy", "fake": "fake"}


def listed(text):
    return [ball for word in text.replace(",", "").split() for ball in parse_balls(word)]


class Reader:
    """`real` says which ball a written number stands for, and `swapped` whether heavy reads as light."""

    def __init__(self, lines, truth):
        self.steps = re.split(r"Step \d+\.", " ".join(lines))
        self.truth, self.made = truth, []

    def weigh(self, text, real, swapped):
        pans = re.search(r"[Ww]eigh ([\d -]+) against ([\d -]+)", text).groups()
        self.made.append(Weighing(*(map(real, listed(pan)) for pan in pans)))
        outcome = self.made[-1].outcome_for(self.truth)
        return 2 - outcome if swapped else outcome

    def follow(self, number=1, real=int, swapped=False):
        step = self.steps[number]
        if suspects := re.match(r" Now ([^.]+)\.", step):
            self.check_suspects(suspects[1], real, swapped)
        then = re.search(rf"If {CONDITIONS[self.weigh(step, real, swapped)]}, ([^.]+)\.", step)[1]
        if found := re.fullmatch(r"go to step (\d+)", then):
            return self.follow(int(found[1]), real, swapped)
        if found := re.fullmatch(r"do as in step (\d+), with heavy and light swapped", then):
            return self.follow(int(found[1]), real, not swapped)
        if found := re.fullmatch(r"do as in step (\d+), with (.+) in place of (.+?)( and vice versa)?", then):
            stand_ins = dict(zip(listed(found[3]), listed(found[2]), strict=True))
            stand_ins |= {new: old for old, new in stand_ins.items() if found[4]}
            return self.follow(int(found[1]), lambda ball: real(stand_ins.get(ball, ball)), swapped)
        if found := re.fullmatch(r"weigh (\d+) against (\d+): the (\w+) is fake(?:; if equal, (.+))?", then):
            outcome, heavy = self.weigh(then, real, swapped), found[3] == "heavier"
            fake = found[1] if (outcome == 0) == heavy else found[2]
            then = found[4] if outcome == 1 else f"ball {fake} is {'heavy' if heavy else 'light'}"
        if then == "there is no fake":
            return Case(())
        balls, way = re.fullmatch(r"balls? ([\d, ]+) (?:is|are) (heavy|light|fake)", then).groups()
        way = OPPOSITE[way] if swapped else way
        return Case(tuple(sorted(map(real, listed(balls)))), None if way == "fake" else way)

    def check_suspects(self, clauses, real, swapped):
        assert self.truth.fakes or "there may be no fake" in clauses
        suspects = {
            (real(ball), OPPOSITE[way] if swapped else way)
            for balls, ways in re.findall(r"([\d -]+) may be ([a-z ]+)", clauses)
            for ball in listed(balls)
            for way in ways.split(" or ")
        }
        assert {(ball, self.truth.direction) for ball in self.truth.fakes} <= suspects


def weighings_made(plan):
    """By case, once the words have led to the right answer for each, by legal weighings."""
    lines, made = words_lines(plan), {}
    for truth in plan.start.cases():
        reader = Reader(lines, truth)
        answer = reader.follow()
        assert answer == truth or (plan.puzzle.goal == "find" and answer == Case(truth.fakes))
        for weighing in reader.made:
            plan.puzzle.check_weighing(weighing)
        made[truth] = reader.made
    assert max(map(len, made.values())) == plan.weighings
    return made


def own_plan(puzzle, choose):
    """A player's tree. `choose(knowledge, path)` gives each weighing."""
    depths = []

    def grow(known, path):
        if known.answer_count < 2:
            depths.append(len(path))
            return known.answer() if known.case_count else None
        pans = choose(known, path)
        below = (grow(known.after(pans, outcome), (*path, outcome)) for outcome in Outcome)
        return Fork(list(pans.left), list(pans.right), *below)

    start = knowledge_after(puzzle, [])
    strategy = TreeStrategy(grow(start, ()))
    return Plan(start, (), None, Finding(Bound(2), strategy, max(depths)))


def written(puzzle, weighings):
    """From weighings such as `1 v 2`, by the outcomes that lead to them."""

    def choose(_known, path):
        return Weighing(*map(listed, weighings["".join(outcome.symbol for outcome in path)].split("v")))

    return own_plan(puzzle, choose)


def test_twelve_balls():
    assert words_lines(solve(Puzzle(12))) == [
        "Step 1. Weigh 1 2 3 4 against 5 6 7 8.",
        "  If the left is heavier, go to step 2. If they balance, go to step 3.",
        "  If the right is heavier, do as in step 2, with heavy and light swapped.",
        "Step 2. Now 1 2 3 4 may be heavy; 5 6 7 8 may be light. Weigh 1 2 5 against 3 4 6.",
        "  Idea: balls 3 4 5 change pans, so the tilt reverses only if the fake has moved.",
        "  If the left is heavier, weigh 1 against 2: the heavier is fake; if equal, ball 6 is light.",
        "  If they balance, weigh 7 against 8: the lighter is fake.",
        "  If the right is heavier, weigh 3 against 4: the heavier is fake; if equal, ball 5 is light.",
        "Step 3. Now 9 10 11 12 may be heavy or light. Weigh 9 10 against 1 11.",
        "  Idea: ball 1 is known to be genuine, so it can serve as a makeweight.",
        "  If the left is heavier, weigh 9 against 10: the heavier is fake; if equal, ball 11 is light.",
        "  If they balance, go to step 4.",
        "  If the right is heavier, weigh 9 against 10: the lighter is fake; if equal, ball 11 is heavy.",
        "Step 4. Now 12 may be heavy or light. Weigh 12 against 1.",
        "  If the left is heavier, ball 12 is heavy. If the right is heavier, ball 12 is light.",
        "Note: “swapped” keeps the weighings; read light for heavy, lighter for heavier, and vice versa.",
    ]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("method", ["optimal", "fixed"])
@pytest.mark.parametrize(("balls", "most_lines"), [(12, 20), (39, 45)])
def test_it_is_short_enough_to_post(balls, most_lines, method, language):
    set_wording(language=language)
    plan = solve(Puzzle(balls), method)
    lines = [*plan_summary(plan), "", *words_lines(plan)]
    assert len(lines) <= most_lines
    assert max(map(len, lines)) <= 100


@given(
    st.integers(3, 60),
    st.sampled_from(["either", "either", "heavy", "light"]),
    st.sampled_from(["name", "find"]),
    st.integers(0, 2),
    st.booleans(),
    st.sampled_from([None, None, 2, 7]),
)
def test_the_words_lead_to_the_answer_in_every_case(balls, fake, goal, genuine, maybe_none, pan):
    weighings_made(solve(Puzzle(balls, fake, goal, genuine, maybe_none, pan)))


@pytest.mark.parametrize(
    ("puzzle", "method", "results"),
    [
        (Puzzle(363), "optimal", []),
        (Puzzle(40), "direct", []),
        (Puzzle(20, maybe_none=True), "exhaustive", []),
        (Puzzle(39), "optimal", ["1-10 < 21-30"]),
        (Puzzle(13, "heavy", fakes=2), "optimal", []),
        (Puzzle(9, fakes=2), "optimal", []),
        (Puzzle(8, "light", fakes=3), "optimal", ["1 2 > 3 4"]),
    ],
)
def test_other_kinds_of_plan_can_be_followed(puzzle, method, results):
    weighings_made(solve(puzzle, method, given=map(parse_result, results)))


@given(st.integers(0, 999), st.sampled_from([Puzzle(7), Puzzle(9, "light"), Puzzle(5, fakes=2)]))
def test_a_player_keeps_every_weighing_however_odd(seed, puzzle):
    def choose(_known, path):
        # Opposite tilts often get the same weighing, so that some branches are alike.
        chance = random.Random(f"{seed} {[outcome % 2 for outcome in path]}")
        size = chance.choice([1, 1, 2])
        balls = chance.sample(range(1, puzzle.balls + 1), 2 * size)
        return Weighing(balls[:size], balls[size:])

    plan = own_plan(puzzle, choose)
    for truth, made in weighings_made(plan).items():
        node = plan.root
        for pans in made:
            assert {pans.left, pans.right} == {node.weighing.left, node.weighing.right}
            node = node.child(node.weighing.outcome_for(truth))
        assert node.weighing is None


def test_a_players_mirror_branch_is_said_once_if_it_is_one():
    start = {"": "1 2 v 3 4", ">": "1 3 v 2 4", ">>": "1 v 2", "><": "2 v 1"}
    plan = written(Puzzle(4), start | {"<": "3 1 v 4 2", "<>": "3 v 4", "<<": "4 v 3"})
    assert "do as in step 2, with 3 4 in place of 1 2 and vice versa." in words_lines(plan)[2]
    weighings_made(plan)
    plan = written(Puzzle(4), start | {"<": "1 v 2", "<=": "3 v 4"})
    assert "If the right is heavier, go to step 4." in words_lines(plan)[1]


def test_a_fixed_plan_is_its_weighings_and_what_the_outcomes_mean():
    plan = solve(Puzzle(12), "fixed")
    text = "\n".join(words_lines(plan))
    pans = re.findall(r"Step \d\. Weigh (.+) against (.+)\.", text)
    made = [Weighing(*map(listed, pair)) for pair in pans]
    assert made == list(plan.fixed.weighings)
    for truth in plan.start.cases():
        outcomes = " ".join(weighing.outcome_for(truth).symbol for weighing in made)
        assert f"If {outcomes}, ball {truth.fakes[0]} is {truth.direction}." in text


def test_no_idea_is_claimed_where_there_is_none():
    assert "Idea" not in "".join(words_lines(solve(Puzzle(81, "heavy"))))


def test_too_many_steps_are_refused(monkeypatch):
    monkeypatch.setattr("balance_app.balls.plans.steps.MOST_STEPS", 3)
    with pytest.raises(LimitError):
        words_lines(solve(Puzzle(12)))


def test_labels_are_never_reworded():
    set_wording(language="zh")
    set_wording(noun=Noun.PARTS, labels={1: "红球", 2: "ball", 3: "{假球}"})
    plan = solve(Puzzle(2, "light", genuine=1))
    assert words_lines(plan) == [
        "第 1 步：左边放 红球 号，右边放 ball 号。",
        "  如果左边重，ball 号零件偏轻。如果右边重，红球 号零件偏轻。",
    ]
    assert "另有 {假球} 号零件，已知是正品。" in plan_summary(plan)[0]


@pytest.mark.parametrize(
    ("language", "noun", "statement", "pair"),
    [
        ("en", "coins", "12 coins look alike. One is fake", "the heavier is fake; if equal, coin 6 is light"),
        ("en", "parts", "12 parts look alike. One is fake", "the heavier is fake; if equal, part 6 is light"),
        (
            "zh",
            "coins",
            "有 12 枚外观相同的硬币。其中有 1 枚是假币",
            "重的那枚是假币；如果一样重，6 号硬币偏轻",
        ),
        (
            "zh",
            "parts",
            "有 12 个外观相同的零件。其中有 1 个是次品",
            "重的那个是次品；如果一样重，6 号零件偏轻",
        ),
    ],
)
def test_nouns(language, noun, statement, pair):
    set_wording(language=language, noun=Noun(noun))
    plan = solve(Puzzle(12))
    assert plan_summary(plan)[0].startswith(statement)
    assert pair in "".join(words_lines(plan))
    for puzzle in Puzzle(13), Puzzle(20, genuine=2, maybe_none=True, pan=3), Puzzle(6, "light", fakes=2):
        plan = solve(puzzle)
        text = "".join(plan_summary(plan) + words_lines(plan))
        assert not re.search("[Bb]all|球|个[^，。]*币|枚[^，。]*答案", text)


def test_the_headline_of_a_players_plan_claims_only_what_is_proved():
    slow = written(Puzzle(6, "heavy"), {"": "1 v 2", "=": "3 v 4", "==": "5 v 6"})
    assert plan_headline(slow) == "This plan takes 3 weighings; at least 2 needed."
    quick = written(Puzzle(4, "heavy"), {"": "1 v 2", "=": "3 v 4"})
    assert plan_headline(quick) == "This plan takes 2 weighings, the fewest possible."


@pytest.mark.parametrize(
    ("balls", "lines"), [(27, ["27(9,9,9) → 9(3,3,3) → 3(1,1,1)"]), (8, ["8(3,3,2) → 3(1,1,1)", "2(1,1)"])]
)
def test_sizes(balls, lines):
    assert sizes_lines(solve(Puzzle(balls, "light")))[:-1] == lines


@pytest.mark.parametrize("rules", [{}, {"genuine": 2}, {"pan": 4}])
def test_sizes_say_how_every_group_goes_on(rules):
    def worst(size):
        return 0 if size == 1 else 1 + max(map(worst, groups[size]))

    for balls in [*range(2, 90), *([] if rules else [1_000_000])]:
        plan = solve(Puzzle(balls, "heavy", **rules))
        told = re.findall(r"(\d+)\(([\d,]+)\)", " ".join(sizes_lines(plan)))
        groups = {int(size): listed(parts.replace(",", " ")) for size, parts in told}
        assert len(groups) == len(told)
        assert all(sum(parts) == size and parts[0] == parts[1] for size, parts in groups.items())
        groups = {size: set(parts) for size, parts in groups.items()}
        assert worst(balls) == plan.weighings


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        (solve(Puzzle(12)), "exactly one fake"),
        (solve(Puzzle(8, "light", maybe_none=True)), "exactly one fake"),
        (solve(Puzzle(9, "heavy"), "fixed"), "fixed plan"),
        (written(Puzzle(4, "heavy"), {"": "1 v 2", "=": "3 v 1"}), "known to be genuine"),
        (
            written(
                Puzzle(8, "heavy"),
                {
                    "": "1-4 v 5-8",
                    ">": "1 v 2",
                    ">=": "3 v 4",
                    "<": "5 6 v 7 8",
                    "<>": "5 v 6",
                    "<<": "7 v 8",
                },
            ),
            "in different ways",
        ),
    ],
)
def test_sizes_refuse_what_they_cannot_show(plan, reason):
    with pytest.raises(UnsupportedError, match=reason):
        sizes_lines(plan)


def test_a_chinese_headline_has_the_schools_phrase_only_for_finding_the_fake():
    set_wording(language="zh")
    assert plan_headline(solve(Puzzle(12))) == "至少称 3 次才能保证找出。"
    assert plan_headline(solve(Puzzle(12, goal="direction"))) == "称 2 次就够了，不能再少。"
