// Dice, drawn: those that fell, and those to pick up.

import { useFight } from "../fight/context.js";
import { html } from "../view.js";
import { nameOf, signed, spaced } from "../words.js";

const SQUARE = "M6 6h28v28H6z";
/** @type {Record<number, string>} */
const SHAPES = {
  4: "M20 2 38 33H2z",
  8: "M20 2 38 20 20 38 2 20z",
  10: "M20 2 37 17v7L20 38 3 24v-7z",
  12: "M20 2 38 15l-7 21H9L2 15z",
  20: "M20 2l16 9v18l-16 9-16-9V11z",
};
const MOST_DRAWN = 12;

/** Each die's size. @param {string} [formula] */
export function sidesIn(formula = "") {
  const groups = [...formula.matchAll(/(\d*)d(\d+)/g)];
  return groups.flatMap(([, count, sides]) => Array(Number(count || 1)).fill(Number(sides)));
}

/** Those of a roll's faces that count: all, unless its formula keeps only the highest or the lowest. @param {number[]} faces @param {string} [formula] */
export function keptOf(faces, formula) {
  const keep = formula?.match(/k([hl])/)?.[1];
  return keep && faces.length ? [keep === "h" ? Math.max(...faces) : Math.min(...faces)] : faces;
}

/** Such as "Mica rolls attack". @param {Fight} fight @param {{name: string, roller: string}} roll */
export function rollInWords({ everyone, rules }, { name, roller }) {
  const rolls = `${nameOf(everyone, roller)} rolls`;
  if (name === roller) return rolls;
  if (Object.hasOwn(rules.roll_titles, name)) return `${rolls} ${rules.roll_titles[name]}`.trim();
  const isAnId = Object.hasOwn(everyone.combatants, name) && !rules.commands.some((each) => each.rolls.includes(name));
  return `${rolls} ${isAnId ? `against ${nameOf(everyone, name)}` : spaced(name)}`.trim();
}

/** @param {{sides: number, face?: number}} props */
const Die = ({ sides, face }) => html`<svg class="die ${face ? "" : "due"}" viewBox="0 0 40 40" aria-hidden="true">
  <path d=${SHAPES[sides] ?? SQUARE} /><text x="20" y=${sides === 4 ? 23.5 : 20.5}>${face ?? `d${sides}`}</text>
</svg>`;

/** The dice to pick up. @param {{dice?: string}} props */
export function Handful({ dice }) {
  const drawn = sidesIn(dice).slice(0, MOST_DRAWN);
  return html`<div class="handful">${drawn.map((each) => html`<${Die} sides=${each} />`)}</div>`;
}

/** A ruling's lines say the same in words. @param {{rolls: Fact[]}} props */
export function Rolls({ rolls }) {
  const shown = rolls.filter((roll) => roll.name && roll.result !== undefined);
  return shown.length > 0 && html`<div class="rolls">${shown.map((roll) => html`<${Roll} roll=${roll} />`)}</div>`;
}

/** @param {{roll: Fact & {name: string, roller: string}}} props */
function Roll({ roll }) {
  const fight = useFight();
  const sides = sidesIn(roll.dice);
  /** @type {number[][]} */
  const faces = roll.faces?.length <= MOST_DRAWN ? roll.faces : [];
  // A bonus, the formula's own constant, or what a revision has moved the result by.
  const added = keptOf(faces.flat(), roll.dice).reduce((left, face) => left - face, roll.result);
  return html`<div class="roll">
    <span class="hint clipped">${rollInWords(fight, roll)}</span>
    <span class="roll-sum">
      ${faces.map((die, place) => die.map((face) => html`<${Die} sides=${sides[place]} face=${face} />`))}
      ${faces.length > 0 && html`<span class="muted">${added ? `${signed(added)} ` : ""}=</span>`}
      <strong>${roll.result}</strong>
      ${roll.against !== undefined && html`<span class="muted">vs ${roll.against}</span>`}
    </span>
  </div>`;
}
