ruleset: quintessence
title: The toll bridge
combatants:
  - name: Odile
    side: travellers
    stats: {grapple: 5, grapple_task: 2, avoidance: 12, maneuver_defense: 14, strength_bonus: 2, damage_dice: 1d6}
  - name: Fenn
    side: travellers
    stats:
      grapple: 2
      acrobatics: 5
      attack: 4
      magic: 3
      avoidance: 14
      maneuver_defense: 11
      speed: 35
      attacks:
        - {name: Dagger, small: true, damage_dice: 1d4+2}
        - {name: Jolt, spell: true, action: reflexive, against: endurance, damage_dice: 1d6, ignores_armor: true}
  - name: Troll
    side: bandits
    stats: {grapple: 6, grapple_task: 1, avoidance: 9, maneuver_defense: 14, endurance: 17, strength_bonus: 4, damage_dice: 1d8+2}
  - name: Tollkeeper
    side: bandits
    stats:
      grapple: 1
      athletics: 3
      attack: 2
      avoidance: 12
      maneuver_defense: 10
      hit_points: 14
      attacks: [{name: Cudgel, damage_dice: 1d6+1}]
steps:
  # A list is the faces that fell at the table, and a number is a final result.
  - {actor: Troll, do: grapple, target: Odile, rolls: {check: [4, 7]}}
  - {actor: Troll, do: advance, rolls: {check: 18}}
  - {do: next_round}
  - {actor: Troll, do: advance, rolls: {check: [5, 4]}, expect: {combatants: {odile: {position: subjugated}}}}
  # The Subjugated reroll the lowest die of a check that would fail.
  - {actor: Odile, do: recover, rolls: {check: [2, 5], reroll: [8]}, expect: {combatants: {odile: {position: weak}}}}
  - {actor: Fenn, do: join, target: Odile, rolls: {check: [9, 4]}, expect: {combatants: {fenn: {position: weak}}}}
  # A roll that is left out is made by Tussle.
  - {actor: Tollkeeper, do: attack, target: Fenn, using: Cudgel, rolls: {check: [6, 5]}, expect: {outcome: success}}
  - {do: next_round}
