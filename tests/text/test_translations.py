import ast
import re
import runpy
from io import BytesIO
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.mofile import read_mo

from balance_app.errors import InputError
from balance_app.text.language import LANGUAGES, TRANSLATIONS

ROOT = Path(__file__).parents[2]
TOOL = runpy.run_path(str(ROOT / "packaging" / "translations.py"))
# `error_quoting` hands on the literal that was extracted where it was called.
PASSED_ON = "MalformedError(template, words=self.brief)"
each_catalogue = pytest.mark.parametrize("path", TOOL["CATALOGUES"], ids=lambda path: path.parts[-3])


def placeholders(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None}


def messages(catalogue):
    return {(message.context, message.id): message for message in catalogue if message.id}


def test_every_language_but_english_has_a_catalogue():
    assert {path.parts[-3] for path in TOOL["CATALOGUES"]} == LANGUAGES.keys() - {"en"}


@each_catalogue
def test_no_message_is_missing_or_stale(path):
    """To mend this, run packaging/translations.py."""
    catalogue = TOOL["read_catalogue"](path)
    assert messages(catalogue).keys() == messages(TOOL["source_messages"]()).keys()
    assert not catalogue.obsolete
    # Not byte for byte, since the file names the release of Babel that made it.
    kept, fresh = (
        read_mo(BytesIO(each)) for each in (path.with_suffix(".mo").read_bytes(), TOOL["compiled"](catalogue))
    )
    assert [(each.id, each.string) for each in kept if each.id] == [
        (each.id, each.string) for each in fresh if each.id
    ]


@each_catalogue
def test_every_message_is_translated_and_keeps_its_placeholders(path):
    for message in messages(TOOL["read_catalogue"](path)).values():
        source, translations = (
            (message.id[1], message.string) if message.pluralizable else (message.id, [message.string])
        )
        assert all(translations), source
        assert not message.fuzzy, source
        for text in translations:
            # A message of Click's may drop a placeholder, as it fills some with English.
            assert placeholders(text) <= placeholders(source), source
            assert placeholders(text) == placeholders(source) or not message.locations, source


def test_the_extractor_misses_nothing():
    """It cannot see into f-strings, or an error whose template is not a literal."""
    errors = {"error_quoting", *(error.__name__ for error in InputError.__subclasses__())}
    extracted = {message.id for message in TOOL["source_messages"]()}
    for path in (ROOT / "balance_app").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and (name := called(node)) in {"_", *errors}:
                if isinstance(node.args[0], ast.Constant):
                    assert node.args[0].value in extracted, path
                else:
                    assert name == "_" or ast.unparse(node) == PASSED_ON, ast.unparse(node)


def called(node):
    return getattr(node.func, "id", "") or getattr(node.func, "attr", "")


def chinese():
    catalogue = TOOL["read_catalogue"](TRANSLATIONS / "zh" / "LC_MESSAGES" / "balance_app.po")
    return [each.string[0] if each.pluralizable else each.string for each in messages(catalogue).values()]


def test_the_chinese_keeps_to_its_glossary():
    page = (ROOT / "docs/internals/translating.md").read_text(encoding="utf-8")
    rows = page.partition("| Chinese | Not |")[2]
    shunned = re.findall("[一-鿿]+", " ".join(re.findall(r"([^|]*)\|$", rows, re.MULTILINE)))
    assert "托盘" in shunned
    assert [text for text in chinese() if any(word in text for word in shunned)] == []


def test_a_chinese_sentence_names_a_button_by_its_label():
    texts = chinese()
    named = {label.strip("…") for text in texts for label in re.findall("点(?:一次)?“([^”]*)”", text)}
    assert "称一称" in named
    assert named <= {text.strip("‹› …") for text in texts}
