import pytest

from balance_app.balls import NO_FAKE, Case, Direction, Puzzle
from balance_app.errors import UnsupportedError
from balance_app.play.balls import puzzle_code
from balance_app.play.balls.moves import Source, Start
from balance_app.play.balls.puzzle_code import read_code, write_code
from tests.balls.model.new_rule import StickyPuzzle, add_rule
from tests.balls.model.short_puzzles import ring

RELEASED = {
    "BL1-3YCFB-B7TUZ-EJHVJ-PDB4Y-6": Start(Puzzle(300, "light", "find", 2, True, 7), Source.ADVERSARY),
    "BL1-LZX5C-NPUHW-DHQBO-OVLNF-L6WFR-MEA": Start(
        Puzzle(9, "heavy", fakes=2), Source.HIDDEN, Case((2, 9), Direction.HEAVY)
    ),
    "BL1-IUMWF-AZ6OW-GN2LD-6OY": Start(Puzzle(), Source.REAL),
    "BL1-EAWL5-ZOBID-QD3CB-5W6WT-MGY": Start(Puzzle(8, maybe_none=True), Source.HIDDEN, NO_FAKE),
    "BL2-OJX33-ITDHM-3W6MN-HDTG5-3HY5B-N6KAF-LXP4G-GFRPH-QCUDW-P6JSL-IWFSS-MVULU-KZQ": Start(
        Puzzle(9, "heavy"), Source.HIDDEN, Case((7,), Direction.HEAVY), title="Nine", weighings=3
    ),
    "BL2-7Q327-XEWEP-4JEVR-KH4LX-25QWL-OT6KH-3N24J-IFS5C-Z27DW-4L674-AUREX-TA2NJ-FGJOZ-4OCA": Start(
        Puzzle(8, "heavy", lies=1), Source.ADVERSARY
    ),
    "BL3-G6ODK-6XO7M-FM7ZB-KNW7H-FBRJM-PH7AS-36ANL-JFYNW-POPJ4-ADTOX-BVEXE-4TVGA-JYSBM-F5VME-CO7HA-OTXI7-"
    "67IQU-GWY5B-TUUGI-6KHI6-NR5M7-ISIXD-TSDAU-FK6X4-RYK5C-PBGNQ-GTO4A-LBS5R-TNH5N-7PPMP-AU5Z5-NBR33-FGTS3-"
    "HDC5O-QLZG5-RZI5J-OU3YV-MJD37-QO2LF-JP5WW-Q4AC6": Start(
        ring(5), Source.HIDDEN, Case((1, 5), Direction.LIGHT, label="neighbours")
    ),
}


@pytest.mark.parametrize(("code", "start"), RELEASED.items())
def test_codes_are_letter_for_letter_those_that_were_released(code, start):
    assert write_code(start) == code
    assert read_code(code) == start


def test_a_new_rule_is_carried_by_name_and_a_version_without_it_says_so(monkeypatch):
    start = Start(StickyPuzzle(9, "heavy", glue=2), Source.REAL)
    with monkeypatch.context() as newer:
        add_rule(newer, puzzle_code)
        code = write_code(start)
        assert code.startswith("BL2-")
        assert read_code(code) == start
        assert write_code(Start(StickyPuzzle(), Source.REAL)) == "BL1-IUMWF-AZ6OW-GN2LD-6OY"
    with pytest.raises(UnsupportedError, match="rules that this Balance Lab cannot use"):
        read_code(code)


def test_a_code_of_a_later_version_asks_for_an_update():
    with pytest.raises(UnsupportedError, match="Update it"):
        read_code("BL4-IUMWF-AZ6OW-GN2LD-6OY")
