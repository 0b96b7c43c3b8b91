"""Saved attacks in a table: several in a cell, as the game writes them, or one across several columns."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import inspect

from tussle.adapters.formats.roster.cells import CellError, is_blank, items_of, value_of
from tussle.adapters.formats.roster.grid import Row
from tussle.adapters.formats.scenario import yaml_format
from tussle.adapters.formats.scenario.document import ReadingError
from tussle.engine.reading.stat_names import StatNames, Vocabulary, words_of
from tussle.events.state import Fields

STAT = "attacks"

_KIND = r"(?:(?:full|melee|ranged) )?(?:attack|atk|weapon|spell|jutsu)|melee|ranged"
_NAMES = re.compile(rf"({_KIND})s?(?: \d)?(?: names?)?(?: \d)?")
_OF_AN_ATTACK = re.compile(rf"^(?:{_KIND}) (?:\d )?(?=\D)| \d$")
_ALIASES = {
    "bonus": ("To Hit", "Hit", "Hit Bonus", "Modifier"),
    "accuracy": ("To Hit",),
    "damage": ("Damage Dice",),
    "damage_step": ("Damage",),
    "damage_dice": ("Damage",),
    "threat": ("Threat Range", "Critical Range", "Critical"),
    "multiplier": ("Critical Multiplier",),
    "escape_dc": ("DC", "Grapple DC"),
}
_CRITICAL = re.compile(
    r"(?:(?P<threat>[12]\d)(?: ?[-–] ?20)?)?[ /,]*+(?:[x×] ?(?P<multiplier>\d))?", re.IGNORECASE
)
_MOST_ATTACKS = 30


class Part(NamedTuple):
    """A field of an attack, or of a map within it."""

    path: tuple[str, ...]
    kind: inspect.Type


class AttackColumns(NamedTuple):
    at: int
    parts: Mapping[int, Part]
    """By column. With none, the cell at `at` has the figures as well as the names."""


class Attacks:
    def __init__(self, kind: inspect.Type | None, read_cell: Callable[[str], Any] | None) -> None:
        """`kind` is the type of the game's `attacks`, and `read_cell` reads its own way of writing them."""
        listing = _bare(kind) if kind else None
        attack = _bare(listing.item_type) if isinstance(listing, inspect.CollectionType) else None
        self._parts = {part.path[-1]: part for part in _parts_of(attack, ()) if part.path != ("name",)}
        aliases = {alias: name for name in self._parts for alias in _ALIASES.get(name, ())}
        self._vocabulary = Vocabulary(self._parts, StatNames(aliases=aliases))
        self._read_cell = read_cell
        self.are_saved = bool(self._parts)

    def columns(self, header: Row, body: Sequence[Row]) -> Iterator[AttackColumns]:
        """Each column of attacks' names, with those that give their figures."""
        labels = list(map(_plain, header.cells))
        cells = [[cell for row in body if not is_blank(cell := row.cell(at))] for at in range(len(labels))]
        named = [at for at, label in enumerate(labels) if _NAMES.fullmatch(label) and _has_words(cells[at])]
        for at in named if self.are_saved else ():
            parts = self._parts_after(at, labels)
            if len(named) == 1 and not all(map(_has_digits, cells[at])):
                parts = self._parts_elsewhere(labels, cells) | parts
            # A column of weapons may only say what they carry.
            if (
                parts
                or "attack" in labels[at]
                or all(_has_digits(each) and self.in_cell(each) for each in cells[at])
            ):
                yield AttackColumns(at, parts)

    def _parts_after(self, at: int, labels: Sequence[str]) -> dict[int, Part]:
        parts: dict[int, Part] = {}
        for after, label in enumerate(labels[at + 1 :], at + 1):
            part = self._part(_OF_AN_ATTACK.sub("", label))
            if (
                not part
                or part in parts.values()
                or (part.path == ("armor",) and not _OF_AN_ATTACK.search(label))
            ):
                break
            parts[after] = part
        return parts

    def _parts_elsewhere(self, labels: Sequence[str], cells: Sequence[Sequence[str]]) -> dict[int, Part]:
        """Only those that can be nothing else. Damage with no dice may be what they have taken."""
        parts = {
            at: part for at, label in enumerate(labels) if (part := self._part(_OF_AN_ATTACK.sub("", label)))
        }
        return {
            at: part
            for at, part in parts.items()
            if re.search(r"to hit|attack bonus|dc$", labels[at])
            or (part.path == ("damage",) and "d" in "".join(cells[at]))
        }

    def across(self, row: Row, columns: AttackColumns) -> Fields:
        attack: Fields = {"name": " ".join(row.cell(columns.at).split())}
        for at, part in columns.parts.items():
            if not is_blank(text := row.cell(at)):
                try:
                    _put(attack, part, text)
                except CellError as wanted:
                    raise CellError(f"{wanted} for its {part.path[-1]}, not {text[:40]!r}") from None
        return attack

    def in_cell(self, text: str) -> list[Any] | None:
        """None unless all of it is understood."""
        if text.lower() == "none":
            return []
        try:
            if text.startswith(("{", "[{", "[ {")):
                given = yaml_format.parse(text if text[0] == "[" else f"[{text}]")
                return given if isinstance(given, list) else None
            if self._read_cell and not self._is_labelled(text) and (attacks := self._read_cell(text)):
                return list(attacks)
            return [self._labelled(each) for each in items_of(text, commas=False)[: _MOST_ATTACKS + 1]]
        except (CellError, ReadingError):
            return None

    def _part(self, label: str) -> Part | None:
        match = self._vocabulary.match(label)
        return self._parts[match.meanings[0].stat] if match.sure and len(match.meanings) == 1 else None

    def _is_labelled(self, text: str) -> bool:
        return any(
            self._part(label) for label in re.findall(r"\b([a-z_]++)[:=]? ?[-+]?\d", text[:200].lower())[:1]
        )

    def _labelled(self, text: str) -> Fields:
        """`Bite: step 11, damage 13, two handed`, or the same in brackets."""
        name, *figures = re.split(r" ?[:(] ?", text.removesuffix(")"), maxsplit=1)
        if not figures:
            raise CellError("figures")
        attack: Fields = {"name": name}
        for item in figures[0].split(",")[:20]:
            words = re.split(r"[:= ]++", item.strip())[:12]
            cuts = (cut for cut in range(min(len(words), 3), 0, -1) if self._part(" ".join(words[:cut])))
            cut = next(cuts, 0)
            if not (part := self._part(" ".join(words[:cut]))):
                raise CellError("a label")
            _put(attack, part, " ".join(words[cut:]) or "yes")
        return attack


def _has_words(cells: Sequence[str]) -> bool:
    return any(re.search(r"[^\W\d]{3}", re.sub("(?i)step", "", cell)) for cell in cells)


def _has_digits(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _plain(heading: str) -> str:
    return " ".join(words_of(re.sub(r"\d", r" \g<0> ", heading[:60].replace("(s)", ""))))


def _put(attack: Fields, part: Part, text: str) -> None:
    if part.path[0] in _CRITICAL.groupindex and (critical := _CRITICAL.fullmatch(text)):
        attack |= {name: int(figure) for name, figure in critical.groupdict().items() if figure}
        return
    value = value_of(text, part.kind)
    if value is not False or len(part.path) == 1:
        for name in part.path[:-1]:
            attack = attack.setdefault(name, {})
        attack[part.path[-1]] = value


def _bare(kind: inspect.Type) -> inspect.Type:
    if isinstance(kind, inspect.UnionType):
        return _bare(next(each for each in kind.types if not isinstance(each, inspect.NoneType)))
    return _bare(kind.type) if isinstance(kind, inspect.Metadata) else kind


def _parts_of(struct: inspect.Type | None, path: tuple[str, ...]) -> Iterator[Part]:
    for field in struct.fields if isinstance(struct, inspect.StructType) else ():
        if isinstance(inner := _bare(field.type), inspect.StructType) and not path:
            yield from _parts_of(inner, (field.encode_name,))
        else:
            yield Part((*path, field.encode_name), field.type)
