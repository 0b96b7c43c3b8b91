"""Whether faces could have fallen on some dice."""

from tussle.events.dice import Dice, Faces
from tussle.projections.wording import counted

_MOST_DICE_IN_ADVICE = 12


class MisreadError(Exception):
    """What was typed cannot be these dice."""


def check_faces(faces: Faces, dice: Dice) -> Faces:
    if len(faces) != dice.count:
        example = example_faces(dice, exploded=True) if dice.explodes else ""
        exploded = f" A die that exploded is a list of its own, such as {example}." if example else ""
        raise MisreadError(f"{dice} is {counted(dice.count, 'die', 'dice')}, not {len(faces)}.{exploded}")
    for number, (die, sides) in enumerate(zip(faces, dice.sides(), strict=True), 1):
        _check_die(die, sides, dice, f"Die {number} of {dice}")
    if dice.explodes:
        _check_all_rolled_again(faces, dice)
    return faces


def example_faces(dice: Dice, *, exploded: bool = False) -> str:
    """A list that these dice would accept, or nothing if it would be long."""
    if not 0 < dice.count <= _MOST_DICE_IN_ADVICE:
        return ""
    faces: list[object] = [sides // 2 for sides in dice.sides()]
    if exploded:
        faces[0] = [dice.groups[0][1], 1]
    return str(faces)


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


def _check_all_rolled_again(faces: Faces, dice: Dice) -> None:
    sizes = list(dice.sides())
    unfinished = [place for place, die in enumerate(faces) if die[-1] == sizes[place]]
    if not unfinished:
        return
    sides, advice = sizes[unfinished[0]], "give that die as a list of its faces"
    if len(faces) <= _MOST_DICE_IN_ADVICE and max(map(len, faces)) <= _MOST_DICE_IN_ADVICE:
        whole = [
            f"[{', '.join(map(str, die))}, ?]"
            if place in unfinished
            else str(list(die) if len(die) > 1 else die[0])
            for place, die in enumerate(faces)
        ]
        advice = f"give the whole roll: [{', '.join(whole)}]"
    raise MisreadError(
        f"Die {unfinished[0] + 1} of {dice} shows {sides} and explodes. Roll the bonus d{sides} and {advice}."
    )
