import jsonschema
import pytest

from tests.engine.random_play import example_table
from tests.table import RULESETS
from tussle.engine.catalog.description import describe, describe_all, parameters


@pytest.mark.parametrize("name", RULESETS)
def test_the_schemas_take_the_examples_stats_and_every_listed_option(name):
    info, table = describe(RULESETS[name]), example_table(name)
    commands = {command.do: command for command in info.commands}
    assert all(command.summary for command in info.commands)
    jsonschema.validate(table.state.options, info.options)
    for who, combatant in table.state.combatants.items():
        jsonschema.validate(combatant["stats"], info.stats)
        for option in table.options(who):
            jsonschema.validate(option.command, commands[option.do].schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(combatant["stats"] | {"luck": 1}, info.stats)


def test_parameters_are_put_in_words():
    info = describe(RULESETS["earthdawn"])
    stats = {each.name: each for each in parameters(info.stats)}
    assert (stats["strength_step"].required, stats["movement"].default) == (True, "12")
    assert stats["control_step"].default == "as strength_step"
    [take_item] = [command for command in info.commands if command.do == "take_item"]
    takes = {each.name: each.takes for each in parameters(take_item.schema)}
    assert (takes["target"], takes["extra"], "rolls" in takes) == ("a combatant", "0 to 2", False)
    assert "the target Pinned" in take_item.needs


def test_a_form_is_told_what_play_changes_who_rolls_and_what_can_be_pasted():
    earthdawn, hibrid = describe(RULESETS["earthdawn"]), describe(RULESETS["hibrid"])
    assert {"wounds", "items"} <= set(earthdawn.tracked_stats)
    assert "physical_defense" not in earthdawn.tracked_stats
    by_combatant = {each.do: each.rolls_by_combatant for each in earthdawn.commands}
    assert (by_combatant["initiative"], by_combatant["grapple"]) == (True, False)
    assert (earthdawn.reads_stat_blocks, hibrid.reads_stat_blocks) == (True, False)
    assert hibrid.roll_titles["actor"] == ""


def test_the_best_known_games_are_listed_first_and_none_is_left_out():
    names = [each.name for each in describe_all(RULESETS.values())]
    assert names[:3] == ["dnd5e", "pathfinder1", "dnd35"]
    assert sorted(names) == sorted(RULESETS)
