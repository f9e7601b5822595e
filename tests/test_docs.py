import doctest
import json
import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from balance_app import salt, weights
from balance_app.balls.check import check_exported
from balance_app.cli.commands import run
from balance_app.play.save_file import read_session

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
MARKDOWN = MarkdownIt().enable("table")


def each_of(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(language):
    return [token.content for page in PAGES for token in MARKDOWN.parse(read(page)) if token.info == language]


def anchors(page):
    """What GitHub makes of the page's headings."""
    headings = re.findall(r"<h\d>(.*)</h\d>", MARKDOWN.render(read(page)))
    return {re.sub(r"<.*?>|&\w+;|[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def leads_somewhere(link, page):
    name, _, anchor = unquote(link).partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each_of([page for page in PAGES if ">>> " in read(page)])
def test_interactive_examples(page):
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert failed == 0 < tried


def test_script_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for script in blocks("python"):
        if ">>>" not in script:
            exec(script, {})
    assert (tmp_path / "plan.svg").exists()


def test_json_examples_are_valid_files():
    examples = {json.loads(text)["format"]: text for text in blocks("json")}
    assert check_exported(examples["balance-plan"]).plan.optimal
    assert salt.verify(salt.read_document(examples["balance-salt"])) is None
    assert weights.verify(weights.read_document(examples["balance-weights"])) is None
    assert read_session(examples["balance-save"]).games[0].now.knowledge.case_count == 8


@pytest.mark.parametrize("command", ["", "balls", "salt", "weights", "bags", "guide", "verify", "mark"])
def test_the_command_line_page_has_every_option(command, capsys):
    run([*command.split(), "--help"])
    page = read(ROOT / "docs/reference/command-line.md")
    options, documented = (set(re.findall("--[a-z-]+", text)) for text in (capsys.readouterr().out, page))
    assert "--help" in options <= documented


@each_of(PAGES)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:href|src)="(?!http)([^"]+)"', MARKDOWN.render(read(page)))
    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_the_pages_that_the_code_names_exist():
    sources = [
        path for top in ("balance_app", "benchmarks", "packaging") for path in (ROOT / top).rglob("*.py")
    ]
    named = {name for path in sources for name in re.findall(r"docs/[\w/-]+\.md", read(path))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


@each_of(PAGES)
def test_the_files_and_folders_that_are_named_exist(page):
    there = [
        path.as_posix() + "/" * path.is_dir()
        for top in ("balance_app", "benchmarks", "packaging", "tests")
        for path in [ROOT / top, *(ROOT / top).rglob("*")]
    ]
    named = re.findall(r"`([\w/]+\.py|\w+/[\w/]+/)`", read(page))
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in there)] == []
