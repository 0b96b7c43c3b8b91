import { createContext, useContext } from "../view.js";

export const FightContext = createContext(/** @type {Fight | null} */ (null));

export const useFight = () => /** @type {Fight} */ (useContext(FightContext));

/** Whether the viewer has a leave of the option `players_may`. @param {Fight} fight @param {string} leave */
export function may({ isGm, state: { options } }, leave) {
  return isGm || options.players_may?.includes(leave) || (leave === "type_dice" && options.dice === "manual");
}

/** The moves that wait for a combatant. @param {State} state @param {string | null} who */
export const awaiting = (state, who) => (state.scene.pending ?? []).filter((each) => each.waits_for === who);

/** @param {Rules} rules @param {string | null} name */
export const commandCalled = (rules, name) => rules.commands.find((each) => each.do === name);
