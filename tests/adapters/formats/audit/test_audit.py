import csv
import io
import re

import pytest
from markdown_it import MarkdownIt

from tests.fights import GHOUL, MICA, robbed_ghoul
from tests.table import Table
from tussle.adapters.formats.audit import FORMATS
from tussle.projections.audit import audit_trail

NAMES = [
    "=SUM(A1)", "-1;=2", "@everyone", "<b>x</b>", "[url=x]y[/url]", "[a](b)", "**b** ~~s~~ `c`", "1. one",
    "# big", "www.example.com", "https://example.com", "&lt;", 'T’skrang "Zoë" 影',
]  # fmt: skip


def written(format, name):
    table = Table("earthdawn", mica=MICA | {"name": name}, ghoul=GHOUL)
    table.do("mica", "grapple", "ghoul", note=name, rolls={"attack": 1})
    table.gm("dispute", ruling=1, reason=name)
    table.gm("undo", reason=name)
    return FORMATS[format].write(name, audit_trail(table.chronicle))


@pytest.mark.parametrize("name", NAMES)
def test_markdown_shows_a_name_whole_and_as_nothing_but_text(name):
    def kinds(name):
        tokens = MarkdownIt().enable("strikethrough").parse(written("markdown", name))
        parts = [part for token in tokens for part in (token, *(token.children or ()))]
        return [part.type for part in parts], "".join(part.content for part in parts if part.type == "text")

    shape, text = kinds(name)
    assert shape == kinds("Mica")[0]
    assert f"{name}: Grapple" in text.replace("\u200b", "")
    assert not re.search(r"@\w|://|example\.com", text)


@pytest.mark.parametrize("name", NAMES)
def test_bbcode_has_no_tag_link_or_mention_but_its_own(name):
    post, tags = written("bbcode", name), re.compile(r"\[[/*\w]+|@\w|://")
    assert tags.findall(post) == tags.findall(written("bbcode", "Mica"))
    assert name in post.replace("\u200b", "")


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("name", NAMES)
def test_no_cell_is_a_formula_whichever_way_excel_splits_it(name, separator):
    sheet = written("csv", name)
    assert sheet.startswith("\ufeffversion,")
    rows = csv.reader(io.StringIO(sheet, newline=""), delimiter=separator)
    assert [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))] == []


@pytest.mark.parametrize("format", FORMATS)
def test_a_revisions_effects_are_in_every_format(format):
    table = robbed_ghoul()
    table.gm("undo", ruling=1)
    assert "The hold between ghoul and mica ends" in FORMATS[format].write("", audit_trail(table.chronicle))
