ruleset: naruto_world
title: The toll bridge
combatants:
  - name: Daigo
    side: bandits
    stats:
      str: 96
      dex: 48
      agi: 34
      res: 70
      damage_reduction: 4
      power_attack: 2
      knows: [dragon_takedown, headbutt, throw, arm_lock, leg_lock, head_lock, choke_hold, joint_lock,
              compression_hold, suplex, kurokumaken, full_nelson, crashing_garuda, washitsume,
              escape_grapple, reversal, pressure_point]
  - name: Hotaru
    side: escort
    stats:
      str: 62
      dex: 55
      agi: 71
      res: 60
      single_handed_seals: true
      attacks:
        - {name: Ember Breath, stamina: 14, speed: 6, seal_speed: 5, mouth: true, damage_dice: 6d10+20}
      knows: [headbutt, throw, arm_lock, leg_lock, choke_hold, joint_lock, crashing_garuda,
              escape_grapple, counter_throw, reversal, pressure_point]
  # With no `knows`, Renji has every move but the two interrupts.
  - name: Renji
    side: escort
    stats:
      str: 75
      dex: 40
      agi: 45
      res: 55
      athletics: 6
      unarmed_focus: 1
      attacks: [{name: Staff, stamina: 7, speed: 9, accuracy: 1, damage_dice: 3d8, physical: true}]
steps:
  - {do: initiative, rolls: {Daigo: [15], Hotaru: [9], Renji: [6]}}
  # A list is the faces that fell at the table, and a number is a final result.
  - {actor: Daigo, do: grab, target: Hotaru, rolls: {dodge: [4], stamina: [12]}}
  # Tussle makes the rolls that are left out.
  - {actor: Renji, do: attack, target: Daigo, using: Staff}
  # Hotaru knows Reversal and Arm Lock, so the move waits for her answer.
  - {actor: Daigo, do: arm_lock, expect: {outcome: pending}}
  - actor: Hotaru
    do: reversal
    rolls: {interrupter: [17], interrupted: [6]}
    expect: {combatants: {daigo: {position: defender, locks: [right_arm]}}}
  - {actor: Daigo, do: escape_grapple, expect: {outcome: pending}}
