"""Two published puzzles that `repeat` and `otherwise` state in two possibilities each."""

from balance_app.balls import Possibility, Puzzle, read_puzzle


def ring(balls):
    return read_puzzle(ring_file(balls)).puzzle


def ring_file(balls):
    return f"""balls = {balls}
goal = "which"

[[possibility]]
label = "neighbours"
hide = {{ "1 2" = [-1, -1] }}
repeat = "ring"

[[possibility]]
label = "apart"
hide = {{ "1-{balls}" = [-1, -1] }}
otherwise = true
"""


def labels(coins, *, otherwise=True):
    masses = range(1, coins + 1)
    right = Possibility({str(mass): (mass,) for mass in masses}, "right")
    wrong = Possibility({f"1-{coins}": masses}, "wrong", otherwise=otherwise)
    return Puzzle(coins, goal="which", genuine=coins - 2, possibility=[right, wrong])
