import { Combatants, Holds, Waiting } from "../board/board.js";
import { Telling } from "../play/telling.js";
import { Section } from "../ui/parts.js";
import { html } from "../view.js";

/** @param {{frame: Frame, rules: Rules}} props */
export const Moment = ({ frame: { heading, lines, headline, state }, rules }) => html`<div class="pair moment">
  <div class="column">
    <${Section} title=${heading} name="telling" aside=${html`<span class="hint">Round ${state.round}</span>`}>
      <div class="card padded" aria-live="polite"><${Telling} lines=${lines} headline=${headline} /></div>
    <//>
    <${Waiting} state=${state} />
    <${Holds} state=${state} rules=${rules} />
  </div>
  <${Combatants} state=${state} rules=${rules} />
</div>`;
