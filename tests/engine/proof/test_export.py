import json
import re
from pathlib import Path

import pytest
from cloudevents.core.formats.json import JSONFormat

from tests.engine.proof.forgery import exported, fight
from tests.table import RULESETS
from tussle.engine.proof import export_lines, read_export, verify
from tussle.engine.validation.refusals import InvalidError
from tussle.events.roles import GM, player


def _dumped(data, **options):
    return "\n".join(json.dumps(json.loads(line), **options) for line in data.splitlines()).encode()


def test_each_line_is_a_cloud_event_whose_data_is_the_stored_json():
    records = fight(hidden=True).records
    lines = list(export_lines(records, GM))
    events = [JSONFormat().read(None, line) for line in lines]
    assert all(
        line.endswith(b'"data":' + record.encode() + b"}\n")
        for line, record in zip(lines, records, strict=True)
    )
    assert len({(event.get_source(), event.get_id()) for event in events}) == len(records)
    assert events[0].get_type() == "tussle.encounter_opened"
    sequences = [event.get_extension("sequence") for event in events]
    assert sequences == sorted(sequences)
    assert {event.get_extension("lastsequence") for event in events} == {sequences[-1]}


def test_the_manual_shows_a_lines_own_attributes():
    page = (Path(__file__).parents[3] / "docs/building/events.md").read_text("utf-8")
    shown = json.loads(re.findall(r"```json\n(.*?)```", page.partition("## The export")[2], re.DOTALL)[0])
    assert list(shown) == list(json.loads(exported(fight().records).splitlines()[-1]))


def test_a_players_export_keeps_hidden_stats_out_and_cannot_be_imported():
    records = fight(hidden=True).records
    data = exported(records, player("mica"))
    assert b'"strength_step":4' in exported(records)
    assert b'"strength_step":4' not in data
    with pytest.raises(InvalidError, match=r"Line \d+: .* the GM's export"):
        read_export(data, RULESETS)


SAVED = {
    "with a BOM": lambda data: b"\xef\xbb\xbf" + data,
    "with CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "with CR": lambda data: data.replace(b"\n", b"\r"),
    "with blank lines": lambda data: b"\n" + data.replace(b"\n", b" \n\n"),
    "with no last line feed": lambda data: data.rstrip(),
    "as UTF-16": lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
    "as UTF-16 with no BOM": lambda data: data.decode().encode("utf-16-be"),
    "by Python": _dumped,
    "by jq": lambda data: _dumped(data, indent=2, ensure_ascii=False),
    "as a list": lambda data: json.dumps([json.loads(line) for line in data.splitlines()]).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_verifies_and_imports_to_the_same_bytes(how):
    records = fight(hidden=True).records
    data = SAVED[how](exported(records))
    assert verify(data, RULESETS).proven
    assert [each.encode() for each in read_export(data, RULESETS)] == [each.encode() for each in records]


def test_a_fault_names_the_line_that_an_editor_shows():
    lines = exported(fight().records).splitlines()
    fault = verify(b"\r\n\r\n".join(lines[:4] + lines[5:]), RULESETS).fault
    assert (fault.seq, fault.line) == (5, 9)


def test_sorted_keys_are_not_called_an_edit():
    fault = verify(_dumped(exported(fight().records), sort_keys=True), RULESETS).fault
    assert fault.kind == "unreadable"
    assert "keys were sorted" in fault.message


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"ruleset: earthdawn",
        b"\x89PNG\0\0\xff",
        b'{"data":1}',
        b'{"data":{"public":"\\ud800","hash":""}}',
        b'{"data":{"public":NaN,"hash":""}}',
        b'{"data":' * 100_000,
        b"9" * 100_000,
    ],
    ids=lambda data: repr(data[:20]),
)
def test_what_is_no_export_is_unreadable(data):
    assert verify(data, RULESETS).fault.kind == "unreadable"
    with pytest.raises(InvalidError, match="Nothing was imported"):
        read_export(data, RULESETS)
