"""`python -m scripts.creatures FILE`: make 5e's creatures.json from 5e-bits/5e-database's monsters of SRD 5.1."""

import json
import sys
from pathlib import Path

from tussle.engine.rulesets.dnd5e.creatures import FILE
from tussle.engine.rulesets.dnd5e.stat_blocks.records import read_creature

# Where the database differs from the SRD 5.1 as it was published.
STATS = {"Basilisk": {"ac": 15}, "Cult Fanatic": {"hp": 33}, "Half-Red Dragon Veteran": {"athletics": 5}}
ATTACK_BONUSES = {"Gynosphinx": 8, "Kraken": 17}
DEAF = (
    "Black Pudding",
    "Flying Sword",
    "Ochre Jelly",
    "Rug of Smothering",
    "Shambling Mound",
    "Shrieker",
    "Violet Fungus",
)


def corrected(name, stats):
    stats = stats | STATS.get(name, {})
    if name in ATTACK_BONUSES:
        stats["attacks"] = [attack | {"bonus": ATTACK_BONUSES[name]} for attack in stats["attacks"]]
    if name in DEAF:
        stats["immune"] = sorted({*stats["immune"], "deafened"})
    return stats


def creatures_in(source):
    creatures = {}
    for record in json.loads(source.read_bytes()):
        block = read_creature(record)
        if block is None or block.fault or block.doubts:
            sys.exit(f"{record.get('name')} cannot be read. {block.fault if block else ''}")
        creatures[block.name] = corrected(block.name, block.stats)
    return dict(sorted(creatures.items()))


def main():
    lines = [
        f"{json.dumps(name)}: {json.dumps(stats)}" for name, stats in creatures_in(Path(sys.argv[1])).items()
    ]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
