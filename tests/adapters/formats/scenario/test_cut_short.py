import pytest

from tussle.adapters.formats.scenario import ScenarioFileError, load_scenario


def step(tmp_path, line):
    file = tmp_path / "fight.yaml"
    file.write_text(f"ruleset: earthdawn\ntitle: Café 🎲\nsteps:\n  - do: grapple\n    {line}", "utf-8")
    return load_scenario(file)["steps"][0]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("target: Ghoul #2", "put 'Ghoul #2' in quotes"),
        ("actor: Zoë 🎲 #2", "put 'Zoë 🎲 #2' in quotes"),
        ("rolls: {attack: 8, 3}", "'3' has no colon"),
        ("rolls: {attack: [8,3] [5]}", "Put written dice in quotes"),
        ("rolls: {attack: [8,3] + 5}", "Put written dice in quotes"),
    ],
)
def test_a_value_that_yaml_would_cut_short_is_refused_with_the_cure(tmp_path, line, says):
    with pytest.raises(ScenarioFileError, match=f"line 5: .*{says}"):
        step(tmp_path, line)


@pytest.mark.parametrize(
    ("line", "target"),
    [('target: "Ghoul #2"', "Ghoul #2"), ("target: Ghoul # 2 of them", "Ghoul"), ("target:", None)],
)
def test_quotes_comments_and_empty_values_are_read_as_yaml_has_them(tmp_path, line, target):
    assert step(tmp_path, line)["target"] == target
