import re

import pytest
from PySide6.QtGui import QColor, QImage

from balance_app.drawing import palette
from balance_app.errors import FileError, LimitError, UnsupportedError
from balance_app.export import Format, Options, Paper, check_destination, export, render, stream
from balance_app.export.balls.chart import Chart
from balance_app.export.formats import MOST_NODES
from balance_app.search import Control, StoppedError

pytestmark = pytest.mark.usefixtures("qapp")


class CancelledAt(Control):
    def __init__(self, last_tick=None):
        super().__init__()
        self.ticks, self.last_tick = 0, last_tick

    def tick(self, examined=0):
        self.ticks += 1
        if self.ticks == self.last_tick:
            self.cancel()
        super().tick(examined)


@pytest.mark.parametrize("form", list(Format))
def test_a_cancelled_export_leaves_the_earlier_file(plan, tmp_path, form):
    path = tmp_path / f"plan{form.extension}"
    export(plan(12, "fixed"), path, control=(whole := CancelledAt()))
    earlier = path.read_bytes()
    for tick in 1, whole.ticks // 2, whole.ticks:
        with pytest.raises(StoppedError):
            export(plan(12, "fixed"), path, Options(title="Later"), CancelledAt(tick))
        assert path.read_bytes() == earlier
        assert list(tmp_path.iterdir()) == [path]


def test_progress_only_rises(plan):
    seen = []

    class Watched(Control):
        def tick(self, examined=0):
            seen.append(self.fraction or 0)

    subject = plan(39)
    render(subject, Format.TEXT)
    render(subject, Format.PDF, control=Watched())
    assert seen == sorted(seen)
    assert 0.8 < seen[-1] <= 1


def test_a_long_text_is_worded_as_it_is_read(plan):
    control = Control()
    pieces = iter(stream(plan(1000), Format.TEXT, control=control))
    first = next(pieces)
    assert 0 < control.fraction < 0.2
    text = b"".join([first, *pieces]).decode()
    assert control.fraction == 1
    assert len(set(re.findall(r"ball \d+ is (?:heavy|light)\n", text))) == 2000


def test_a_text_of_too_many_nodes_is_refused_before_its_first_piece(plan, monkeypatch):
    nodes = len(render(plan(12), Format.TEXT).decode().partition("\n\n")[2].splitlines())
    monkeypatch.setitem(MOST_NODES, Format.TEXT, nodes)
    assert list(stream(plan(12), Format.TEXT))
    monkeypatch.setitem(MOST_NODES, Format.TEXT, nodes - 1)
    with pytest.raises(LimitError, match="depth of 2 or less"):
        stream(plan(12), Format.TEXT)


def test_destinations(tmp_path):
    (tmp_path / "folder.svg").mkdir()
    assert check_destination(tmp_path / "plan.HTM") is Format.HTML
    with pytest.raises(UnsupportedError, match=r"\.pdf \.svg"):
        check_destination(tmp_path / "plan.docx")
    for name in "folder.svg", "missing/plan.svg", "x" * 300 + ".svg":
        with pytest.raises(FileError, match="Cannot write"):
            check_destination(tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["folder.svg"]


@pytest.mark.parametrize(("paper", "size"), [(Paper.A4, "595 x 842"), (Paper.LETTER, "612 x 792")])
def test_poppler_reads_the_pdf(plan, outside, paper, size):
    content = render(plan(12), Format.PDF, Options(paper=paper, title="Year 9 <b>"))
    about = outside("pdfinfo", "-", content=content)
    assert re.search(r"Title: +Year 9 <b>", about)
    assert re.search(r"Pages: +1\n", about)
    assert size in about
    assert len(set(re.findall(r"ball \d+ is \w+", outside("pdftotext", "-", "-", content=content)))) == 24


def test_chinese_is_text_in_a_pdf(plan, outside):
    if not outside("fc-list", ":lang=zh", content=b""):
        pytest.skip("no Chinese font is installed")
    content = render(plan(3), Format.PDF, Options(title="天平称球"))
    assert "天平称球" in outside("pdftotext", "-", "-", content=content)


def test_png_is_the_svg_at_twice_the_size(plan):
    for subject, colour in (plan(12), palette.HEAVY), (Chart([2, 1, 0]), palette.ACCENT):
        image = QImage.fromData(render(subject, Format.PNG))
        width = int(re.search(rb'width="(\d+)"', render(subject, Format.SVG))[1])
        assert image.width() == pytest.approx(2 * width, abs=2)
        middle = (
            image.pixelColor(x, y) for x in range(0, image.width(), 9) for y in range(0, image.height(), 9)
        )
        assert QColor(colour) in middle
