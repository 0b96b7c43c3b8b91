"""An encounter keeps the rules that it began with, until its GM moves it."""

import pytest

from tests.engine.proof.forgery import Forger, fault_in, fight, gaps_in, report_on
from tests.fights import MICA
from tests.table import RULESETS, Table
from tests.tug import BOTH, FIRST, Gloat, Pull, SecondTug, Sheet, Stats, Tug
from tussle.adapters import conformance
from tussle.adapters.plugins.loading import fault_in as fault_in_declaration
from tussle.adapters.stores import open_store
from tussle.adapters.wiring import referee_on
from tussle.engine.api import SUCCESS, Aimed, Struct
from tussle.engine.catalog.description import describe
from tussle.engine.validation.refusals import ForbiddenError, IllegalError, InvalidError


def half_played(then=None, *, hidden=False):
    """Under version 1, rulings 1 and 3 drag Bo over the line, and ruling 4 gloats. Then the game is replaced."""
    table = Table("tug", rulesets={"tug": FIRST}, al={"might": 30}, bo={"hidden": hidden})
    table.do("al", "pull", "bo")
    table.gm("next_round")
    table.do("al", "pull", "bo")
    table.do("al", "gloat", "bo")
    table.rulesets = {"tug": then or FIRST}
    return table


def play_on(table):
    table.gm("undo", ruling=2)
    table.gm("undo", ruling=1)
    table.gm("redo")
    table.gm("add", combatant={"name": "Cy"})
    table.gm("correct", target="al", stats={"might": 31})
    table.gm("insert", before=3, command={"do": "pull", "actor": "bo", "target": "al"})
    table.gm("reveal", target="bo")
    table.do("cy", "pull", "al")
    table.gm("end")
    return table


def stored(table):
    return [record.encode() for record in table.records]


def report(table, game):
    return report_on(table.records, rulesets={"tug": game})


@pytest.mark.parametrize("hidden", [False, True])
def test_a_fight_is_played_revised_and_verified_as_if_no_later_version_existed(hidden):
    before, after = play_on(half_played(hidden=hidden)), play_on(half_played(BOTH, hidden=hidden))
    assert stored(after) == stored(before)
    assert (after.state.rules_version, after["bo"]["position"]) == (1, "over")
    assert report(after, BOTH) == report(before, FIRST)
    assert report(after, BOTH).proven


@pytest.mark.parametrize("hidden", [False, True])
def test_the_gm_previews_a_move_makes_it_and_can_take_it_back(hidden):
    table = half_played(BOTH, hidden=hidden)
    first = table.state.combatants
    moved = table.gm("correct", rules_version=2)
    assert (moved.revised.kept, moved.revised.changed, moved.revised.void) == ([2], [1, 3], [4])
    assert sum("from version 1 to 2" in line for line in moved.lines) == 3
    assert (moved.state.rules_version, table["bo"]["position"], table["al"]["blisters"]) == (2, "free", 2)
    assert table.chronicle.acts[-2].view.rules_version == 1
    table.gm("correct", rules_version=1)
    assert table.state.combatants == first
    table.gm("correct", rules_version=2)
    table.do("al", "pull", "bo")
    assert table["bo"]["position"] == "over"
    assert not any("owed" in line for line in table.gm("undo", ruling=1).lines)
    table.gm("end")
    assert report(table, BOTH).proven
    assert report_on(table.records, "spectator", {"tug": BOTH}).ok
    assert table.reloaded().chronicle.rules_version == 2


async def test_the_referee_starts_previews_forks_and_weighs_under_a_fights_own_version():
    store = await open_store("sqlite://")
    referee = referee_on(store)
    referee.rulesets["tug"] = BOTH
    pull = {"do": "pull", "actor": "al", "target": "bo"}
    scenario = {"ruleset": "tug", "combatants": [{"id": "al", "stats": {"might": 30}}, {"id": "bo"}]}
    assert (await referee.queries.state((await referee.open(scenario)).id)).rules_version == 2
    old = (await referee.open(scenario | {"rules_version": 1, "steps": [pull]})).id
    assert (await referee.odds.for_command(old, pull)).positions["bo"]["over"] == 1
    preview = await referee.submit(old, {"do": "correct", "rules_version": 2, "preview": True})
    assert (preview.state.rules_version, (await referee.queries.state(old)).rules_version) == (2, 1)
    fork = (await referee.fork(old)).id
    assert (await referee.submit(fork, pull)).state.combatants["bo"]["position"] == "over"
    with pytest.raises(InvalidError) as refusal:
        await referee.open(scenario | {"rules_version": 3})
    assert refusal.value.field == "rules_version"
    await store.close()


@pytest.mark.parametrize(
    ("version", "by", "error"),
    [
        (1, "gm", IllegalError),
        (3, "gm", InvalidError),
        ("2", "gm", InvalidError),
        (2, "player:al", ForbiddenError),
    ],
)
def test_a_move_is_the_gms_and_to_another_version_that_exists(version, by, error):
    with pytest.raises(error):
        half_played(BOTH).send({"do": "correct", "rules_version": version}, by)


def test_without_a_fights_version_it_is_read_but_not_ruled_on():
    table = half_played(BOTH)
    table.gm("correct", rules_version=2)
    table.rulesets = {"tug": FIRST}
    assert "Install" in table.refusal("al", "pull", "bo")
    assert table.reloaded().chronicle.state == table.chronicle.state
    assert "rules_version" in gaps_in(report(table, FIRST))


def test_a_fight_whose_version_was_dropped_can_still_be_moved():
    class ThirdTug(SecondTug):
        version = 3

    table = half_played(ThirdTug(earlier=[SecondTug()]))
    assert "Install" in table.refusal("al", "pull", "bo")
    assert table.gm("correct", rules_version=3).state.rules_version == 3


class Harder(Tug):
    version = 2
    ground_to_win = 3


def test_a_plugin_that_keeps_no_earlier_version_plays_on_under_its_newest_with_a_warning():
    table = half_played(Harder())
    result = table.do("bo", "pull", "al")
    assert (len(result.warnings), result.state.rules_version) == (1, 2)
    assert not table.gm("end").warnings
    checked = report(table, Harder(earlier=[FIRST]))
    assert (gaps_in(checked), checked.checked.rulings) == ({"rules_version"}, 6)


def test_stored_fields_that_no_longer_fit_get_a_refusal_and_a_way_out():
    table = half_played(SecondTug())
    for command in ({"do": "end"}, {"do": "undo", "ruling": 2}):
        with pytest.raises(IllegalError, match="pulls"):
            table.send(command)
    with pytest.raises(IllegalError, match="rules_version 2"):
        table.gm("rename", title="Stranded")
    table.gm("correct", rules_version=2)
    assert table.gm("end").state.ended


class GrownStats(Stats, kw_only=True):
    gloves: bool = False


class GrownSheet(Sheet):
    cheers: int = 0


class Crowd(Struct):
    noise: int = 0


class Cheer(Aimed, tag="cheer", kw_only=True):
    """Encourage someone."""

    def play(self, ruling):
        ruling[self.target].sheet.cheers += 1
        ruling.scene.noise += 1
        return SUCCESS


class Grown(Tug):
    stats, sheet, scene, maneuvers = GrownStats, GrownSheet, Crowd, (Pull, Gloat, Cheer)


@pytest.mark.parametrize("hidden", [False, True])
def test_a_new_maneuver_stat_or_field_at_its_default_needs_no_new_version(hidden):
    before = play_on(half_played(hidden=hidden))
    assert report(before, Grown()).proven
    assert stored(play_on(half_played(Grown(), hidden=hidden))) == stored(before)
    table = half_played(Grown(), hidden=hidden)
    table.do("al", "cheer", "bo")
    play_on(table)
    assert (table["bo"]["cheers"], table.state.scene) == (1, {"noise": 1})
    assert report(table, Grown()).proven


@pytest.mark.parametrize("field", ["ground", "cheers", "noise"])
def test_a_record_that_leaves_out_a_field_that_changed_is_forged(field):
    table = half_played(Grown())
    table.do("al", "cheer", "bo")
    forger = Forger(table)
    for each in forger.stored:
        if each["public"]["type"] == "fields_set":
            each["public"]["values"].pop(field, None)
            each["public"].get("was", {}).pop(field, None)
    assert fault_in(report_on(forger.records, rulesets={"tug": Grown()}))[0] == "rules"


@pytest.mark.parametrize(
    "command",
    [
        {"do": "cheer", "actor": "al", "target": "bo"},
        {"do": "set_stats", "target": "al", "stats": {"gloves": True}},
    ],
)
def test_an_older_release_of_a_version_neither_rules_on_what_it_lacks_nor_calls_it_forged(command):
    table = half_played(Grown())
    table.send(command)
    table.rulesets = {"tug": FIRST}
    with pytest.raises(IllegalError, match="Install"):
        table.gm("amend", ruling=1, set={"note": "As agreed"})
    checked = report(table, FIRST)
    assert ("unknown_rulings" in gaps_in(checked), checked.checked.rulings) == (True, 4)


@pytest.mark.parametrize(
    ("kind", "field", "number"),
    [
        ("maneuver_declared", "rules_version", 1),
        ("maneuver_declared", "rules_version", 99),
        ("encounter_opened", "rules_version", 0),
        ("encounter_opened", "engine", 0),
    ],
)
def test_a_number_that_no_honest_record_has_is_a_fault(kind, field, number):
    forger = Forger(fight())
    forger.find(kind)[field] = number
    assert fault_in(report_on(forger.records)) == ("rules", forger.find(kind)["seq"])


def test_a_command_of_a_later_version_says_how_to_get_it():
    table = conformance.Table(RULESETS["earthdawn"].versions[1], mica=MICA)
    table.rulesets = RULESETS
    with pytest.raises(InvalidError, match="rules_version 2"):
        table.gm("next_turn")


def test_a_record_cannot_claim_the_version_that_suits_it():
    forger = Forger(half_played())
    for each in forger.stored:
        if "rules_version" in each["public"]:
            each["public"]["rules_version"] = 2
    assert fault_in(report_on(forger.records, rulesets={"tug": Harder(earlier=[FIRST])}))[0] == "rules"


def test_a_fight_from_a_later_engine_is_neither_ruled_on_nor_called_forged():
    table = half_played()
    forger = Forger(table)
    forger.find("encounter_opened")["engine"] = 99
    table.records = forger.records
    assert "unknown_rulings" in gaps_in(report(table, FIRST))
    table.encounter = table.reloaded()
    assert "newer Tussle" in table.refusal("al", "pull", "bo")


def test_the_catalog_lists_every_version_and_describes_each():
    assert [(each.version, each.versions) for each in (describe(BOTH), describe(BOTH, 1))] == [
        (2, [1, 2]),
        (1, [1, 2]),
    ]


@pytest.mark.parametrize(
    "earlier", [[Harder()], [FIRST, FIRST], [Tug], [type("Other", (Tug,), {"name": "x"})()]]
)
def test_a_plugins_earlier_versions_are_checked_as_it_loads(earlier):
    assert fault_in_declaration(BOTH) is None
    assert "version" in fault_in_declaration(SecondTug(earlier=earlier))
