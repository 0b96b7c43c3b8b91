ruleset: dnd5e
title: The ford
combatants:
  - name: Brannoch
    side: travellers
    stats: {strength: 16, proficiency: 3, athletics: 6, strength_save: 6, hands: 1, ac: 16, hp: 44,
            attacks: [{name: Warhammer, bonus: 6, damage: 1d8+3}]}
  - name: Wren
    side: travellers
    stats: {strength: 8, dexterity: 17, acrobatics: 6, size: small, ac: 15, hp: 27,
            attacks: [{name: Dagger, bonus: 6, damage: 1d4+3}]}
  - {name: Bandit, side: ambushers, stats: {strength: 11, dexterity: 12, ac: 12, hp: 11}}
  - name: Crocodile
    side: ambushers
    stats: {strength: 15, size: large, speed: 20, hands: 0, ac: 12, hp: 19,
            attacks: [{name: Bite, bonus: 4, damage: 1d10+2, grapples: {escape_dc: 12, restrains: true, at_most: 1}}]}
steps:
  # A list is the faces that fell at the table. The bite hits, and takes hold with no save.
  - {actor: Crocodile, do: attack, target: Wren, using: Bite, rolls: {attack: [13], damage: [5]},
     expect: {combatants: {wren: {position: grappled, conditions: [restrained], hp_left: 20}}}}
  # The Restrained attack with Disadvantage, so the 4 counts.
  - {actor: Wren, do: attack, target: Crocodile, rolls: {attack: [17, 4]}, expect: {outcome: failure}}
  # 9 + 1 misses Brannoch's DC of 14.
  - {actor: Brannoch, do: grapple, target: Bandit, rolls: {save: [9]}, expect: {combatants: {bandit: {speed: 0}}}}
  - {actor: Brannoch, do: drag, feet: 15}
  - {do: next_round}
  # A number is a final result.
  - {actor: Wren, do: escape, rolls: {check: 12}, expect: {combatants: {wren: {position: free, conditions: []}}}}
  - {actor: Brannoch, do: shove, target: Bandit, rolls: {save: 6}, expect: {combatants: {bandit: {conditions: [prone]}}}}
  - {actor: Bandit, do: stand, expect: {refused: illegal}}
