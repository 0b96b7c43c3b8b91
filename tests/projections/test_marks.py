from tests.fights import cellar, robbed_ghoul
from tests.projections.viewing import views_of


def marks(table):
    views = list(views_of(table.reloaded().chronicle).values())[1:]
    return {each.ruling: each.marks for each in views if each.marks}


def test_amended_and_inserted_outlive_an_undo_and_a_restore():
    table = robbed_ghoul()
    table.gm("amend", ruling=2, set={"rolls": {"attack": 7}})
    table.gm("insert", before=3, command={"do": "next_round"})
    for command in ({"do": "rewind", "ruling": 1}, {"do": "redo"}):
        table.send(command)
        assert marks(table) == {2: ["amended"], 4: ["inserted"]}


def test_a_ruling_is_changed_only_while_it_is_not_as_it_was_played():
    table = cellar()
    for _ in range(2):
        table.do("mica", "grapple", "ghoul", rolls={"attack": 10, "control": 9})
    table.gm("undo", ruling=1)
    assert marks(table) == {2: ["changed"]}
    table.gm("undo", ruling=2)
    table.gm("redo")
    assert marks(table) == {2: ["changed"]}
    table.gm("redo", ruling=1)
    assert marks(table) == {}


def test_a_ruling_that_was_void_for_a_while_is_not_changed():
    table = robbed_ghoul()
    table.gm("undo", ruling=1)
    assert table.gm("redo").revised.changed == [2]
    assert marks(table) == {}
