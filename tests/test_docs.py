import doctest
import json
import re
from pathlib import Path

import pytest

from balance_app import salt, weights
from balance_app.balls.check import check_exported
from balance_app.cli.commands import run
from balance_app.play.save_file import read_session

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    texts = (page.read_text(encoding="utf-8") for page in PAGES)
    return [block for text in texts for block in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)]


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", ROOT / "docs" / "library.md"], ids=lambda page: page.name
)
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
    page = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    options, documented = (set(re.findall("--[a-z-]+", text)) for text in (capsys.readouterr().out, page))
    assert "--help" in options <= documented


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_and_folders_that_are_named_exist(page):
    there = [
        path.as_posix() + "/" * path.is_dir()
        for top in ("balance_app", "benchmarks", "packaging", "tests")
        for path in [ROOT / top, *(ROOT / top).rglob("*")]
    ]
    named = re.findall(r"`([\w/]+\.py|\w+/[\w/]+/)`", page.read_text(encoding="utf-8"))
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in there)] == []
