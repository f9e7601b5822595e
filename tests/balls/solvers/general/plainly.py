"""Any puzzle by plain brute force, and random puzzles to try it on. Nothing here comes from the package."""

from functools import cache
from itertools import combinations, permutations, product
from math import inf


def sign(number):
    return (number > 0) - (number < 0)


def truths(rules):
    """Each as a difference for every ball, extra ones too, and a label."""
    listed = [(way, placings(rules, way)) for way in ways(rules)]
    taken = {masses for way, cases in listed if not way.get("otherwise") for masses in cases}
    return sorted(
        {
            (masses, way.get("label", "") if rules.get("goal") == "which" else "")
            for way, cases in listed
            for masses in (cases - taken if way.get("otherwise") else cases)
        }
    )


def placings(rules, way):
    """The cases of one possibility, before any are left to others."""
    balls, found = rules["balls"], set()
    groups = [(list(map(int, group.split())), hidden) for group, hidden in way["hide"].items()]
    for shift in range(-balls, balls) if "repeat" in way else [0]:
        if way.get("repeat") == "row" and not all(
            1 <= ball + shift <= balls for group, _ in groups for ball in group
        ):
            continue
        for places in product(*(permutations(group, len(hidden)) for group, hidden in groups)):
            masses = [0] * (balls + rules.get("genuine", 0))
            for chosen, (_, hidden) in zip(places, groups, strict=True):
                for ball, difference in zip(chosen, hidden, strict=True):
                    masses[(ball + shift - 1) % balls] = difference
            found.add(tuple(masses))
    return found


def ways(rules):
    if "possibility" in rules:
        return rules["possibility"]
    fakes = str(rules.get("fakes", 1)).replace("any", f"0-{rules['balls']}").split("-")
    counts = [*range(int(fakes[0]), int(fakes[-1]) + 1), *[0] * rules.get("maybe_none", False)]
    signs = {"either": (1, -1), "heavy": (1,), "light": (-1,)}[rules.get("fake", "either")]
    suspects = " ".join(map(str, range(1, rules["balls"] + 1)))
    return [{"hide": {suspects: [way] * count}} for count in counts for way in signs]


def is_solved(rules, cases):
    goal, suspects = rules.get("goal", "name"), range(rules["balls"])
    if goal in ("genuine", "fake"):
        certain = sum(all(bool(masses[ball]) == (goal == "fake") for masses, _ in cases) for ball in suspects)
        return not cases or certain >= rules.get("how_many", 1)
    asked = {
        "name": lambda masses, _: tuple(map(sign, masses)),
        "find": lambda masses, _: tuple(map(bool, masses)),
        "exact": lambda masses, _: masses,
        "which": lambda _, label: label,
        "direction": lambda masses, _: (max(masses) > 0, min(masses) < 0),
        "count": lambda masses, _: sum(map(bool, masses)),
        "ball": lambda masses, _: sign(masses[rules.get("ball", 1) - 1]),
    }[goal]
    return len({asked(*case) for case in cases}) <= 1


def weighings(rules):
    """Each as a side for every ball."""
    digital, total = rules.get("scale") == "digital", rules["balls"] + rules.get("genuine", 0)
    return [
        sides
        for sides in product((0, 1) if digital else (0, 1, -1), repeat=total)
        if 0 < sides.count(1) <= rules.get("pan", total)
        and (digital or (not sum(sides) and next(filter(None, sides)) > 0))
    ]


def shown(rules, sides, masses):
    tilt = sum(map(int.__mul__, sides, masses))
    return tilt if rules.get("scale") == "digital" else sign(tilt)


def branches(rules, sides, position):
    """A position holds each possible case with the lies that it has left."""
    true = [shown(rules, sides, case[0]) for case, _ in position]
    return {
        outcome: tuple(
            (case, lies - (own != outcome))
            for (case, lies), own in zip(position, true, strict=True)
            if lies or own == outcome
        )
        for outcome in (set(true) if rules.get("scale") == "digital" else (1, 0, -1))
    }


def fewest(rules, most):
    """The fewest weighings, or infinity if `most` are too few."""
    loads = weighings(rules)

    @cache
    def enough(position, uses, left):
        if is_solved(rules, [case for case, _ in position]):
            return True
        for sides in loads if left else ():
            worn = tuple(each - abs(side) for each, side in zip(uses, sides, strict=False))
            following = branches(rules, sides, position).values()
            if (
                -1 not in worn
                and position not in following
                and all(enough(each, worn, left - 1) for each in following)
            ):
                return True
        return False

    start = tuple((case, rules.get("lies", 0)) for case in truths(rules))
    uses = (rules["uses"],) * len(start[0][0][0]) if "uses" in rules else ()
    return next((count for count in range(most + 1) if enough(start, uses, count)), inf)


def fewest_fixed(rules, most):
    loads, start = weighings(rules), tuple((case, rules.get("lies", 0)) for case in truths(rules))

    def enough(positions, chosen, left):
        if not (
            positions := [each for each in positions if not is_solved(rules, [case for case, _ in each])]
        ):
            return True
        for number in range(chosen[-1] if chosen else 0, len(loads) if left else 0):
            plan = [*chosen, number]
            uses = max(sum(map(abs, sides)) for sides in zip(*(loads[each] for each in plan), strict=True))
            following = (
                after for each in positions for after in branches(rules, loads[number], each).values()
            )
            if uses <= rules.get("uses", uses) and enough(following, plan, left - 1):
                return True
        return False

    return next((count for count in range(most + 1) if enough([start], [], count)), inf)


def random_rules(random, most_balls):
    balls = random.randint(max(2, most_balls - 2), most_balls)
    rules = {"balls": balls, "genuine": random.choice([0, 0, 1, 2])}
    goals = ["name", "find", "exact", "direction", "count", "genuine", "fake", "ball"]
    if random.random() < 0.5:
        rules["possibility"] = [random_possibility(random, balls) for _ in range(random.randint(1, 3))]
        goals += ["which", "which"]
    else:
        rules["fake"] = random.choice(["either", "heavy", "light"])
        spans = [f"{least}-{most}" for least, most in combinations(range(min(balls, 4) + 1), 2)]
        rules["fakes"] = random.choice(
            [1, 2, "any", random.choice(spans), random.choice(spans), (balls + 1) // 2]
        )
        rules["maybe_none"] = random.random() < 0.2
    rules["goal"] = random.choice(goals)
    if rules["goal"] in ("genuine", "fake"):
        rules["how_many"] = random.choice([1, 1, 2])
    if rules["goal"] == "ball":
        rules["ball"] = random.randint(1, balls)
    for rule, chance, values in ("pan", 0.3, [1, 2]), ("uses", 0.25, [1, 2, 3]), ("lies", 0.25, [1, 1, 2]):
        if random.random() < chance:
            rules[rule] = random.choice(values)
    if "lies" not in rules and random.random() < 0.2:
        rules["scale"] = "digital"
    return rules


def random_possibility(random, balls):
    order, hide = random.sample(range(1, balls + 1), balls), {}
    values = random.choice([[1], [1, -1], [1, -1], [1, 2], [1, -1, 2, -3]])
    cut = random.choice([balls, random.randint(1, balls)])
    for group in order[:cut], order[cut : random.randint(cut, balls)]:
        if group and random.random() < 0.9:
            hide[" ".join(map(str, group))] = random.choices(values, k=random.randint(1, min(len(group), 3)))
    return {"hide": hide, "label": random.choice("ab")}


def stated(rules):
    """The one thing here that does come from the package."""
    import msgspec

    from balance_app.balls import Puzzle

    return msgspec.convert(rules, Puzzle)
