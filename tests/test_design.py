"""What docs/architecture.md promises of the code's shape, beyond import-linter's layers."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): list(
        ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    )
    for path in (ROOT / "balance_app").rglob("*.py")
}


def imported_by(module):
    """Imports inside functions and those for types alone count too."""
    for node in MODULES[module]:
        if isinstance(node, ast.ImportFrom):
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in MODULES else node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_no_module_imports_itself_by_any_route():
    order = TopologicalSorter({module: set(imported_by(module)) for module in MODULES}).static_order()
    assert MODULES.keys() <= set(order)


def test_only_dialogs_and_the_search_runner_start_searches_for_the_tabs():
    def submits(module):
        return any(
            isinstance(node, ast.Attribute) and node.attr == "submit" and "service" in ast.unparse(node)
            for node in MODULES[module]
        )

    in_tabs = [
        module
        for module in MODULES
        if module.startswith(("balance_app.gui.balls", "balance_app.gui.salt", "balance_app.gui.weights"))
    ]
    assert [module for module in in_tabs if submits(module) and ".dialogs." not in module] == []


def test_shared_code_imports_no_game():
    """Only these may: the two registrations, a game's commands, its library paths and its old formats."""
    allowed = {
        *("play.kinds", "gui.kinds"),
        *("cli.bags", "cli.guide", "cli.rules", "cli.sheets", "cli.verify", "plan_text"),
        *("export.chart", "export.game", "export.position", "export.textbook"),
        "play.migrations",
    }

    def games_in(module):
        return {"balls", "salt", "weights"} & set(module.split("."))

    reaching = {
        module.removeprefix("balance_app.")
        for module in MODULES
        if not games_in(module) and any(map(games_in, imported_by(module)))
    }
    assert reaching == allowed


def test_no_game_imports_another():
    games = {"balls", "salt", "weights"}
    for module in MODULES:
        if own := games & set(module.split(".")):
            assert [each for each in imported_by(module) if (games - own) & set(each.split("."))] == []
