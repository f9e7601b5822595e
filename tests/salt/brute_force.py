"""Salt puzzles solved the slow and obvious way, in fractions, with none of the solver's code or bounds."""

from fractions import Fraction
from itertools import combinations, product

from balance_app.salt import SaltPuzzle


def nets(masses):
    return {
        sum(sign * mass for sign, mass in zip(signs, masses, strict=True))
        for signs in product((-1, 0, 1), repeat=len(masses))
    }


def makes(heaps, targets):
    """Whether some way of pouring each heap into a target, or leaving it aside, gives the targets."""
    lacking = {tuple(targets)}
    for heap in heaps:
        lacking |= {
            (*gaps[:index], gap - heap, *gaps[index + 1 :])
            for gaps in lacking
            for index, gap in enumerate(gaps)
            if heap <= gap
        }
    return any(not any(gaps) for gaps in lacking)


def free_weighings(puzzle, heaps, *, pour_together=False):
    """Each weighing as (mass taken, parts made, heaps afterwards)."""
    found = set()
    if puzzle.total is None:
        found |= {
            (None, (net,), tuple(sorted((*heaps, net)))) for net in nets(heaps + puzzle.weights) if net > 0
        }
    for size in range(1, len(heaps) + 1) if pour_together else [1]:
        for chosen in combinations(range(len(heaps)), size):
            taken = sum(heaps[index] for index in chosen)
            others = tuple(heap for index, heap in enumerate(heaps) if index not in chosen)
            for net in nets(others + puzzle.weights):
                for piece in (net, (taken - net) / 2):
                    if 0 < piece < taken:
                        parts = tuple(sorted((Fraction(piece), taken - piece)))
                        found.add((taken, parts, tuple(sorted(others + parts))))
    return found


def split_weighings(puzzle, heaps, newest):
    found = set()
    for taken, net in product(newest, nets(puzzle.weights)):
        parts = ((taken - net) / 2, (taken + net) / 2)
        if 0 <= net < taken and parts[0] % puzzle.grain == 0:
            others = list(heaps)
            others.remove(taken)
            found.add((taken, parts, tuple(sorted((*others, *parts)))))
    return found


def first_heaps(puzzle):
    return () if puzzle.total is None else (puzzle.total,)


def shortest_paths(puzzle, most, heaps=None):
    """Every shortest sequence of (mass taken, parts made), if there is one of at most `most` weighings."""
    heaps = first_heaps(puzzle) if heaps is None else heaps
    level = [((), heaps)]
    for depth in range(most + 1):
        solved = {path for path, heaps in level if makes(heaps, puzzle.targets)}
        if solved or depth == most:
            break
        level = [
            ((*path, (taken, parts)), after)
            for path, heaps in level
            for taken, parts, after in (
                free_weighings(puzzle, heaps)
                if puzzle.rules == "free"
                else split_weighings(puzzle, heaps, path[-1][1] if path else heaps)
            )
        ]
    return solved


def fewest_pouring_together(puzzle, most):
    level = {first_heaps(puzzle)}
    for depth in range(most + 1):
        if any(makes(heaps, puzzle.targets) for heaps in level):
            return depth
        if depth < most:
            level = {
                after for heaps in level for *_, after in free_weighings(puzzle, heaps, pour_together=True)
            }
    return None


def random_puzzle(random, rules="free", most_weights=2):
    total = random.randint(6, 40)
    marks = sorted(random.sample(range(1, total + 1), random.randint(1, 3)))
    unit = random.choice([1, 1, Fraction(1, 2)])
    targets = [(high - low) * unit for low, high in zip([0, *marks], marks, strict=False)]
    weights = [random.randint(1, 12) for _ in range(random.randint(0, most_weights))]
    is_bag = rules == "free" and random.random() < 0.25
    return SaltPuzzle(None if is_bag else total, weights, targets, rules)


def effects(solution):
    return tuple((step.taken, step.parts) for step in solution.steps)


def tree_solutions(tree, node):
    """The solutions at or below `node`, in the order of the rows."""
    if node.groups is not None:
        yield node
    children = tree.children(node)
    for row in filter(children.leads_to_solution, range(len(children))):
        child = children[row]
        yield from tree_solutions(tree, child)
