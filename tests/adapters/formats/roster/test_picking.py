import pytest

from tests.adapters.formats.roster.test_spreadsheets import HEAD, read
from tussle.adapters.formats.roster.answers import read_answers
from tussle.engine.validation.refusals import InvalidError

ROWS = ['"Ant, Giant",4,5,6', "Ghoul,5,6,7", "Ghoul,8,9,10", "Blot,x1,1,1"]
BESTIARY = "\n".join([HEAD, *ROWS, *(f"Rat {number},1,2,3" for number in range(300))])


def picked(names):
    return [(each["name"], each["stats"]["strength_step"]) for each in read(BESTIARY, pick=names).combatants]


def test_a_file_of_hundreds_asks_which_and_every_choice_is_an_answer():
    [question] = read(BESTIARY).questions
    assert (question.id, question.several, len(question.choices)) == ("pick", True, 304)
    values = ";".join(choice.value for choice in question.choices[:3])
    assert picked(values) == [("Ant, Giant", 4), ("Ghoul", 5), ("Ghoul", 8)]


def test_a_name_is_picked_in_any_case_or_order_and_as_often_as_it_is_given():
    answers = read_answers(["pick:giant ant", "pick:GHOUL", "pick:ghoul"])
    assert picked(answers["pick"]) == [("Ant, Giant", 4), ("Ghoul", 5), ("Ghoul", 5)]


@pytest.mark.parametrize(
    ("names", "said"), [("Goul", "Did you mean 'Ghoul'"), ("Blot", "Row 5"), ("Ghoul;" * 101, "1 to 100")]
)
def test_a_pick_that_cannot_be_met_is_refused(names, said):
    with pytest.raises(InvalidError, match=said):
        picked(names)
