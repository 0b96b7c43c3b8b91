import pytest

from tests.fights import GHOUL, MICA, cellar
from tests.table import Table
from tussle.engine.validation.refusals import ForbiddenError, RollsNeededError

MICAS = "player:mica"
GRAPPLE = {"do": "grapple", "actor": "Mica", "target": "ghoul"}
LEAVES = [
    ("type_dice", {"rolls": {"attack": 9}}),
    ("add_modifiers", {"modifiers": {"attack": 9}}),
    ("pass_step", {"step": 30}),
    ("speak_for_others", {"allowed": True}),
]


def test_a_player_acts_for_their_own_combatant_and_the_event_says_so():
    table = cellar()
    table.send(GRAPPLE, by=MICAS)
    assert {event.by for event in table.chronicle.acts[-1].events} == {MICAS}


@pytest.mark.parametrize(
    "command",
    [
        GRAPPLE | {"actor": "ghoul", "target": "mica"},
        GRAPPLE | {"secret": True},
        GRAPPLE | {"do": "override", "control": 3},
        *(
            {"do": do}
            for do in ("next_round", "initiative", "end", "add", "remove", "set_stats", "condition", "reveal")
        ),
        *({"do": do} for do in ("undo", "redo", "rewind", "amend", "insert", "correct", "uphold")),
        {"do": "undo", "preview": True},
    ],
)
def test_the_rest_is_the_gms_whatever_leave_is_given(command):
    table = cellar(players_may=[leave for leave, _ in LEAVES])
    with pytest.raises(ForbiddenError):
        table.send(command, by=MICAS)


@pytest.mark.parametrize("command", [GRAPPLE, {"do": "dispute", "ruling": 1, "reason": "No"}])
def test_a_spectator_only_reads(command):
    with pytest.raises(ForbiddenError):
        cellar().send(command, by="spectator")


@pytest.mark.parametrize(("leave", "parameters"), LEAVES)
def test_a_player_needs_leave_for_each_way_of_tilting_a_roll(leave, parameters):
    with pytest.raises(ForbiddenError, match=leave):
        cellar(players_may=[other for other, _ in LEAVES if other != leave]).send(
            GRAPPLE | parameters, by=MICAS
        )
    assert cellar(players_may=[leave]).send(GRAPPLE | parameters, by=MICAS).ruling == 1


def test_manual_dice_are_leave_to_type_them():
    assert cellar(dice="manual").send(GRAPPLE | {"rolls": {"attack": 2}}, by=MICAS).outcome == "failure"


def test_a_players_options_leave_out_what_they_have_no_leave_for():
    [test] = [option for option in cellar().options("mica", MICAS) if option.do == "test"]
    assert not test.legal


def hidden_ghoul(**options):
    return Table("earthdawn", options=options, mica=MICA, ghoul=GHOUL | {"hidden": True})


def test_what_a_hidden_combatant_can_do_is_hidden():
    table = hidden_ghoul()
    assert table.options("ghoul", "player:ghoul")
    with pytest.raises(ForbiddenError):
        table.options("ghoul", MICAS)


def test_asking_for_dice_tells_a_player_nothing_of_a_hidden_defense():
    answers = set()
    for rolls in ({}, {"attack": 2}, {"attack": 9}, {"attack": 30}):
        with pytest.raises(RollsNeededError) as refused:
            hidden_ghoul(dice="manual").send(GRAPPLE | {"rolls": rolls}, by=MICAS)
        answers.add((refused.value.message, refused.value.needed))
    [(message, _)] = answers
    assert "give all of attack" in message


@pytest.mark.parametrize("control", [[5], [5, 5], [5, 5, 5]])
def test_a_player_cannot_try_faces_to_learn_which_dice_are_due(control):
    with pytest.raises(ForbiddenError, match="only the GM is told"):
        hidden_ghoul(players_may=["type_dice"]).send(
            GRAPPLE | {"rolls": {"attack": 9, "control": control}}, by=MICAS
        )


def test_a_player_cannot_type_a_hidden_opponents_face_and_read_their_bonus():
    ninja = {"str": 30, "dex": 30, "agi": 137}
    table = Table(
        "naruto_world", options={"players_may": ["type_dice"]}, mica=ninja, shade=ninja | {"hidden": True}
    )
    with pytest.raises(ForbiddenError, match="only the GM is told"):
        table.send({"do": "attack", "actor": "mica", "target": "shade", "rolls": {"dodge": [1]}}, by=MICAS)


def test_a_player_can_type_their_own_first_faces_against_a_hidden_opponent():
    result = hidden_ghoul(players_may=["type_dice"]).send(GRAPPLE | {"rolls": {"attack": [3, 4]}}, by=MICAS)
    assert result.rolls["attack"].result == 7
