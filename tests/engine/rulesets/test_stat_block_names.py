import textwrap

import pytest

from tests.engine.rulesets.pastes import (
    COLUMNS_35,
    EVERY_GAME,
    FIFTH_2014,
    PATHFINDER,
    PROSE_35,
    TABLE_35,
    read,
)

BLOCKS = {"pathfinder1": PATHFINDER, "dnd35": TABLE_35 + PROSE_35}


def names(text, game, **answers):
    return [each["name"] for each in read(text, game, **answers).combatants]


def wrapped(text, width=45):
    return "\n".join(textwrap.fill(" ".join(line.split()), width) for line in text.split("\n"))


@pytest.mark.parametrize("game", BLOCKS)
def test_several_blocks_on_one_line_keep_their_names_and_figures(game):
    text = BLOCKS[game] + BLOCKS[game].replace("Mire Lurker", "Warden of the Fen").replace("76", "80")
    assert read(text.replace("\n", " "), game).combatants == read(text, game).combatants


def test_a_name_that_runs_on_from_a_list_is_asked():
    first = PATHFINDER.partition("SPECIAL")[0] + "Languages Aklo, Common\n"
    text = (first + PATHFINDER.replace("Mire Lurker", "Fen Warden")).replace("\n", " ")
    assert not names(text, "pathfinder1")
    assert names(text, "pathfinder1", warden_name="fen_warden") == ["Mire Lurker", "Fen Warden"]


@pytest.mark.parametrize("game", EVERY_GAME)
@pytest.mark.parametrize(
    "name",
    [
        "Warden of the\nFen",
        "Warden Of The\nFen",
        "Warden\nof the Fen",
        "Lurker,\nElder",
        "Lurker (Elder\nWarden)",
    ],
)
def test_a_name_that_plainly_runs_on_to_the_next_line_is_whole(game, name):
    assert names(EVERY_GAME[game].replace("Mire Lurker", name), game) == [name.replace("\n", " ")]


@pytest.mark.parametrize("game", BLOCKS)
def test_a_full_line_above_a_name_is_asked_about(game):
    name = "Advanced Fiendish Deepwater Greater Mire Lurker"
    text = wrapped(BLOCKS[game].replace("Mire Lurker", name))
    assert not names(text, game)
    assert names(text, game, lurker_name=name.lower().replace(" ", "_")) == [name]


def test_names_that_end_as_their_family_is_called_are_parted_after_it():
    text = COLUMNS_35.replace("Reed Crab, Small\tReed Crab, Huge", "Reed Crab\tKing Crab")
    text = wrapped(text.replace("Reed Crab\n", "Crab\n", 1), 200)
    assert names(text, "dnd35") == ["Reed Crab", "King Crab"]


def test_columns_whose_names_cannot_be_parted_are_asked_for_them():
    text = COLUMNS_35.replace("Reed Crab, Small\tReed Crab, Huge", "Mud Nipper\tOld Clacker")
    text = wrapped(text, 200)
    assert not names(text, "dnd35")
    assert names(text, "dnd35", column_1_name="mud_nipper", column_2_name="column_2") == [
        "Mud Nipper",
        "Column 2",
    ]


def test_wrapped_columns_whose_feats_begin_alike_are_parted_there():
    text = COLUMNS_35.replace("Con 10\t", "Con 10,Int 1, Wis 9, Cha 2\t")
    text += "Feats:\tAlertness, Weapon Finesse\tAlertness, Improved Grapple\n"
    small, huge = read(wrapped(text), "dnd35").combatants
    assert [small, huge] == read(text, "dnd35").combatants
    assert huge["stats"]["improved_grapple"]


@pytest.mark.parametrize("game", BLOCKS)
def test_a_name_on_a_line_of_its_own_may_have_small_letters(game):
    assert names(BLOCKS[game].replace("Mire Lurker", "Thing beneath Reeds"), game) == ["Thing beneath Reeds"]


@pytest.mark.parametrize(
    "head",
    ["Mire LurkerCR 6", "#### Mire Lurker\n**Creature CR 6**", "Mire Lurker\nSource Fen Lore pg.\n80"],
)
def test_a_name_is_not_its_challenge_a_placeholder_or_a_page(head):
    assert names(PATHFINDER.replace("Mire Lurker CR 6", head), "pathfinder1") == ["Mire Lurker"]


@pytest.mark.parametrize("game", BLOCKS)
@pytest.mark.parametrize("head", ["## 4. Mire Lurker — CR 6", "Mire Lurker (CR 6)", "MIRE LURKER CR6"])
def test_a_name_loses_its_number_and_its_challenge(game, head):
    text = BLOCKS[game].replace(" CR 6", "").replace("Mire Lurker", head)
    assert names(text, game) == ["Mire Lurker"]


def test_hit_points_may_stand_between_the_name_and_its_challenge():
    text = PATHFINDER.replace("hp 76 (9d8+36); fast healing 2\n", "").replace(" CR 6", "\nhp 76 (9 HD)\nCR 6")
    [lurker] = read(text, "pathfinder1").combatants
    assert (lurker["name"], lurker["stats"]["hp"]) == ("Mire Lurker", 76)


@pytest.mark.parametrize("game", EVERY_GAME)
@pytest.mark.parametrize(
    "head",
    [
        "miRe luRKeR",
        "M IRE L URKER",
        "Mire Lurker[edit]",
        "Mire Lurker¶",
        "### Mire Lurker {#mire-lurker}",
        "~~ Mire Lurker ~~",
        "Mire Lurker (3pp)",
        "Mire Lurker (Fen Lore II, p. 45)",
        "SRD:Mire Lurker\nFrom D&D Wiki",
        "Mire Lurker (3.5e Creature)\nJump to: navigation, search",
        "Mire Lurker\nEdit Page Content",
    ],
)
def test_a_name_is_read_through_small_capitals_and_a_sites_own_words(game, head):
    assert names(EVERY_GAME[game].replace(" CR 6", "").replace("Mire Lurker", head), game) == ["Mire Lurker"]


@pytest.mark.parametrize("name", ["McAllister", "Captain deWitt", "D'Arc the Elder", "Mire-Lurker II"])
def test_a_name_in_ordinary_letters_keeps_them(name):
    assert names(FIFTH_2014.replace("Mire Lurker", name), "dnd5e") == [name]


@pytest.mark.parametrize("after", ["\nFL\np249", "\tFL'25 p249", " CR 5 Brute", " (cr 5)", "\nby Mica Vale"])
def test_a_5e_name_loses_its_book_and_its_role(after):
    assert names(FIFTH_2014.replace("Lurker", "Lurker" + after, 1), "dnd5e") == ["Mire Lurker"]


@pytest.mark.parametrize(
    "after",
    [" XP 2,400 CR 6 HP 76", "\nXP\n2,400\nCR\n6\nHP\n76", "\nSource Fen Lore pg. 9, Tales Of\nOld Mud"],
)
def test_a_pathfinder_name_loses_an_adventures_figures_and_a_wrapped_source(after):
    assert names(PATHFINDER.replace(" CR 6\nXP 2,400", after), "pathfinder1") == ["Mire Lurker"]


@pytest.mark.parametrize(
    "above", ["Sign In", "Log in", "Rat\nXP 100", "Fen Beasts\nSource Fen Lore pg. 9\nThey lurk."]
)
def test_what_stands_above_a_name_is_no_part_of_it(above):
    text = PATHFINDER.replace(" CR 6", "\nSource Fen Lore pg. 12")
    assert names(f"{above}\n{text}", "pathfinder1") == ["Mire Lurker"]


@pytest.mark.parametrize("game", EVERY_GAME)
@pytest.mark.parametrize("name", ["Half-\nDragon Lurker", "HALF-\nDRAGON LURKER"])
def test_a_name_that_is_wrapped_at_its_hyphen_is_whole(game, name):
    assert names(EVERY_GAME[game].replace("Mire Lurker", name), game) == ["Half-Dragon Lurker"]


def test_a_5e_name_may_stand_only_in_a_pages_front_matter():
    head = '---\nlayout: post\nname: "Mire Lurker"\ntags: [large, cr5]\n---\n'
    assert names(FIFTH_2014.replace("Mire Lurker", head), "dnd5e") == ["Mire Lurker"]


@pytest.mark.parametrize(
    "head",
    ["Mire Lurker:\nLurker wizard 7; CR 6;", "Mire Lurker\n132\nCR 6\nMale lurker bard 2\nFen Lore 5"],
)
def test_class_levels_and_a_page_number_under_a_name_are_not_the_name(head):
    assert names(PATHFINDER.replace("Mire Lurker CR 6\nXP 2,400", head), "pathfinder1") == ["Mire Lurker"]


def test_a_caption_that_could_head_any_creature_is_not_the_name():
    text = PATHFINDER.replace("Mire Lurker", "Creatures:\nOrc barbarian 3")
    assert names(text, "pathfinder1") == ["Orc barbarian 3"]


@pytest.mark.parametrize("line", ["Basic Statistics", "Size: Large (space 10 ft.)"])
def test_a_line_that_could_head_any_block_is_not_the_name(line):
    text = BLOCKS["dnd35"].replace("Mire Lurker", f"Mire Lurker\n{line}")
    assert names(text, "dnd35") == ["Mire Lurker"]


@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_name_may_begin_as_an_ability_does(game):
    assert names(EVERY_GAME[game].replace("Mire Lurker", "Strangling Weed"), game) == ["Strangling Weed"]
