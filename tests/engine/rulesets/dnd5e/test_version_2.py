"""What the fifth edition does now, beside what it still does in the fights that began under version 2."""

import pytest

from tests.table import RULESETS, Table

both_versions = pytest.mark.parametrize(("version", "is_mended"), [(2, False), (3, True)])
GHOST = {"immune": ["grappled", "prone"]}


def at_version(version, **combatants):
    return Table("dnd5e", rulesets={"dnd5e": RULESETS["dnd5e"].versions[version]}, **combatants)


@both_versions
@pytest.mark.parametrize(
    "name", ["Longbow", "Fire Bolt", "Eldritch Blast", "Ray of Frost", "Produce Flame", "Musket"]
)
def test_a_bow_or_a_spell_is_shot_from_beyond_5_feet(name, version, is_mended):
    table = at_version(version, ash={"attacks": [{"name": name, "bonus": 5}]}, elm={})
    table.gm("condition", target="elm", add="prone")
    assert table.do("ash", "attack", "elm").rolls["attack"].dice == ("2d20kl1" if is_mended else "2d20kh1")


@both_versions
@pytest.mark.parametrize("do", ["grapple", "shove"])
def test_that_someone_hidden_is_immune_is_found_out_only_by_trying(do, version, is_mended):
    table = at_version(version, ash={}, elm=GHOST | {"hidden": True}, oak=GHOST)
    assert "oak cannot be" in table.refusal("ash", do, "oak")
    if is_mended:
        assert table.do("ash", do, "elm", rolls={"save": 1}).outcome == "failure"
        assert (table["elm"]["position"], table["elm"]["conditions"]) == ("free", [])
    else:
        assert "elm cannot be" in table.refusal("ash", do, "elm")


@both_versions
def test_the_unconscious_can_save_and_do_nothing_else(version, is_mended):
    table = at_version(version, ash={"hp": 5}, elm={})
    table.gm("adjust", target="ash", damage=5)
    death_save = {"name": "Death save", "kind": "save", "bonus": 0, "against": 10, "rolls": {"act": [12]}}
    assert "cannot act" in table.refusal("ash", "act", name="Taunt")
    assert [each.title for each in table.options("ash") if each.legal] == ["Death Save"] * is_mended
    if is_mended:
        assert table.do("ash", "act", **death_save).outcome == "success"
        assert table.do("ash", "act", name="Dodge", kind="dexterity_save").outcome == "failure"
        table.gm("condition", target="ash", add="dead")
    assert ("is Dead" if is_mended else "cannot act") in table.refusal("ash", "act", **death_save)
