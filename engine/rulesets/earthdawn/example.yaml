ruleset: earthdawn
title: The flooded crypt
combatants:
  - name: Mica
    side: heroes
    stats: {strength_step: 7, unarmed_step: 12, physical_defense: 10, physical_armor: 3, wound_threshold: 9, powers: [teleport]}
  - name: Brand
    side: heroes
    stats:
      strength_step: 8
      unarmed_step: 9
      physical_defense: 8
      physical_armor: 5
      wound_threshold: 10
      avoid_blow_step: 9
      karma_points: 6
      powers: []
      attacks: [{name: Broadsword, step: 12, damage_step: 13, weapon_size: 3}]
  - name: Ghoul
    side: horrors
    stats:
      strength_step: 6
      unarmed_step: 9
      physical_defense: 8
      wound_threshold: 8
      unconsciousness: 36
      death: 43
      items: [bone key]
      powers: [grab_and_bite]
      attacks: [{name: Claws, step: 9, damage_step: 10}]
steps:
  - {actor: Ghoul, do: grab_and_bite, target: Brand}
  # A list is the faces that fell at the table. The first d10 exploded.
  - actor: Mica
    do: grapple
    target: Ghoul
    rolls: {attack: [[10, 2], 3], control: [7, 5]}
    expect: {combatants: {ghoul: {position: grappled, control_against: {mica: 2}}}}
  # A number is a final result. A roll that is left out is made by Tussle.
  - {actor: Brand, do: escape, rolls: {escape: 8}, expect: {outcome: failure}}
  - {do: next_round}
  - {do: initiative, rolls: {Mica: 9, Brand: 11, Ghoul: 4}}
  # A saved attack. In a hold, so large a weapon needs two successes.
  - {actor: Brand, do: attack, target: Ghoul, using: Broadsword, rolls: {attack: 12, damage: 7}}
  - {do: next_turn, expect: {scene: {next: mica}}}
