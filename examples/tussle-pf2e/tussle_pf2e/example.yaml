ruleset: pf2e
title: The toll bridge
combatants:
  - {name: Brannoch, side: travellers, stats: {athletics: 9, fortitude: 8, reflex: 5, hands: 1}}
  - {name: Wren, side: travellers, stats: {athletics: 1, acrobatics: 8, fortitude: 4, reflex: 9, size: small}}
  - {name: Bandit, side: tollkeepers, stats: {athletics: 6, unarmed: 7, fortitude: 6, reflex: 7}}
  - {name: Ogre, side: tollkeepers, stats: {athletics: 12, fortitude: 11, reflex: 6, size: large}}
steps:
  - {do: initiative, order: [Brannoch, Ogre, Wren, Bandit]}
  # A list is the face that fell at the table: 8 + 9 reaches the Bandit's Reflex DC of 17.
  - {actor: Brannoch, do: trip, target: Bandit, rolls: {check: [8]}, expect: {combatants: {bandit: {conditions: [prone]}}}}
  # A second attack is at -5.
  - {actor: Brannoch, do: grapple, target: Bandit, rolls: {check: [12]}, expect: {rolls: {check: {result: 16}}}}
  - {do: next_turn}
  # A number is a final result. 10 over the DC is a critical success.
  - {actor: Ogre, do: grapple, target: Wren, rolls: {check: 24}, expect: {combatants: {wren: {position: restrained}}}}
  - {do: next_turn}
  - {actor: Wren, do: trip, target: Bandit, expect: {refused: illegal}}
  - {actor: Wren, do: escape, rolls: {check: [14]}, expect: {combatants: {wren: {position: free}}}}
