"""Whether faces could have fallen on some dice."""

from tussle.events.dice import Dice, Faces
from tussle.projections.wording import counted


class MisreadError(Exception):
    """What was typed cannot be these dice."""


def check_faces(faces: Faces, dice: Dice) -> Faces:
    if len(faces) != dice.count:
        exploded = " A die that exploded is a list of its own, such as [[8, 3], 5]." if dice.explodes else ""
        raise MisreadError(f"{dice} is {counted(dice.count, 'die', 'dice')}, not {len(faces)}.{exploded}")
    for number, (die, sides) in enumerate(zip(faces, dice.sides(), strict=True), 1):
        _check_die(die, sides, dice, f"Die {number} of {dice}")
    return faces


def _check_die(die: tuple[int, ...], sides: int, dice: Dice, which: str) -> None:
    if not die:
        raise MisreadError(f"{which} has no face.")
    for face in die:
        if not 1 <= face <= sides:
            order = " List the faces in that order." if len(dice.groups) > 1 else ""
            raise MisreadError(f"{which} is a d{sides}, which cannot show {face}.{order}")
    if len(die) > 1 and not dice.explodes:
        raise MisreadError(f"{which} does not explode, so it has one face.")
    if any(face != sides for face in die[:-1]):
        raise MisreadError(f"{which} is rolled again only after a {sides}.")
    if dice.explodes and die[-1] == sides:
        so_far = ", ".join(map(str, die[:10]))
        raise MisreadError(
            f"{which} shows {sides} and explodes. Roll the bonus d{sides} and give both: [{so_far}, ?]."
        )
