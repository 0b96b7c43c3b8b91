"""What Naruto World's character sheets call the stats."""

from tussle.engine.rules.stat_names import StatNames

HEADINGS = StatNames(
    aliases={
        "Strength": "str",
        "Dexterity": "dex",
        "Agility": "agi",
        "Jutsu": "knows",
        "Known Jutsu": "knows",
    }
)
