"""The manual's examples run, and what it lists is what the code has."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.serving import running_service
from tests.table import RULESETS
from tussle.adapters.cli import main
from tussle.engine.catalog.diagram import mermaid
from tussle.engine.dice.fair import FairDice, Throw
from tussle.engine.rules.options import BaseOptions
from tussle.engine.rulesets import example_path
from tussle.events.dice import Dice
from tussle.events.envelope import FACT_TYPES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


SCENARIOS = [
    *(
        pytest.param(block, id=page.name)
        for page in PAGES
        for block in blocks(page, "yaml")
        if re.search(r"^ruleset: (\w+)", block, re.MULTILINE) and any(name in block for name in RULESETS)
    ),
    *(pytest.param(example_path(name).read_text("utf-8"), id=name) for name in RULESETS),
]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_scenario_plays_as_it_expects(scenario, tmp_path):
    (tmp_path / "fight.yaml").write_text(scenario, "utf-8")
    assert main(["run", str(tmp_path / "fight.yaml")]) == 0


def test_the_readme_commands_work_on_the_example_fight(tmp_path):
    with running_service(tmp_path, example=True) as service:
        for line in blocks(ROOT / "README.md", "sh")[0].splitlines():
            command = [sys.executable, "-m", "tussle.adapters.cli", *shlex.split(line)[1:]]
            ran = subprocess.run(
                command, env=service.env, cwd=tmp_path, capture_output=True, text=True, check=False
            )
            assert ran.returncode == 0, (line, ran.stderr)


def test_the_events_page_gives_working_code_for_the_dice_and_true_vectors():
    page = {}
    exec(blocks(ROOT / "docs/building/events.md", "python")[-1], page)
    ours = FairDice(b"s" * 32, 1).throw(Throw(9, "zoë", 2, Dice.parse("20d4+d6", explodes=True))).faces
    assert list(page["faces"](b"s" * 32, 9, "zoë", 2, [4] * 20 + [6], True)) == [list(die) for die in ours]


@pytest.mark.parametrize("name", FACT_TYPES)
def test_the_events_page_lists_each_fact_with_its_fields(name):
    [row] = re.findall(
        rf"^\| `{name}` \|(.*?)\|.*\|$", (ROOT / "docs/building/events.md").read_text("utf-8"), re.MULTILINE
    )[-1:]
    assert set(re.findall(r"`(\w+)`", row)) == set(FACT_TYPES[name].__struct_fields__) - {
        "line",
        "quiet",
        "bookkeeping",
    }


@pytest.mark.parametrize("name", RULESETS)
def test_a_game_page_has_its_machines_own_diagrams_and_every_name(name):
    rules, page = RULESETS[name], ROOT / f"docs/rules/{name}.md"
    tables = (rules.positions, *rules.other_tables.values())
    assert [block.strip() for block in blocks(page, "mermaid")] == [mermaid(table) for table in tables]
    names = [*rules.stats.__struct_fields__, *rules.options.__struct_fields__]
    names += [kind.__struct_config__.tag for kind in rules.maneuvers]
    common = BaseOptions.__struct_fields__
    assert [each for each in names if f"`{each}" not in page.read_text("utf-8") and each not in common] == []


def links(page):
    """Each link within the project, as a path and an anchor."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    """As GitHub makes them from headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.+)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, *ROOT.glob("examples/*/README.md")], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path), path


def test_the_readme_links_to_every_page():
    readme, *others = PAGES
    assert set(others) - {path for path, _ in links(readme)} == set()


def test_every_page_that_the_source_names_exists():
    folders = ("adapters", "engine", "events", "examples", "projections", "scripts", "tests")
    source = "".join(file.read_text("utf-8") for each in folders for file in (ROOT / each).rglob("*.py"))
    assert [page for page in re.findall(r"\bdocs/[\w/-]+\.md", source) if not (ROOT / page).exists()] == []
