"""The phrases in resources/reading/vocabulary.toml, and finding them in a line."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from balance_app.assets import RESOURCES

END = "¶"
CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"

_MOST_DIGITS = 9
_ORDINALS = ["first", "second", "third", "fourth", "fifth"]
# Emphasis, escapes and quotation marks count as spaces.
_PLAINER = dict(zip("。《》–—−’‘", ".<>---''", strict=True)) | dict.fromkeys('*_`\\$"“”\u200b\ufeff', " ")


class Atom(NamedTuple):
    """The smallest piece of a line: a number, a word in lower case, a Chinese character or a sign.

    If the piece is listed as a synonym, `text` is the word that it stands for.
    """

    text: str
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        return self.text.isascii() and self.text.isdigit() and len(self.text) <= _MOST_DIGITS

    @property
    def is_letter(self) -> bool:
        return len(self.text) == 1 and "a" <= self.text <= "z"


Values = tuple[int | str, ...]


class Phrase(NamedTuple):
    """A phrase that was found. It ends before the atom `end`, and `values` filled its placeholders."""

    end: int
    kind: str
    values: Values
    meaning: str = ""
    """For a statement, its key in the vocabulary."""


@dataclass
class _Trie:
    onward: dict[str, "_Trie"] = field(default_factory=dict)
    found: tuple[str, str] | None = None


@cache
def _plain_character(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character)
    return _PLAINER.get(character) or (plain if len(plain) == 1 and character not in CIRCLED else character)


def plain(line: str) -> str:
    """The line with full-width forms and Markdown's escapes made ordinary. No character changes column."""
    line = line.replace("&gt;", ">   ").replace("&lt;", "<   ")
    return "".join(map(_plain_character, line))


class Vocabulary:
    def __init__(self, source: str) -> None:
        tables = tomllib.loads(source)
        self._synonyms = {word: key for key, words in tables["synonyms"].items() for word in [key, *words]}
        self._synonyms |= {circled: str(number) for number, circled in enumerate(CIRCLED, 1)}
        self._numbers = {word: int(key) for key, words in tables["numbers"].items() for word in words}
        whole = sorted((word for word in [*self._synonyms, *self._numbers] if not word.isascii()), key=len)
        self._atom = re.compile("|".join(["[0-9]+", "[A-Za-z]+", *reversed(whole), r"\S"]))
        self.topics = frozenset(tables["topics"])
        self.rule_words = frozenset(tables["rule_words"])
        self._root = _Trie()
        for kind, phrases in tables["words"].items():
            self._learn(phrases, kind, "")
        for meaning, phrases in tables["statements"].items():
            self._learn(phrases, "STATEMENT", meaning)

    def _learn(self, phrases: list[str], kind: str, meaning: str) -> None:
        for phrase in phrases:
            for wording in _wordings(phrase):
                node = self._root
                for atom in self.atoms(wording):
                    slot = f"<{atom.text}>" if atom.text in "#%@" else atom.text
                    node = node.onward.setdefault(slot, _Trie())
                assert node.found in (None, (kind, meaning)), f"“{wording}” has two meanings"
                node.found = kind, meaning

    def atoms(self, line: str, start: int = 0) -> list[Atom]:
        """The atoms of a line that is already `plain`, from the column `start`."""
        found = ((match[0].lower(), *match.span()) for match in self._atom.finditer(line, start))
        return [Atom(self._synonyms.get(text, text), start, end) for text, start, end in found]

    def longest(self, atoms: Sequence[Atom], index: int) -> Phrase | None:
        """The longest phrase that starts at this atom."""
        return max(self._phrases(self._root, atoms, index, ()), key=lambda phrase: phrase.end, default=None)

    def _phrases(self, node: _Trie, atoms: Sequence[Atom], index: int, values: Values) -> Iterator[Phrase]:
        if node.found:
            yield Phrase(index, node.found[0], values, node.found[1])
        if index == len(atoms):
            if (last := node.onward.get(END)) and last.found:
                yield Phrase(index, last.found[0], values, last.found[1])
            return
        atom = atoms[index]
        if onward := node.onward.get(atom.text):
            ordinal = (_ORDINALS.index(atom.text) + 1,) if atom.text in _ORDINALS else ()
            yield from self._phrases(onward, atoms, index + 1, values + ordinal)
        if atom.is_number and (onward := node.onward.get("<%>")):
            yield from self._phrases(onward, atoms, index + 1, (*values, int(atom.text)))
        if onward := node.onward.get("<#>"):
            for end, number in self._amounts(atoms, index):
                yield from self._phrases(onward, atoms, end, (*values, number))
        if onward := node.onward.get("<@>"):
            for end, parts in self.labels(atoms, index):
                yield from self._phrases(onward, atoms, end, values + parts)

    def _amounts(self, atoms: Sequence[Atom], index: int) -> Iterator[tuple[int, int]]:
        if atoms[index].text in self._numbers:
            yield index + 1, self._numbers[atoms[index].text]
        elif atoms[index].is_number:
            digits = atoms[index].text
            yield index + 1, int(digits)
            while len(digits) < 15 and _are_joined_by(atoms, index, ",") and len(atoms[index + 2].text) == 3:
                if not atoms[index := index + 2].is_number:
                    return
                yield index + 1, int(digits := digits + atoms[index].text)

    def labels(self, atoms: Sequence[Atom], index: int) -> Iterator[tuple[int, Values]]:
        """Each way in which a label such as `2`, `1a` or `1.2` can start here, shortest first."""
        index += atoms[index].text == "#"
        parts: Values = ()
        while index < len(atoms) and len(parts) < 10:
            atom = atoms[index]
            if atom.is_number or atom.text in self._numbers:
                parts += (self._numbers.get(atom.text) or int(atom.text),)
            elif atom.is_letter or atom.text in ("ii", "iii"):
                parts += (atom.text,)
            else:
                return
            yield index + 1, parts
            if _are_joined_by(atoms, index, ".-"):
                index += 2
            elif index + 1 < len(atoms) and atoms[index + 1].start == atom.end and atom.text.isascii():
                index += 1
            else:
                return


def _are_joined_by(atoms: Sequence[Atom], index: int, signs: str) -> bool:
    """Whether one of `signs` joins this atom to the next but one, with no space."""
    return (
        index + 2 < len(atoms)
        and atoms[index + 1].text in signs
        and atoms[index + 2].start == atoms[index].end + 1
    )


def _wordings(phrase: str) -> list[str]:
    """Every wording of a phrase that has choices, such as `{a|the} fake`."""
    before, brace, rest = phrase.partition("{")
    choices, _, after = rest.partition("}")
    if not brace:
        return [phrase]
    return [before + choice + ending for choice in choices.split("|") for ending in _wordings(after)]


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary((RESOURCES / "reading" / "vocabulary.toml").read_text(encoding="utf-8"))
