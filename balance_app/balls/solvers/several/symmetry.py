"""Finding the balls that are alike, and an order of kinds that lets equal positions be recognised."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

Term = tuple[int, tuple[int, ...]]
"""1 for heavy or -1 for light, and the kind of each fake in rising order."""

_FEW_GROUPS = 10
_MOST_TERMS_TO_REFINE = 2000
_MOST_TIES_TO_BREAK = 8


def interchangeable(sizes: Sequence[int], terms: Mapping[Term, int]) -> list[list[int]]:
    """Group the kinds whose balls can be swapped. `terms` gives the cases in each; other kinds drop out."""
    holding: dict[int, list[Term]] = defaultdict(list)
    for term in terms:
        for kind in term[1]:
            holding[kind].append(term)

    def can_replace(old: int, new: int) -> bool:
        """Whether a case stays possible whenever one of its fakes moves from `old` to `new`."""
        for sign, kinds in holding[old]:
            if kinds.count(new) < sizes[new]:
                changed = list(kinds)
                changed[kinds.index(old)] = new
                if (sign, tuple(sorted(changed))) not in terms:
                    return False
        return True

    # Between two balls that are fake equally often, a replacement that works one way also works back.
    by_degree: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for kind in sorted(holding):
        degree = sum(map(terms.__getitem__, holding[kind])) // sizes[kind]
        groups = by_degree[degree]
        leaders = groups.keys() if len(groups) < _FEW_GROUPS else groups.keys() & _stand_ins(kind, holding)
        leader = next((leader for leader in leaders if can_replace(kind, leader)), kind)
        groups.setdefault(leader, []).append(kind)
    return [group for groups in by_degree.values() for group in groups.values()]


def _stand_ins(kind: int, holding: Mapping[int, list[Term]]) -> set[int]:
    """A short list with every kind that can replace this one: it must meet the fakes that this one meets."""
    partners = list(holding[kind][0][1])
    partners.remove(kind)
    terms_of_rarest = min((holding[partner] for partner in partners), key=len)
    return {met for _, kinds in terms_of_rarest for met in kinds}


def standard_order(sizes: Sequence[int], terms: Collection[Term]) -> list[int]:
    """An order that seldom depends on how the kinds were numbered. Where it does, only time is lost."""
    colours = list(sizes)
    if len(terms) <= _MOST_TERMS_TO_REFINE:
        for _ in range(_MOST_TIES_TO_BREAK):
            colours = _refined(colours, terms)
            tied = [colour for colour, kinds in Counter(colours).items() if kinds > 1]
            if not tied:
                break
            colours[colours.index(min(tied))] += 1  # Single out one kind, and see what follows.
    return sorted(range(len(sizes)), key=lambda kind: (-sizes[kind], colours[kind]))


def _refined(colours: list[int], terms: Collection[Term]) -> list[int]:
    """Recolour each kind by the company it keeps, until that tells no more kinds apart."""
    before, distinct = 0, len(set(colours))
    while before < distinct < len(colours):
        company = [0] * len(colours)
        for sign, kinds in terms:
            # Squared, because the hash of a tuple is nearly linear and sums of it would collide.
            colour = hash((sign, sum(map(colours.__getitem__, kinds)))) ** 2
            for kind in kinds:
                company[kind] += colour
        colours = list(map(hash, zip(colours, company, strict=True)))
        before, distinct = distinct, len(set(colours))
    return colours
