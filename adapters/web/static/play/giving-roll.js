// A roll that someone else has asked the viewer for.

import { mistake } from "../api.js";
import { useFight } from "../fight/context.js";
import { useDraft } from "../ui/drafts.js";
import { Form } from "../ui/form.js";
import { Sheet, useFinish } from "../ui/sheet.js";
import { html, useEffect, useRef } from "../view.js";
import { roleName } from "../words.js";
import { Handful, rollInWords } from "./dice.js";
import { RollField, settledRoll } from "./typed-roll.js";

/** The GM can roll for anyone whom a player has asked. @param {Fight} fight */
export const rollsAskedOf = ({ state, requests, me, isGm }) =>
  requests.filter(
    ({ by, roller, fell }) =>
      fell === null &&
      !state.ended &&
      Object.hasOwn(state.combatants, roller) &&
      (isGm ? by !== "gm" : roller === me.combatant),
  );

/** @param {Fight} fight @param {RollRequest} request */
export function requestInWords({ everyone }, { by, dice, purpose }) {
  const asker = by === "gm" ? "The GM" : roleName(everyone, by);
  return `${asker} asks for ${dice ?? "a roll"}${purpose ? `, for ${purpose}` : ""}.`;
}

/** @param {{number: number}} props */
export function RollSheet({ number }) {
  const fight = useFight();
  const finish = useFinish();
  const [typed, setTyped] = useDraft("roll", /** @type {import("./typed-roll.js").TypedRoll} */ ({}));
  // The form itself goes as soon as the stream tells of the roll, which can be before the answer comes.
  const closed = useRef(false);
  useEffect(
    () => () => {
      closed.current = true;
    },
    [],
  );
  const request = rollsAskedOf(fight).find((each) => each.request === number);
  if (!request) return html`<${Sheet} title="Roll"><p class="muted sheet-end">This roll is no longer needed.</p><//>`;
  /** @param {Attempt} attempt */
  async function give(attempt) {
    if (!typed.text?.trim()) throw mistake("fell", "Type what fell.");
    await fight.send(attempt, { do: "give_roll", request: number, fell: settledRoll(typed) });
    if (!closed.current) await finish();
  }
  // In a revision, a roll's name begins with its ruling's number.
  const said = rollInWords(fight, { roller: request.roller, name: request.roll?.replace(/^\d+\./, "") ?? "" });
  const due = { dice: request.dice ?? undefined, explodes: request.explodes };
  return html`<${Sheet} title="Roll" byline=${requestInWords(fight, request)}>
    <${Form} onSubmit=${give} buttons=${html`<button class="primary">Enter roll</button>`}>
      <div class="asking stack">
        <${Handful} dice=${due.dice} />
        <${RollField} label="${said}${due.dice ? `: ${due.dice}` : ""}" path="fell" due=${due} asked value=${typed} onChange=${setTyped} />
      </div>
    <//>
  <//>`;
}
