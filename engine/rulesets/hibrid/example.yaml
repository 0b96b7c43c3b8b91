ruleset: hibrid
title: The night train
combatants:
  - {name: Imke, side: couriers, stats: {grapple: 4, phys: 9}}
  - name: Rafferty
    side: couriers
    stats: {grapple: 1, phys: 12, attacks: [{name: Revolver, bonus: 3, damage_dice: 3d6, ranged: true}]}
  - {name: Smuggler, side: smugglers, stats: {grapple: 2, phys: 11}}
  - name: Stoker
    side: smugglers
    stats: {grapple: -1, phys: 15, attacks: [{name: Shovel, bonus: 1, damage_dice: 2d6+2}]}
steps:
  # A list is the face that fell at the table. A natural 20 goes from deuce straight to game.
  - {actor: Imke, do: grapple, target: Smuggler, rolls: {actor: [20], opponent: [11]}, expect: {combatants: {imke: {position: game}}}}
  - {actor: Imke, do: damage, limb: right_arm, rolls: {damage: [3, 4]}}
  # A number is a final result. The initiator wins a tie.
  - {actor: Stoker, do: grapple, target: Rafferty, rolls: {actor: 13, opponent: 13}}
  - {do: next_round}
  - {actor: Smuggler, do: grapple, rolls: {actor: 16, opponent: 9}, expect: {combatants: {imke: {position: slipping}}}}
  # Imke keeps game until deuce, so her damage goes on by itself.
  - do: next_round
    rolls: {Imke: [2, 4]}
    expect: {combatants: {smuggler: {limbs: {right_arm: {damage: 13, status: incapacitated}}}}}
