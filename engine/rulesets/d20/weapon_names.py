"""What an attack's name says of it."""

import re

NATURAL = re.compile(
    r"\b(bite|claw|gore|hoof|hoove|horn|pincer|slam|sting|tail|talon|tentacle|tongue|unarmed|wing)s?\b",
    re.IGNORECASE,
)
LIGHT = re.compile(
    r"\b(?:dagger|knife|short ?sword|hand ?axe|throwing axe|light (?:mace|hammer|pick)|kukri|sickle|sap|kama|"
    r"nunchaku|sai|siangham|gauntlet|armor spike|starknife|wakizashi|cestus|flurry of blow|"
    r"arm|vine|tendril|pseudopod|kick|stinger|teeth|jaw|maw|mouth|trunk|frond|branch|barb|spine|paw|rake|butt|"
    r"headbutt|stamp|stomp|beak|fang|tusk|mandible|foreclaw|fist)s?\b",
    re.IGNORECASE,
)
TWO_HANDED = re.compile(
    r"\b(?:great ?(?:sword|axe|club)|falchion|glaive|guisarme|halberd|(?:long)?spear|ranseur|scythe|heavy flail|"
    r"dire flail|quarterstaff|spiked chain|double axe|two-bladed sword|urgrosh|hooked hammer|curve blade|bardiche|"
    r"earth ?breaker|lucerne hammer|naginata|nodachi|tetsubo|(?:long|short|great)bow|heavy crossbow|"
    r"maul|pole ?axe|polearm|pike|fauchard|bec de corbin|ogre hook|horsechopper|fullblade|bo staff|"
    r"great ?(?:hammer|maul|pick|spear|mace|flail|scimitar))s?\b",
    re.IGNORECASE,
)
SHOT = re.compile(r"(?:long|short|cross)bow|\bsling\b", re.IGNORECASE)
SHOT_OR_CAST = re.compile(
    rf"{SHOT.pattern}|\b(?:bow|blowgun|dart|musket|pistol|rifle|revolver|(?:fire)?bolt|eldritch blast|ray|beam|"
    r"chromatic orb|acid arrow|ice knife|(?:produce|hurl) flame|sorcerous burst|starry wisp|magic stone)s?\b",
    re.IGNORECASE,
)
"""The fifth edition saves spells among its attacks."""
