"""The figures of a typed line, each under the heading that stands beside it."""

import re
from collections.abc import Iterator

from tussle.adapters.formats.roster.attacks import STAT
from tussle.adapters.formats.roster.headings import Headings

Cell = tuple[str, str]
"""A heading, and what stands under it."""

_WORD = r"[^\W\d](?:[^\W\d]|['’]|-(?=[^\W\d]))*+"
_LABEL = rf"(?P<label>{_WORD}(?:\.? {_WORD}){{0,5}}+)"
_NUMBER = r"(?P<figure>[-+−–]?\d++)"
# In `CMD-18`, the hyphen may be no minus.
_FIGURE = re.compile(
    rf"{_LABEL}(?![-–]) ?[:=]? ?{_NUMBER}(?: ?(?:ft|feet)\b\.?)?"
    r"(?: ?\((?=[^()]*[a-z]{2})(?P<aside>[^()]*+)\))?(?: (?!\()|$)"
)
_FIGURE_FIRST = re.compile(rf"{_NUMBER} {_LABEL}")
_PIECE = re.compile(r"(?:\([^()]*+\)|(?! / |(?<=\d)\. )[^,;|()])++")
_DICE = re.compile(r"\dd\d")


def cells_in(text: str, headings: Headings) -> list[Cell]:
    cells = [cell for piece in _pieces(text) for cell in _in_piece(piece, headings)]
    attacks = "; ".join(figure for label, figure in cells if label == STAT)
    return [cell for cell in cells if cell[0] != STAT] + [(STAT, attacks)] * bool(attacks)


def opens_with_a_stat(text: str, headings: Headings) -> bool:
    return bool((first := _FIGURE.match(next(_pieces(text), ""))) and headings.stats_under(first["label"]))


def _pieces(text: str) -> Iterator[str]:
    return filter(None, (each.strip(" ./") for each in _PIECE.findall(text)))


def _in_piece(piece: str, headings: Headings) -> Iterator[Cell]:
    """It may have several, as `CMB 6 CMD 18` has."""
    if turned := _FIGURE_FIRST.fullmatch(piece):
        yield turned["label"], turned["figure"]
        return
    at = 0
    while (found := _FIGURE.match(piece, at)) and not _DICE.search(found["aside"] or ""):
        if _DICE.search(piece, at) and not headings.stats_under(found["label"]):
            break
        yield found["label"], found["figure"]
        yield from _in_aside(found["label"], found["aside"] or "", headings)
        at = found.end()
    if rest := piece[at:]:
        yield _in_words(rest, headings)


def _in_aside(outer: str, aside: str, headings: Headings) -> Iterator[Cell]:
    """In `CMB +6 (+8 grapple)`, the 8 is the CMB's for grapples."""
    stands_alone = opens_with_a_stat(aside, headings)
    for label, figure in cells_in(aside, headings):
        yield label if stands_alone else f"{outer} {re.sub(r'^vs[.]? ', '', label)}", figure


def _in_words(piece: str, headings: Headings) -> Cell:
    """Such as `size Small`, `Improved Grapple` or an attack. Anything else is its own heading, and so is named."""
    if headings.stats_under(piece):
        return piece, "yes"
    words, is_rolled = piece.split(" "), bool(_DICE.search(piece))
    for count in range(min(3, len(words) - 1), 0, -1):
        label = " ".join(words[:count]).rstrip(":")
        stats = headings.stats_under(label)
        if STAT in stats or (stats and not (is_rolled and "(" in piece)):
            return STAT if STAT in stats else label, " ".join(words[count:])
    return (STAT, piece) if is_rolled else (piece, piece)
