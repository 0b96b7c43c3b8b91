"""Finding the row of headings, and settling what each column holds."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import inspect

from tussle.adapters.formats.roster.attacks import STAT, AttackColumns, Attacks
from tussle.adapters.formats.roster.cells import is_blank
from tussle.adapters.formats.roster.grid import Row, Sheet
from tussle.adapters.formats.roster.report import Choice, Report
from tussle.adapters.formats.scenario.words import whole_number
from tussle.engine.reading.stat_names import Match, Meaning, Vocabulary, words_of
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.validation.carried import starting_stats
from tussle.engine.validation.refusals import InvalidError
from tussle.projections.wording import listed, spaced

_WHO = ("character", "combatant", "creature", "monster", "npc", "pc", "fighter", "who")
_OWN = {
    **dict.fromkeys(("name", "names", "nom", "nombre", *(f"{who}name" for who in (*_WHO, "char"))), "name"),
    **dict.fromkeys(("side", "team", "faction"), "side"),
    **dict.fromkeys(("hidden", "hide"), "hidden"),
    "id": "id",
}
_LEAVE_OUT = Choice("ignore", "none of these: leave it out")
_FIGURE = re.compile(r"[-+−–]?\d[\d.,]*+(?: ?\([-+−–]?\d++\)| ?(?:ft|feet|yds?|yards|m)\.?)?")


class Column(NamedTuple):
    at: int
    place: str
    meaning: Meaning
    is_stat: bool
    attacks: AttackColumns | None = None


class Headings:
    def __init__(self, rules: Ruleset) -> None:
        struct = inspect.type_info(rules.stats)
        assert isinstance(struct, inspect.StructType)
        self.kinds = {field.encode_name: field.type for field in struct.fields}
        self.required = [field.encode_name for field in struct.fields if field.required]
        self.names = rules.stat_names
        self._stats = Vocabulary(
            self.kinds, self.names, (rules.unit, rules.units), starting_stats(rules.stats)
        )
        self.units = self._stats.units
        self.attacks = Attacks(self.kinds.get(STAT), self.names.cells.get(STAT))

    def count(self, cells: Sequence[str]) -> int:
        """How many headings a row has. 0 unless it is a row of headings."""
        own = sum(map(is_no_stat, cells))
        if not own and any(map(is_figure, cells)):
            return 0
        stats = [match for cell in cells if (match := self._stats.match(cell)).meanings]
        sure = own + sum(match.sure for match in stats)
        found = own + len(stats)
        return found if stats and sure and found > max(1, sum(map(is_figure, cells))) else 0

    def stats_under(self, heading: str) -> set[str]:
        """Empty unless it is plainly a stat's."""
        match = self._stats.match(heading)
        return {each.stat for each in match.meanings if match.sure}

    def head(self, sheet: Sheet) -> bool:
        return any(self.count(row.cells) for row in sheet.rows)

    def columns(self, sheet: Sheet, header: Row, body: Sequence[Row], report: Report) -> list[Column]:
        width = max(len(row.cells) for row in (header, *body))
        filled = [at for at in range(width) if any(row.cell(at) for row in body)]
        attacks = list(self.attacks.columns(header, body))
        filled = self._less_attacks(header, filled, attacks)
        header, superseded = self._paired(header, filled)
        matches = {
            at: Match() if at in superseded else self._match(header.cell(at), [row.cell(at) for row in body])
            for at in filled
        }
        sure = [each.meanings[0] for each in matches.values() if each.sure and len(each.meanings) == 1]
        settled = {each.stat: each for each in sorted(sure, key=lambda each: not each.convert)}
        columns, left_out = [], []
        for at, match in matches.items():
            heading = " ".join(header.cell(at).split())[:60]
            place = _place(sheet, header, at)
            if own := _own(heading):
                columns.append(Column(at, place, Meaning(own), is_stat=False))
            elif meaning := _meaning(heading, place, match, settled, report):
                columns.append(Column(at, place, meaning, is_stat=True))
            elif _question_id(heading) not in report.open:
                left_out.append(Column(at, place, Meaning("name"), is_stat=False))
        if not any(not each.is_stat and each.meaning.stat == "name" for each in columns):
            _find_names(header, body, columns, left_out, report)
        if left_out:
            report.assumed.append(f"Not used: {listed(each.place for each in left_out)}.")
        if not report.open:
            self._check(columns, sheet.place(header), [each.place for each in left_out])
        return columns + [
            Column(each.at, _place(sheet, header, each.at), Meaning(STAT), True, each) for each in attacks
        ]

    def _less_attacks(self, header: Row, filled: list[int], attacks: list[AttackColumns]) -> list[int]:
        """An attack's column also gives a stat that must be given, and is not elsewhere."""
        parts = [at for each in attacks for at in each.parts]
        kept = [at for at in filled if at not in parts and all(at != each.at for each in attacks)]

        def stats(at: int) -> set[str]:
            return self.stats_under(header.cell(at))

        for stat in self.required if parts else ():
            if not any(stat in stats(at) for at in kept):
                kept += [at for at in parts if stat in stats(at)][:1]
        return sorted(kept)

    def _paired(self, header: Row, filled: list[int]) -> tuple[Row, set[int]]:
        """In `STR, Step, TOU, Step`, each Step goes with the heading before it, and replaces that column."""
        cells, superseded, before = list(header.cells), set(), None
        for at, heading in enumerate(header.cells):
            joined = "" if before is None else f"{header.cells[before]} {heading}"
            is_alone = _own(heading) or self._stats.match(heading).sure
            if before is None or is_alone or not heading or not self._stats.match(joined).sure:
                before = at if heading else None
                continue
            cells[at] = joined
            stats = [{each.stat for each in self._stats.match(cells[i]).meanings} for i in (before, at)]
            # A modifier says less than the score beside it.
            is_exact = not all(each.convert for each in self._stats.match(joined).meanings)
            if at in filled and stats[0] == stats[1] and is_exact:
                superseded.add(before)
        return header._replace(cells=cells), superseded

    def _match(self, heading: str, column: list[str]) -> Match:
        """Less the meanings that these cells rule out."""
        match = self._stats.match(heading)
        cells = [cell for cell in column if not is_blank(cell)]
        meanings = [each for each in match.meanings if not each.suits or each.suits(cells)]
        if len(stats := {each.stat for each in meanings}) == 1 and len(meanings) > 1:
            read = self.names.cells.get(stat := stats.pop())
            if read and all(whole_number(cell) is None and read(cell) is not None for cell in cells):
                meanings = [Meaning(stat)]
        # Attacks are found by their cells, so a column that only counts them is none of them.
        return match._replace(
            meanings=[each for each in meanings if each.stat != STAT or not self.attacks.are_saved]
        )

    def _check(self, columns: list[Column], place: str, left_out: list[str]) -> None:
        seen: dict[tuple[bool, str], Column] = {}
        for column in columns:
            first = seen.setdefault((column.is_stat, column.meaning.stat), column)
            if first is not column:
                raise InvalidError(
                    f"{place}: {first.place} and {column.place} both give {spaced(column.meaning.stat)}. "
                    "Delete or rename one."
                )
        missing = [stat for stat in self.required if (True, stat) not in seen]
        if (False, "name") not in seen and (False, "id") not in seen:
            missing.insert(0, "name")
        if missing:
            unused = f" Not used: {listed(left_out)}." if left_out else ""
            raise InvalidError(
                f"{place}: No column gives {listed(map(spaced, missing))}. Add and fill one for each.{unused}"
            )


def _place(sheet: Sheet, header: Row, at: int) -> str:
    return f"{sheet.across(at)} ({' '.join(header.cell(at).split())[:60] or 'no heading'})"


def is_no_stat(heading: str) -> bool:
    """It heads what every game's combatants have, such as a name or a side."""
    return bool(_own(heading)) or _squashed(heading) in _WHO


def is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell.strip()))


def _meaning(
    heading: str, place: str, match: Match, settled: Mapping[str, Meaning], report: Report
) -> Meaning | None:
    if match.sure and len(match.meanings) == 1:
        [meaning] = match.meanings
        if meaning.convert and not settled[meaning.stat].convert:
            return None
        if _squashed(heading) != _squashed(meaning.stat):
            how = f": {meaning.label}" if meaning.label else ""
            report.assumed.append(f"{place[0].upper()}{place[1:]} gives {spaced(meaning.stat)}{how}.")
        return meaning
    meanings = [each for each in match.meanings if each.stat not in settled]
    one_stat = match.sure and len({each.stat for each in meanings}) == 1
    choices = {
        (each.choice if one_stat else f"{each.stat}_{each.choice}".rstrip("_")) or each.stat: each
        for each in meanings
    }
    if not choices:
        return None
    offered = [
        Choice(
            value,
            each.label if one_stat and each.label else f"{spaced(each.stat)}: {each.label}".rstrip(": "),
        )
        for value, each in choices.items()
    ]
    question = f"What does {place} hold?"
    answer = report.ask(_question_id(heading), question, offered if one_stat else [*offered, _LEAVE_OUT])
    return choices.get(answer or "")


def _find_names(
    header: Row, body: Sequence[Row], columns: list[Column], left_out: list[Column], report: Report
) -> None:
    """With no Name column: one called Creature or the like, or else text before the stats. Of several, ask."""
    named = [each for each in left_out if _squashed(header.cell(each.at)) in _WHO]
    if not named and not any(each.meaning.stat == "id" for each in columns):
        first_stat = min((each.at for each in columns if each.is_stat), default=len(header.cells))
        before = [each for each in left_out if each.at < first_stat]
        figures = [row for row in body if any(map(is_figure, row.cells))]
        named = [each for each in before if any(any(map(str.isalpha, row.cell(each.at))) for row in figures)]
    if len(named) > 1:
        choices = [Choice(str(each.at + 1), each.place) for each in named]
        answer = report.ask(f"names_{header.number}", "Where are the combatants' names?", choices)
        named = [each for each in named if str(each.at + 1) == answer]
    if named:
        left_out.remove(named[0])
        columns.append(named[0])
        report.assumed.append(f"The names are in {named[0].place}.")


def _question_id(heading: str) -> str:
    return "_".join(words_of(heading))


def _squashed(heading: str) -> str:
    return "".join(words_of(heading[:100]))


def _own(heading: str) -> str | None:
    return _OWN.get(_squashed(heading))
