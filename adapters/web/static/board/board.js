// A state, drawn. The live table, the replay and the saved replay all use these.

import { Icon } from "../ui/icons.js";
import { Notice, Section } from "../ui/parts.js";
import { html } from "../view.js";
import { inWords, nameOf } from "../words.js";
import { CombatantCard } from "./combatant.js";
import { HoldCard, holdsIn } from "./hold.js";

/** @param {{state: State, but?: Pending}} props `but` is told elsewhere. */
export const Waiting = ({ state, but }) =>
  (state.scene.pending ?? []).map((each) => each !== but && html`<${Notice} icon="wait">${each.line}<//>`);

/** @param {{state: State, rules: Rules, distances?: Hold[]}} props */
export function Holds({ state, rules, distances = [] }) {
  const holds = holdsIn(state, rules).map(
    (hold) =>
      distances.find((each) => Object.entries(hold).every(([name, value]) => Reflect.get(each, name) === value)) ??
      hold,
  );
  return html`<${Section} title="Holds" name="holds">
    ${holds.map((hold) => html`<${HoldCard} key=${[hold.combatant, hold.opponent].sort().join()} hold=${hold} state=${state} rules=${rules} />`)}
    ${!holds.length && html`<p class="empty"><${Icon} name="hold" />Nobody is in a hold.</p>`}
  <//>`;
}

/** @param {{state: State, rules: Rules, tools?: false | ((who: string) => Children)}} props */
export function Combatants({ state, rules, tools }) {
  const { next, initiative = [] } = state.scene;
  const aside = next && html`<p class="hint clipped">Turn: <strong>${nameOf(state, next)}</strong></p>`;
  return html`<${Section} title="Combatants" name="combatants" aside=${aside}>
    ${initiative.length > 0 && html`<p class="hint">Initiative: ${inWords(initiative, state)}</p>`}
    <div class="card rows">
      ${Object.keys(state.combatants).map((who) => html`<${CombatantCard} key=${who} state=${state} rules=${rules} who=${who}>${tools ? tools(who) : null}<//>`)}
    </div>
  <//>`;
}
