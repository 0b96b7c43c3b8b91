"""Size categories."""

from typing import Literal, get_args

Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
SIZES: tuple[Size, ...] = get_args(Size)


def sizes_larger(one: Size, other: Size) -> int:
    """By how many categories the first is the larger. Less than 0 if it is the smaller."""
    return SIZES.index(one) - SIZES.index(other)
