ruleset: dnd5e
title: The toll bridge
combatants:
  - {name: Brannoch, side: travellers, stats: {strength: 16, proficiency: 3, athletics: 6, strength_save: 6, hands: 1}}
  - {name: Wren, side: travellers, stats: {strength: 8, dexterity: 17, acrobatics: 6, size: small}}
  - {name: Bandit, side: tollkeepers, stats: {strength: 11, dexterity: 12}}
  - {name: Ogre, side: tollkeepers, stats: {strength: 19, dexterity: 8, size: large, speed: 40}}
steps:
  # A list is the face that fell at the table: 9 + 1 misses Brannoch's DC of 14.
  - {actor: Brannoch, do: grapple, target: Bandit, rolls: {save: [9]}, expect: {combatants: {bandit: {speed: 0}}}}
  - {actor: Brannoch, do: drag, feet: 15}
  - {actor: Wren, do: grapple, target: Ogre, expect: {refused: illegal}}
  - {actor: Ogre, do: grapple, target: Wren, rolls: {save: [4]}}
  - {do: next_round}
  # A number is a final result.
  - {actor: Wren, do: escape, rolls: {check: 14}, expect: {combatants: {wren: {position: free}}}}
  - {actor: Brannoch, do: shove, target: Bandit, rolls: {save: 6}, expect: {combatants: {bandit: {conditions: [prone]}}}}
