import json
import re

import pytest

from tussle.adapters.formats.scenario import ScenarioFileError, load_scenario, open_scenario

SCENARIO = {
    "ruleset": "earthdawn",
    "title": "2026-03-01",
    "combatants": [{"name": "No"}, {"name": "T’skrang Zoë", "stats": {"strength_step": 10}}],
}
WRITTEN = {
    "yaml": """ruleset: earthdawn
title: 2026-03-01
combatants:
  - name: No
  - name: T’skrang Zoë
    stats:
      strength_step: 010
""",
    "json": """{"ruleset": "earthdawn",
"title": "2026-03-01",
"combatants": [
\t{"name": "No"},
\t{"name": "T’skrang Zoë",
\t "stats": {
\t   "strength_step": 10}}]}
""",
    "toml": """ruleset = "earthdawn"
title = 2026-03-01
[[combatants]]
name = "No"
[[combatants]]
name = "T’skrang Zoë"
stats.strength_step = 10
""",
}


@pytest.fixture
def saved(tmp_path):
    def save(name, contents):
        (tmp_path / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize("kind", WRITTEN)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_scenario_reads_the_same_however_it_was_saved(saved, kind, newline, encoding):
    assert (
        load_scenario(saved(f"f.{kind}", WRITTEN[kind].replace("\n", newline).encode(encoding))) == SCENARIO
    )


@pytest.mark.parametrize("kind", WRITTEN)
def test_a_refused_field_is_found_at_its_line_or_that_of_what_is_round_it(saved, kind):
    source = open_scenario(saved(f"f.{kind.upper()}.txt", WRITTEN[kind]))
    assert source.place_of("combatants[1].stats.strength_step").endswith(", line 7")
    assert source.place_of("combatants[1].side").endswith(", line 5")
    assert source.place_of("options.clinch") == source.place_of(None) == source.name


def test_yaml_scalars_follow_the_core_schema(saved):
    file = saved("f.yaml", "1: [yes, off, 1:30, 1_000, 0o10, 0x10, '7', !!str 7, 1e3, TRUE, ~, -3]")
    assert load_scenario(file) == {
        "1": ["yes", "off", "1:30", "1_000", 8, 16, "7", "7", 1000.0, True, None, -3]
    }


def test_a_second_ghoul_can_borrow_the_stats_of_the_first(saved):
    file = saved("f.yaml", "a: &ghoul {x: 1, y: 2}\nb: {y: 3, <<: *ghoul}\nc: *ghoul")
    assert load_scenario(file) == {"a": {"x": 1, "y": 2}, "b": {"x": 1, "y": 3}, "c": {"x": 1, "y": 2}}


@pytest.mark.parametrize("kind", WRITTEN)
def test_a_scenario_pasted_from_a_chat_or_a_web_page_reads_the_same(saved, kind):
    spaced = re.sub(r"(?<=[ :=-]) | (?=[ =])", "\xa0", WRITTEN[kind])
    assert load_scenario(saved(f"f.{kind}", f"```{kind}\n{spaced}```\n")) == SCENARIO


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
TOWER = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(2000))
FAULTS = [
    ("f.yaml", "a: 1\nb: 2\na: 3", "line 3: The key 'a' is repeated"),
    ("f.json", '{"b": [{"a": 1}, {"a": 1,\n"\\u0061": 2}]}', "line 2: The key 'a' is repeated"),
    ("f.toml", "a = 1\na = 2", "line 2: A key is repeated"),
    ("f.yaml", "a:\n\tb: 1", "line 2: This line is indented with a tab"),
    ("f.yaml", "a: 1\nb: [1, 2\n", "line 2: This is not YAML"),
    ("f.json", '{\n"a": 1,,}', "line 2: This is not JSON"),
    ("f.toml", "a = 1\nb =\n", "line 2: This is not TOML"),
    ("f.yaml", "a: 1\n---\nb: 2", "line 3: A second document"),
    ("f.yaml", "a: !!python/name:os.getcwd x", "line 1: The tag"),
    ("f.yaml", "a: &a [*a]", "line 1: *a has no whole &a"),
    ("f.yaml", "[a]: 1", "line 1: A key must be text"),
    ("f.yaml", BOMB, "aliases written out"),
    ("f.yaml", TOWER, "nested more than"),
    ("f.yaml", "a: " + "[" * 100_000, "nest"),
    ("f.json", "[" * 100_000, "nested more than"),
    ("f.toml", "a = " + "[" * 100_000, "nested more than"),
    ("f.toml", "a" + ".a" * 100_000 + " = 1", "nested more than"),
    ("f.yaml", "a: .inf", "line 1: A number is too large"),
    ("f.yaml", "a: " + "9" * 5000, "line 1: A number is too large"),
    ("f.json", '{"a": [NaN]}', "a[0]: A number is too large"),
    ("f.json", '{"a": ' + "9" * 5000 + "}", "A number is too large"),
    ("f.json", '{"a": "\\ud800"}', "half of a character"),
    ("f.yaml", 'a: "\\ud800"', "not YAML"),
    ("f.yaml", "a: Zoë\n".encode() + "b: Zoë".encode("cp1252"), "line 2: The text is damaged"),
    ("f.yaml", b"PK\x03\x04\x14\x00", "Is this a text file?"),
    ("f.yaml", "# " + "x" * (9 << 20), "too big"),
    ("f.json", "", "empty"),
    ("f.yaml", "- 1", "not a scenario"),
]


@pytest.mark.parametrize(
    ("name", "contents", "said"), FAULTS, ids=[f"{each[0]} {each[2]}" for each in FAULTS]
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(saved, name, contents, said):
    with pytest.raises(ScenarioFileError, match=name) as error:
        load_scenario(saved(name, contents))
    assert said in str(error.value)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "lost.yaml", tmp_path):
        with pytest.raises(ScenarioFileError, match=path.name):
            load_scenario(path)


def test_a_scenario_of_ten_thousand_steps_is_within_the_limits(saved):
    step = {"actor": "mica", "do": "grapple", "target": "ghoul", "rolls": {"attack": [[8, 3], 5]}}
    assert load_scenario(saved("f.yaml", "steps:\n" + f"- {json.dumps(step)}\n" * 10_000)) == {
        "steps": [step] * 10_000
    }
