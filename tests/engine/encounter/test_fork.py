import pytest

from tests.fights import BITE, CELLAR
from tussle.adapters.stores import open_store
from tussle.adapters.wiring import referee_on
from tussle.engine.validation.refusals import ForbiddenError, InvalidError

TEST = {"do": "test", "actor": "mica", "step": 60}


@pytest.fixture
async def referee():
    store = await open_store("sqlite://")
    yield referee_on(store)
    await store.close()


@pytest.fixture
async def parent(referee):
    """Played in the order 4, 1, 3 and ended; 2 is struck."""
    revisions = [{"do": "undo", "ruling": 2}, {"do": "insert", "before": 1, "command": BITE}]
    return (
        await referee.open(CELLAR | {"steps": [TEST, BITE, {"do": "next_round"}, *revisions, {"do": "end"}]})
    ).id


async def rolls(referee, encounter):
    return [
        event.fact
        for event in (await referee.queries.events(encounter)).items
        if event.fact.type == "dice_rolled"
    ]


async def test_a_fork_has_the_standing_rulings_under_their_numbers_and_is_open(referee, parent):
    fork = (await referee.fork(parent)).id
    was, now = await referee.queries.state(parent), await referee.queries.state(fork)
    assert (now.combatants, now.round, now.ended, now.title) == (
        was.combatants,
        2,
        False,
        "The cellar (what if)",
    )
    assert [each.ruling for each in (await referee.queries.rulings(fork)).items] == [4, 1, 3]
    assert (await referee.submit(fork, BITE)).ruling == 5
    assert await referee.queries.state(parent) == was


async def test_a_fork_names_its_parent_and_head_hash(referee, parent):
    fork = (await referee.fork(parent, ruling=1)).id
    [forked] = [
        event.fact for event in (await referee.queries.events(fork)).items if event.fact.type == "forked"
    ]
    head = (await referee.queries.events(parent)).items[-1]
    assert (forked.parent, forked.parent_version, forked.parent_hash) == (parent, head.seq, head.hash)
    assert (forked.rulings, (await referee.queries.state(fork)).round) == ((4, 1), 1)


async def test_inherited_dice_are_marked_and_new_ones_are_the_forks_own(referee, parent):
    [first] = await rolls(referee, parent)
    [inherited] = await rolls(referee, (await referee.fork(parent)).id)
    assert (inherited.source, inherited.faces, inherited.secret_number) == ("inherited", first.faces, None)
    bare = (await referee.fork(parent, ruling=0)).id
    again = await referee.submit(bare, TEST | {"step": 600})
    assert again.ruling == 1
    assert (await referee.queries.chronicle(bare, "gm")).commitments != (
        await referee.queries.chronicle(parent, "gm")
    ).commitments


async def test_only_the_gm_forks_and_only_at_a_ruling(referee, parent):
    with pytest.raises(ForbiddenError):
        await referee.fork(parent, by="player:mica")
    with pytest.raises(InvalidError, match="no ruling 9"):
        await referee.fork(parent, ruling=9)
