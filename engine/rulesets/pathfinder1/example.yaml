ruleset: pathfinder1
title: Two hunters on the forest road
combatants:
  - name: Owlbear
    side: monsters
    stats:
      cmb: 10
      cmd: 21
      ac: 15
      hp: 47
      dexterity: 12
      size: large
      attacks:
        - {name: Claw, bonus: 8, damage: 1d6+4, grab: true}
        - {name: Bite, bonus: 8, damage: 1d6+4}
  - name: Tamsin
    side: heroes
    stats:
      cmb: 8
      cmd: 20
      ac: 19
      hp: 44
      dexterity: 14
      attacks:
        - {name: Greatsword, bonus: 9, damage: 2d6+6, threat: 19, two_handed: true}
        - {name: Dagger, bonus: 8, damage: 1d4+4, threat: 19, light: true}
  - name: Odo
    side: heroes
    stats:
      cmb: 4
      cmd: 15
      ac: 16
      hp: 38
      dexterity: 12
      concentration: 7
      attacks: [{name: Sickle, bonus: 5, damage: 1d6+2, light: true}]
  - name: Marsh Drake
    side: monsters
    stats:
      cmb: 9
      cmd: 20
      ac: 16
      hp: 51
      size: large
      attacks: [{name: Bite, bonus: 7, damage: 1d8+3, grab: true}]
      rake: {count: 2, bonus: 7, damage: 1d4+1}
      swallow: {damage: 1d6, ac: 13, hp: 5}
steps:
  # A list is the faces that fell at the table. The claw hits, and its grab follows at once.
  - actor: Owlbear
    do: attack
    target: Tamsin
    using: Claw
    rolls: {attack: [13], damage: [3], check: [9]}
    expect: {combatants: {tamsin: {position: grappled, ac: 17, cmd: 18}}}
  - {actor: Odo, do: aid, ally: Tamsin, target: Owlbear, rolls: {check: [11]}}
  - {actor: Tamsin, do: escape, rolls: {check: [6]}, expect: {outcome: failure}}
  - {actor: Marsh Drake, do: attack, target: Odo, rolls: {attack: [12], damage: [2], check: [10]}}
  - {do: next_round}
  - {actor: Marsh Drake, do: rake, rolls: {attack: [11], damage: [2], attack_2: [3]}}
  - {actor: Marsh Drake, do: maintain, action: swallow, rolls: {check: [8], damage: [4]}}
  - {actor: Odo, do: cut_out, rolls: {attack: [15], damage: [5]}, expect: {combatants: {odo: {position: free}}}}
  # A roll that is left out, as the claw's damage is here, is made by Tussle.
  - {actor: Owlbear, do: maintain, action: pin, rolls: {check: [4]}, expect: {combatants: {tamsin: {position: pinned}}}}
