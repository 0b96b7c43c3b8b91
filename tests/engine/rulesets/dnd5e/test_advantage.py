import pytest

from tests.engine.rulesets.dnd5e.pier import both_editions, caught, give, holding, pier

HIGHER, LOWER, ONE = "2d20kh1", "2d20kl1", "d20"


def attack_dice(table, actor, target, **parameters):
    return table.do(actor, "attack", target, **parameters).rolls["attack"].dice


@pytest.mark.parametrize(("which", "counts"), [("advantage", 17), ("disadvantage", 5)])
def test_two_dice_are_rolled_and_the_higher_or_lower_counts(which, counts):
    roll = (
        pier().do("brannoch", "grapple", "bandit", rolls={"save": [17, 5]}, **{which: ["save"]}).rolls["save"]
    )
    assert (roll.result, len(roll.faces)) == (counts, 2)


def test_either_side_of_a_contest_can_have_it():
    rolls = holding(2014).do("bandit", "escape", advantage=["check"], disadvantage=["opponent"]).rolls
    assert (rolls["check"].dice, rolls["opponent"].dice) == (HIGHER, LOWER)


def test_naming_a_roll_that_the_edition_does_not_make_is_warned_of_and_one_that_none_does_is_refused():
    table = pier()
    assert table.do("brannoch", "shove", "bandit", advantage=["check"]).warnings
    table.refusal("wren", "attack", "bandit", advantage=["damage"], code="invalid")


@both_editions
@pytest.mark.parametrize(
    ("ours", "theirs", "parameters", "dice"),
    [
        ([], [], {}, ONE),
        (["prone"], [], {}, LOWER),
        (["restrained"], [], {}, LOWER),
        ([], ["restrained"], {}, HIGHER),
        ([], ["stunned"], {}, HIGHER),
        ([], ["incapacitated"], {}, ONE),
        ([], ["prone"], {}, HIGHER),
        ([], ["prone"], {"within_5_feet": False}, LOWER),
        ([], ["prone", "restrained"], {"advantage": ["attack"]}, HIGHER),
        (["prone", "restrained"], [], {"disadvantage": ["attack"]}, LOWER),
        (["prone", "restrained"], [], {"advantage": ["attack"]}, ONE),
        (["prone"], ["prone", "restrained"], {}, ONE),
    ],
)
def test_conditions_give_their_own_and_none_stack_and_any_of_both_cancel(
    edition, ours, theirs, parameters, dice
):
    table = pier(edition)
    give(table, "wren", *ours)
    give(table, "bandit", *theirs)
    assert attack_dice(table, "wren", "bandit", **parameters) == dice


def test_a_ranged_attack_is_from_beyond_5_feet_unless_it_says_otherwise():
    table = pier(wren={"attacks": [{"name": "Sling", "bonus": 5, "ranged": True}]})
    give(table, "bandit", "prone")
    assert attack_dice(table, "wren", "bandit") == LOWER
    assert attack_dice(table, "wren", "bandit", within_5_feet=True) == HIGHER


@pytest.mark.parametrize(("edition", "at_others"), [(2024, LOWER), (2014, ONE)])
def test_in_2024_the_grappled_attack_anyone_but_a_grappler_with_disadvantage(edition, at_others):
    table = holding(edition)
    table.do("wren", "grapple", "bandit", willing=True)
    assert [attack_dice(table, "bandit", who) for who in ("brannoch", "wren", "octopus")] == [
        ONE,
        ONE,
        at_others,
    ]
    assert table.do("bandit", "act", name="Fire Bolt", kind="attack", bonus=4).rolls["act"].dice == at_others


@both_editions
def test_conditions_leave_checks_alone_since_a_grapple_is_no_attack_roll(edition):
    table = caught(edition)
    give(table, "wren", "prone")
    assert table.do("wren", "act", name="Shout", bonus=1).rolls["act"].dice == ONE
    assert {roll.dice for roll in table.do("wren", "shove", "bandit").rolls.values()} == {ONE}
    assert table.do("wren", "escape").rolls["check"].dice == ONE


@pytest.mark.parametrize(
    ("dexterity_save", "parameters", "bonus", "dice"),
    [
        (5, {}, 1, ONE),
        (6, {}, 6, LOWER),
        (5, {"modifiers": {"save": 8}}, 13, LOWER),
        (2, {"disadvantage": ["save"]}, 2, LOWER),
    ],
)
def test_the_restrained_take_the_save_that_is_likelier_to_succeed(dexterity_save, parameters, bonus, dice):
    """Against DC 14, +1 has 40%. With Disadvantage +5 has 36% and +6 has 42%. At +8, +1 has 80% and +5 cannot fail."""
    table = pier(bandit={"strength_save": 1, "dexterity_save": dexterity_save})
    give(table, "bandit", "restrained")
    roll = table.do("brannoch", "grapple", "bandit", **parameters).rolls["save"]
    assert (roll.bonus, roll.dice) == (bonus, dice)


@both_editions
def test_the_restrained_have_disadvantage_on_dexterity_saves_alone(edition):
    table = caught(edition)
    saves = [
        table.do("wren", "act", name="Fireball", kind=kind).rolls["act"]
        for kind in ("dexterity_save", "strength_save")
    ]
    assert [(roll.bonus, roll.dice) for roll in saves] == [(3, LOWER), (0, ONE)]


def test_the_paralyzed_fail_strength_and_dexterity_saves_and_still_make_others():
    table = pier()
    give(table, "wren", "paralyzed")
    assert table.do("wren", "act", name="Fireball", kind="dexterity_save", against=1).outcome == "failure"
    assert table.do("wren", "act", name="Hold Person", kind="save", bonus=0, against=1).outcome == "success"


@pytest.mark.parametrize(("edition", "dice"), [(2024, LOWER), (2014, ONE)])
def test_in_2024_the_incapacitated_roll_initiative_with_disadvantage(edition, dice):
    table = pier(edition)
    give(table, "wren", "stunned")
    rolls = table.gm("initiative", advantage=["Brannoch"]).rolls
    assert (rolls["wren"].dice, rolls["wren"].bonus, rolls["brannoch"].dice) == (dice, 3, HIGHER)


def test_the_audit_gives_every_reason():
    table = caught()
    give(table, "bandit", "prone")
    [line] = [each for each in table.do("wren", "attack", "bandit").lines if "Advantage" in each]
    assert all(reason in line for reason in ("Prone", "Restrained", "Grappled", "cancel"))


@pytest.mark.parametrize(("near", "dice"), [(True, "2d20kh1"), (False, "d20")])
def test_the_unconscious_lie_prone_which_cancels_advantage_from_afar(near, dice):
    table = pier()
    give(table, "bandit", "unconscious")
    assert table.do("wren", "attack", "bandit", within_5_feet=near).rolls["attack"].dice == dice
