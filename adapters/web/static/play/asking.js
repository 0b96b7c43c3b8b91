// Asking for the dice that are due, one roll at a time.

import { useFight } from "../fight/context.js";
import { Notice } from "../ui/parts.js";
import { html, useEffect, useRef } from "../view.js";
import { nameOf, signed } from "../words.js";
import { AskThem } from "./asking-another.js";
import { Handful, rollInWords } from "./dice.js";
import { RollField } from "./typed-roll.js";

/**
 * @typedef {Record<string, import("./typed-roll.js").TypedRoll>} Typed
 * @typedef {object} Rolling
 * @property {string} dice
 * @property {Needed[]} asked
 * @property {Typed} typed
 * @property {string} [stamp] The fight's, when the last roll was asked for.
 * @property {Record<string, number | undefined>} [requests] The rolls that were asked of someone else, with their requests' numbers.
 */

/** Only the GM is asked for another's dice. @param {Fight} fight @param {Needed} roll @param {Typed} typed */
export const isAnothers = ({ isGm, me }, roll, typed) => !isGm && roll.roller !== me.combatant && !typed[roll.name];

/**
 * Says which dice to pick up. The rolls before it can still be put right.
 * @param {Omit<import("./asking-another.js").Props, "due">} props
 */
export function Asking(props) {
  const fight = useFight();
  const { rolling } = props;
  const { asked, typed } = rolling;
  /** @param {Typed} each */
  const onChange = (each) => props.onChange({ ...rolling, typed: each });
  const due = asked[asked.length - 1];
  const anothers = isAnothers(fight, due, typed);
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => (box.current?.querySelector("input") ?? box.current)?.focus(), [due.name, anothers]);
  /** @param {Needed} roll */
  function labelOf({ name, roller, ruling, dice, bonus }) {
    const said = rollInWords(fight, { roller, name: ruling ? name.replace(`${ruling}.`, "") : name });
    return `${ruling ? `Ruling ${ruling}: ` : ""}${said}${dice ? `: ${dice}${bonus ? ` ${signed(bonus)}` : ""}` : ""}`;
  }
  /** @param {Needed} roll */
  const field = (roll) =>
    html`<${RollField} key=${roll.name} label=${labelOf(roll)} path="rolls.${roll.name}" due=${roll} asked=${roll === due}
      value=${typed[roll.name]} onChange=${(/** @type {Fields} */ each) => onChange({ ...typed, [roll.name]: each })} />`;
  const roller = html`<bdi>${nameOf(fight.everyone, due.roller)}</bdi>`;
  return html`${asked.slice(0, -1).map(field)}
    ${
      anothers
        ? html`<div key="theirs" tabindex="-1" ref=${box}><${Notice} icon="dice">
            <p>The next roll is ${roller}’s. Ask them for it, or let Tussle make it and any after it.</p>
            <button type="button" class="small" onClick=${() => onChange({ ...typed, [due.name]: {} })}>They have told me what fell</button>
          <//></div>`
        : html`<div class="asking stack" key=${due.name} ref=${box}>
            <${Handful} dice=${due.dice} />
            ${field(due)}
          </div>`
    }
    ${due.roller !== fight.me.combatant && html`<${AskThem} key="ask ${due.name}" ...${props} due=${due} />`}`;
}
