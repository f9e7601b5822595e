"""The instructions, carried out by someone who does just what they say and nothing more."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from balance_app.salt import Rules, SaltPuzzle, SaltTree, solve, to_document, verify, with_fewer_cups
from balance_app.text.salt.results import report
from balance_app.text.salt.ways import Way
from tests.salt.brute_force import random_puzzle, tree_solutions

CLASSIC = SaltPuzzle(140, [2, 7], [50, 90])
CUP = Fraction(31, 10)


def masses(words):
    found = re.findall(r"(?:(\d+) × )?([\d./]+) g", words)
    return [Fraction(mass) for times, mass in found for _ in range(int(times or 1))]


class Dish:
    def __init__(self):
        self.weights, self.heaps, self.cup = [], [], None

    @property
    def mass(self):
        return sum(self.weights + self.heaps) + (0 if self.cup is None else CUP + self.cup)

    def receive(self, salt, in_cup):
        if in_cup:
            self.cup += salt
        else:
            self.heaps = [sum(self.heaps) + salt]


class Follower:
    """Salt poured on salt mixes, cups have weight, and what is on a pan stays there until it is taken off."""

    def __init__(self, puzzle, needs):
        self.table = [puzzle.total] if puzzle.total else []
        self.box = masses(needs.partition(" of salt")[2])
        assert not Counter(self.box) - Counter(puzzle.weights)
        self.has_cups = "two empty cups" in needs
        self.left, self.right = Dish(), Dish()
        self.made = []

    def do(self, sentence):
        order, _, promise = sentence.partition(":")
        pans = self.left, self.right
        if order == "Clear the pans, keeping each heap apart.":
            self.clear()
        elif order.startswith("Put one of the two equal cups on each pan"):
            assert self.has_cups
            self.left.cup = self.right.cup = 0
        elif order.startswith("Put "):
            for load, side in re.findall(r"(.+?) on the (left|right)", order):
                self.put(load, getattr(self, side))
        elif order.startswith("Share "):
            [heap] = self.take(order)
            excess = self.left.mass - self.right.mass
            shares = [(heap - excess) / 2, (heap + excess) / 2]
            assert shares == masses(promise)
            for pan, share in zip(pans, shares, strict=True):
                pan.receive(share, "cups" in order)
        elif order.startswith("Pour from "):
            salt = abs(self.left.mass - self.right.mass)
            min(pans, key=lambda pan: pan.mass).receive(salt, "cup" in order)
            rest = [heap - salt for heap in self.take(order)]
            assert [salt, *rest] == masses(promise)
            self.table += rest
        elif order.startswith("Tip "):
            for pan in pans:
                self.table += [pan.cup] if pan.cup else []
                pan.cup = 0
        elif order.startswith("Pour together the heaps of "):
            self.table.append(sum(self.take(order)))
        elif order.startswith("Pour together "):
            self.clear()
            self.made.append(sum(self.take(order.partition(" to make ")[0])))
        else:
            assert order.endswith(" ready."), f"I don't know how to: {order}"
            self.clear()
            self.made += self.take(order)

    def take(self, words):
        for heap in masses(words):
            self.table.remove(heap)
        return masses(words)

    def put(self, load, pan):
        for things, kind in re.findall(r"the (.+?) (weight|heap)", load):
            if kind == "heap":
                pan.heaps += self.take(things)
            else:
                for weight in masses(things):
                    self.box.remove(weight)
                    pan.weights.append(weight)

    def clear(self):
        for pan in (self.left, self.right):
            assert not pan.cup
            self.table += pan.heaps
            self.box += pan.weights
        self.left, self.right = Dish(), Dish()


def made_by(puzzle, solution, edit=str):
    way = Way(replace(puzzle, unit="g"), solution.steps, solution.groups)
    follower = Follower(puzzle, way.needs_sentence())
    for passage in way.passages():
        for action in filter(None, map(edit, passage.actions)):
            follower.do(action)
    return sorted(follower.made)


def sharing(solution):
    return sum(any(pan.heaps and pan.poured for pan in (step.left, step.right)) for step in solution.steps)


def test_all_the_classic_recipes_work_as_written():
    solutions = solve(CLASSIC, all_shortest=True).solutions
    assert [made_by(CLASSIC, solution) for solution in solutions] == [[50, 90]] * 56
    shared = list(map(sharing, solutions))
    assert (shared.count(0), shared) == (21, sorted(shared))


def test_pouring_together_first_saves_the_cups_in_ten_classic_recipes_and_changes_no_number():
    result = solve(replace(CLASSIC, unit="g"), all_shortest=True)
    recipes = [with_fewer_cups(result.puzzle, solution) for solution in result.solutions]
    assert [made_by(CLASSIC, recipe) for recipe in recipes] == [[50, 90]] * 56
    assert list(map(sharing, recipes)).count(0) == 31
    told = report(result).split("\n\n")
    assert told[1].endswith(
        "56 shortest solutions, not counting any that pour heaps together between weighings."
    )
    (recipe,) = (each for each in told if "35 + 70 = 50 + 55" in each and "2 g weight on the right" in each)
    assert "Pour together the heaps of 35 g and 70 g." in recipe
    assert "cup" not in recipe
    assert result.solutions[int(recipe.split()[1]) - 1].steps[-1].parts == (15, 55)


@pytest.mark.parametrize("seed", range(30))
def test_a_recipe_with_fewer_cups_passes_the_verifier(seed):
    puzzle = random_puzzle(Random(seed), Rules.FREE)
    result = solve(puzzle, 3, all_shortest=True)
    for solution in result.solutions[-20:]:
        recipe = with_fewer_cups(puzzle, solution)
        assert verify(to_document(replace(result, solutions=(recipe,), all_shortest=False))) is None
        assert sharing(recipe) <= sharing(solution)


@pytest.mark.parametrize(
    "puzzle",
    [SaltPuzzle(200, [7], [61, 139]), SaltPuzzle(None, [1], [11]), SaltPuzzle(None, [3, 10], [1, 6])],
)
def test_other_recipes_work_as_written(puzzle):
    for solution in solve(puzzle).solutions + solve(puzzle, all_shortest=True).solutions:
        assert made_by(puzzle, solution) == sorted(puzzle.targets)


def test_without_the_cups_the_follower_fails():
    puzzle = SaltPuzzle(200, [7], [61, 139])

    def without_cups(text):
        return re.sub(r"^(Put one|Tip).*", "", text).replace("between the two cups", "between the pans")

    with pytest.raises(ValueError, match="not in list"):
        made_by(puzzle, solve(puzzle).solutions[0], without_cups)


@pytest.mark.parametrize("seed", range(40))
def test_a_pan_is_shared_only_if_every_shortest_solution_shares_one(seed):
    puzzle = random_puzzle(Random(seed), Rules.FREE)
    result = solve(puzzle, 3, all_shortest=True)
    tree = SaltTree(puzzle, result.lower_bound)
    for first in result.solutions[:1]:
        assert bool(sharing(solve(puzzle).solutions[0])) == bool(sharing(first))
        assert bool(sharing(next(tree_solutions(tree, tree.root)))) == bool(sharing(first))


def test_a_weighing_shares_a_pan_only_if_no_set_up_avoids_it():
    tree = SaltTree(SaltPuzzle(40, [1], [13]), 4)
    shared = 0
    for parent in (
        low for top in tree.children(tree.root) for mid in tree.children(top) for low in tree.children(mid)
    ):
        for step in (child.steps[-1] for child in tree.children(parent) if child.steps[-1].shares_a_pan):
            others = list(parent.position.heaps)
            others.remove(step.taken)
            one_pan = {sum(chosen) for chosen in product(*((0, heap) for heap in others))}
            assert not {heaps + weight for heaps in one_pan for weight in (-1, 0, 1)} & set(step.parts)
            assert step.parts[1] - step.parts[0] not in (0, 1)
            shared += 1
    assert shared


def check_reasons(puzzle, solution):
    """Every heap is accounted for: the claims add up to just what each weighing and each target takes."""
    way = Way(replace(puzzle, unit="g"), solution.steps, solution.groups)
    taken, standing, in_targets, spare = Counter(), Counter(), Counter(), 0
    for number, step in enumerate(solution.steps, 1):
        making, *claims = re.split(r"(?<=\.) ", way.weighing(number).why)
        if heavier := re.search(r"(left|right) pan starts .*?([\d./]+) g heavier", making):
            pans = (step.left, step.right)[:: 1 if heavier[1] == "left" else -1]
            assert pans[1].poured - pans[0].poured == Fraction(heavier[2])
        else:
            assert step.left.poured == step.right.poured
        claims *= 2 if claims[0].startswith("Each") else 1
        assert any("left over" not in claim for claim in claims)
        for mass, claim in zip(step.parts, claims, strict=True):
            assert claim.startswith("The other") or masses(claim)[0] == mass
            for later in re.findall(r"\d+", "".join(re.findall(r"weight in weighings? ([\d, and]+)", claim))):
                standing[int(later), mass] += 1
            if divided := re.search(r"divided .*?weighing (\d+), to get (.*)", claim):
                taken[int(divided[1]), mass] += 1
                assert set(masses(divided[2])) <= set(solution.steps[int(divided[1]) - 1].parts)
            elif "asked for" in claim:
                target = masses(claim.partition("helps to make")[2]) or [mass]
                in_targets[target[0], mass] += 1
            else:
                spare += mass
    steps = list(enumerate(solution.steps, 1))
    assert taken == Counter((number, heap) for number, step in steps[1:] for heap in step.take)
    assert standing == Counter(
        (number, heap) for number, step in steps for heap in step.left.heaps + step.right.heaps
    )
    assert in_targets == Counter((sum(group), heap) for group in solution.groups for heap in group)
    assert puzzle.total is None or spare == puzzle.remainder


@pytest.mark.parametrize("rules", Rules)
def test_every_reason_is_true(rules):
    puzzles = [replace(CLASSIC, rules=rules), *(random_puzzle(Random(seed), rules) for seed in range(60))]
    checked = 0
    for puzzle in puzzles:
        for solution in solve(puzzle, 3, all_shortest=True).solutions[:60]:
            if solution.steps:
                check_reasons(puzzle, solution)
                check_reasons(puzzle, with_fewer_cups(puzzle, solution))
                checked += 1
    assert checked > 20
