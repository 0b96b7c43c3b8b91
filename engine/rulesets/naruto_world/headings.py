"""What Naruto World's character sheets call the stats."""

from tussle.engine.api import StatNames

HEADINGS = StatNames(
    aliases={
        "Strength": "str",
        "Dexterity": "dex",
        "Agility": "agi",
        "Jutsu": "knows",
        "Known Jutsu": "knows",
    }
)
