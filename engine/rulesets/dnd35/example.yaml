ruleset: dnd35
title: Two hunters at the ford
combatants:
  - name: Owlbear
    side: monsters
    stats:
      grapple: 14
      touch_attack: 9
      ac: 15
      touch_ac: 10
      hp: 52
      dexterity: 12
      size: large
      attacks:
        - {name: Claw, bonus: 9, damage: 1d6+5, grab: true}
        - {name: Bite, bonus: 4, damage: 1d8+2}
  - name: Tamsin
    side: heroes
    stats:
      grapple: 8
      touch_attack: 8
      ac: 19
      touch_ac: 12
      hp: 44
      dexterity: 14
      unarmed_damage: 1d3+4
      attacks:
        - {name: Greatsword, bonus: 9, damage: 2d6+6, threat: 19, two_handed: true}
        - {name: Dagger, bonus: 8, damage: 1d4+4, threat: 19, light: true}
  - name: Odo
    side: heroes
    stats:
      grapple: 9
      touch_attack: 5
      improved_grapple: true
      monk: true
      ac: 16
      touch_ac: 14
      hp: 38
      unarmed_damage: 1d8+2
      attacks: [{name: Kama, bonus: 6, damage: 1d6+2, light: true}]
  - name: Marsh Drake
    side: monsters
    stats:
      grapple: 12
      ac: 16
      touch_ac: 9
      hp: 51
      size: large
      attacks: [{name: Bite, bonus: 7, damage: 1d8+3, grab: true}]
      rake: {count: 2, bonus: 7, damage: 1d4+1}
      swallow: {damage: 1d6, ac: 13, hp: 5}
steps:
  # A list is the faces that fell at the table. The claw hits, and its improved grab follows at once.
  - actor: Owlbear
    do: attack
    target: Tamsin
    using: Claw
    rolls: {attack: [13], damage: [3], actor: [9], opponent: [12]}
    expect: {combatants: {tamsin: {position: grappling, ac: 17}}}
  - {actor: Tamsin, do: attack, target: Owlbear, using: Dagger, rolls: {attack: [14], damage: [2]}}
  - {actor: Marsh Drake, do: attack, target: Odo, rolls: {attack: [12], damage: [2], actor: [10], opponent: [5]}}
  - {do: next_round}
  - {actor: Marsh Drake, do: rake, rolls: {attack: [11], damage: [2], attack_2: [3]}}
  - {actor: Marsh Drake, do: swallow, rolls: {actor: [14], opponent: [8], damage: [4]}}
  - {actor: Odo, do: cut_out, rolls: {attack: [15], damage: [5]}, expect: {combatants: {odo: {position: free}}}}
  - {actor: Odo, do: grapple, target: Owlbear, rolls: {actor: [17], opponent: [6], damage: [3]}}
  # A roll that is left out, as the claw's damage is here, is made by Tussle.
  - actor: Owlbear
    do: pin
    target: Tamsin
    rolls: {actor: [11], opponent: [8]}
    expect: {combatants: {tamsin: {position: pinned}}}
  - {actor: Odo, do: break_pin, target: Owlbear, rolls: {actor: [6], opponent: [11]}, expect: {outcome: failure}}
