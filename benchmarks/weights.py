"""Whole runs on the known answers for weights and bags: `python -m benchmarks.weights`."""

import json
from random import Random

from benchmarks.measure import print_table, run_app

STONES = {5: 2, 7: 3, 13: 1, 14: 10, 40: 1, 41: 131}
"""OEIS A254296."""
LARGEST_TAKES = [1, 2, 4, 7, 13, 24, 44, 84, 161, 309]
"""OEIS A276661 and A005318."""

KNOWN = [
    ("weights 1-40", "4 weights"),
    ("weights 1-63 --pans one", "6 weights"),
    *((f"weights 1-{stone} --total {stone} --all", f"sets: {sets}") for stone, sets in STONES.items()),
    ("weights 1-81 --infer", "4 weights"),
    ("weights 1-28 --per-pan 2", "4 weights"),
    ("weights 1-29 --per-pan 2", "5 weights"),
    ("weights 1-56 --per-pan 2", "5 weights"),
    ("weights 1-57 --per-pan 2", "6 weights"),
    *(
        (f"weights 1-{top} --spare 1", f"{count} weights")
        for top, count in {1: 2, 2: 3, 3: 3, 4: 4, 7: 4, 8: 5, 20: 5, 21: 5, 22: 6}.items()
    ),
    ("weights --have 1,4,6", "10 loads"),
    ("weights --have 1,2,3,15,40", "55 loads"),
    ("weights --have 1,2,3,15,40 --pans one", "27 loads"),
    *(
        (f"bags {bags} --fakes any --least largest", f"{largest} from a bag")
        for bags, largest in enumerate(LARGEST_TAKES, 1)
    ),
    ("bags 7 --fakes 3", "51 coins"),
    ("bags 7 --fakes 3 --least largest", "22 from a bag"),
    ("bags 10", "45 coins"),
]

LARGE = [
    "weights 1-1000000000",
    "weights 1-1000000000 --pans one",
    "weights 1-1000000000 --infer",
    "weights 1-1000000000 --total 1000000000",
    "weights 1-1000000000 --spare 1",
    "weights --have " + ",".join(map(str, Random(0).choices(range(1, 1001), k=100))),
    "weights 1-200 --per-pan 2",
    "bags 1000",
    "bags 10 --fakes 2",
    "bags 16 --fakes any",
]


def answer(document: dict) -> tuple[str, str]:
    """What was found, and whether it is proved."""
    if "reach" in document:
        return f"{document['reach']['count']:,} loads", "yes"
    if "sets" in document:
        return f"sets: {len(document['sets'])}", "yes" if document["sets_complete"] else "no"
    if "weights" in document:
        cost, unit = len(document["weights"]), "weights"
    elif document["puzzle"]["least"] == "total":
        cost, unit = sum(document["takes"]), "coins"
    else:
        cost, unit = max(document["takes"]), "from a bag"
    bound = document["lower_bound"]
    return f"{cost:,} {unit}", "yes" if bound == cost else f"at least {bound:,}"


def row(command: str, known: str | None = None) -> list[str]:
    run = run_app(f"{command} --json", repeats=1)
    found, proved = answer(json.loads(run.output))
    if known not in (None, found):
        raise SystemExit(f"{command} gave {found}, and the known answer is {known}.")
    shown = command if len(command) < 60 else f"{command[:26]}…"
    return [f"`{shown}`", found, proved, f"{run.seconds:.2f}", f"{run.megabytes:.0f}"]


def main() -> None:
    headings = ["command", "answer", "proved", "s", "MB"]
    print_table(headings, (row(*case) for case in KNOWN))
    print_table(headings, map(row, LARGE))


if __name__ == "__main__":
    main()
