"""python -m benchmarks [balls methods salt weights several any_puzzle sweep window soak] runs those.

With no name, it runs all.
"""

import compileall
import subprocess
import sys
from pathlib import Path

SUITES = ["balls", "methods", "salt", "weights", "several", "any_puzzle", "sweep", "window", "soak"]

if set(sys.argv[1:]) - set(SUITES):
    sys.exit(__doc__)
# As installing does. Where Python is told to write no bytecode, every run would otherwise compile again.
compileall.compile_dir(Path(__file__).parents[1] / "balance_app", quiet=1)
for suite in sys.argv[1:] or SUITES:
    print(f"## {suite}\n", flush=True)
    # A process each, because a child's peak memory is reported as at least its parent's.
    subprocess.run([sys.executable, "-m", f"benchmarks.{suite}"], check=True)
