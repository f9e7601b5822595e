"""The names that the user docs give, which stay where they are however the code is arranged."""

from importlib import import_module

import pytest

DOCUMENTED = {
    "balls": "Case Direction Mark Outcome Plan Possibility Puzzle Reading Report grade knowledge_after "
    "load_puzzle parse_fixed_plan parse_result read_puzzle read_strategy solve verify_fixed worst_outcome "
    "write_puzzle",
    "balls.check": "check_draft check_exported check_typed",
    "balls.draft": "mirrored",
    "balls.reading.places": "places_of",
    "errors": "FileError IllegalError InputError LimitError MalformedError UnsupportedError",
    "export": "Format Options export render stream",
    "export.balls": "BallSubject",
    "export.chart": "Chart",
    "export.game": "GameSubject",
    "export.position": "Tableau WeighingsTable",
    "export.salt": "SaltSubject",
    "export.textbook": "PartsLesson",
    "export.worksheet": "Exercise Worksheet export_worksheet",
    "lessons.marking": "Markbook mark",
    "salt": "parse_puzzle solution_number solve to_document verify weigh",
    "search": "Control",
    "text.balls": "plan_reason",
    "text.weights.results": "headline reach_lines reason_lines",
    "weights": "BagsPuzzle WeightsPuzzle reach read_document solve to_document verify write_document",
    "weights.model.reach": "defeat placing",
}


@pytest.mark.parametrize("path", DOCUMENTED)
def test_a_documented_name_can_be_imported(path):
    module = import_module(f"balance_app.{path}")
    assert [name for name in DOCUMENTED[path].split() if not callable(getattr(module, name, None))] == []
