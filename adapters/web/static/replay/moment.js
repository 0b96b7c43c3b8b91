import { Combatants, Holds, Waiting } from "../board/board.js";
import { Account } from "../play/account.js";
import { Section } from "../ui/parts.js";
import { html } from "../view.js";

/** @param {{frame: Frame, rules: Rules}} props */
export const Moment = ({ frame: { heading, lines, headline, state }, rules }) => html`<div class="pair moment">
  <div class="column">
    <${Section} title=${heading} name="moment" aside=${html`<span class="hint">Round ${state.round}</span>`}>
      <div class="card padded" aria-live="polite"><${Account} lines=${lines} headline=${headline} /></div>
    <//>
    <${Waiting} state=${state} />
    <${Holds} state=${state} rules=${rules} />
  </div>
  <${Combatants} state=${state} rules=${rules} />
</div>`;
