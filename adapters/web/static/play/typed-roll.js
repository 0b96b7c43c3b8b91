// A roll that fell at the table. Numbers are the dice's faces, unless the person says that one is the final result.

import { CheckField, TextField } from "../ui/form.js";
import { Chips } from "../ui/parts.js";
import { html } from "../view.js";
import { counted, signed } from "../words.js";
import { keptOf, sidesIn } from "./dice.js";

/**
 * @typedef {{text?: string, final?: boolean, sure?: boolean}} TypedRoll
 * @typedef {Pick<Needed, "dice" | "explodes" | "bonus">} Due
 */

/** Where the dice are not known, a total that is the top face of one of these may be that face. */
const USUAL_DICE = [4, 6, 8, 10, 12, 20, 100];

const MEANINGS = [
  [false, "Faces"],
  [true, "Final result"],
];

/** Anything but plain numbers, such as a dice roller's line, is for the service to read. @param {string} text */
const facesIn = (text) => (/^\d+([\s,+]+\d+)*[\s,]*$/.test(text) ? text.match(/\d+/g)?.map(Number) : undefined);

/** @param {string} text */
const totalIn = (text) => (/^[-−+]?\d+$/.test(text) ? Number(text.replace("−", "-")) : undefined);

/** @param {TypedRoll} typed */
export function settledRoll({ text = "", final }) {
  const written = text.trim();
  if (final) return totalIn(written) ?? written;
  const faces = facesIn(written);
  // A number alone would be taken for the final result. Text leaves the service to tell bonus dice from the rest.
  return faces?.length === 1 ? faces : (faces?.join(", ") ?? written);
}

/** A roll that someone else has typed, and has answered any doubt of. @param {Value} fell @returns {TypedRoll} */
export const asTyped = (fell) => ({ text: [fell].flat(2).join(", "), final: typeof fell === "number", sure: true });

/** @param {Record<string, TypedRoll>} [typed] */
export function settledRolls(typed = {}) {
  const given = Object.entries(typed).filter(([, each]) => each.text?.trim());
  return Object.fromEntries(given.map(([name, each]) => [name, settledRoll(each)]));
}

/** All that is added to the faces: the formula's own constant, as in d4-2, and the bonus. @param {Due} due */
const addedTo = ({ dice = "", bonus = 0 }) => Number(dice.match(/[-+]\d+$/)?.[0] ?? 0) + bonus;

/** The dice with their bonus, as one formula. @param {Due} due */
export function formulaOf(due) {
  const added = addedTo(due);
  return due.dice?.replace(/[-+]\d+$/, "").concat(added ? `${added > 0 ? "+" : ""}${added}` : "");
}

/** Why these cannot be the faces. @param {string} text @param {Due} due */
function faultInFaces(text, { dice, explodes }) {
  const [faces, sides] = [facesIn(text), sidesIn(dice)];
  if (!faces && totalIn(text) !== undefined) return "A face has no sign. If this is the total, choose Final result.";
  if (!faces || !sides.length) return "";
  const tooFew = faces.length < sides.length;
  if (tooFew || (faces.length > sides.length && !explodes)) return miscount(faces, sides, dice);
  // A bonus die may be typed after all the others, or straight after its own.
  const [last, atOnce] = [false, true].map((each) => faultInOrder(faces, { dice, explodes }, each));
  return atOnce && last;
}

/** @param {number[]} faces @param {number[]} sides @param {string} [dice] */
const miscount = (faces, sides, dice) =>
  `${dice} is ${sides.length === 1 ? "one die" : `${sides.length} dice`}, and you typed ${counted(faces.length, "number")}. Type each face, or choose Final result.`;

/** @param {number[]} faces @param {Due} due @param {boolean} bonusAtOnce */
function faultInOrder(faces, { dice, explodes }, bonusAtOnce) {
  const toRoll = sidesIn(dice);
  for (const face of faces) {
    const sides = toRoll.shift();
    if (!sides) return miscount(faces, sidesIn(dice), dice);
    if (face < 1 || face > sides)
      return `A d${sides} cannot show ${face}. Type the faces in the order of the dice, or choose Final result.`;
    if (explodes && face === sides) toRoll[bonusAtOnce ? "unshift" : "push"](sides);
  }
  const [top] = toRoll;
  return top ? `A d${top} that shows ${top} is rolled again. Add what falls, after a comma.` : "";
}

/** Why this may not be the final result. @param {number} total @param {Due} due */
function doubtOfTotal(total, due) {
  const [sides, added] = [keptOf(sidesIn(due.dice), due.dice), addedTo(due)];
  if (!due.dice && USUAL_DICE.includes(total))
    return `If a die shows ${total}, choose Faces and type that. As a final result, it does not count as the top face.`;
  if (!sides.length) return "";
  const formula = `${due.dice}${due.bonus ? signed(due.bonus) : ""}`;
  const [least, most] = [sides.length + added, sides.reduce((sum, each) => sum + each, added)];
  if (sides.length === 1 && (total === sides[0] || total === most))
    return `If the die shows ${sides[0]}, choose Faces and type that. As a final result, it does not count as the top face.`;
  if (total < least) return `${formula} comes to at least ${least}.`;
  return total > most && !due.explodes ? `${formula} comes to at most ${most}.` : "";
}

/** @param {Due} due */
function facesHint(due) {
  const [sides, added] = [sidesIn(due.dice), addedTo(due)];
  const like = sides.slice(0, 3).map((each) => Math.ceil(each / 2));
  const what =
    sides.length === 1
      ? "what the die shows"
      : `each face${sides.length ? `, like ${like.join(", ")}${sides.length > 3 ? "…" : ""}` : ""}`;
  return `Type ${what}.${added ? ` Tussle adds the ${signed(added)}.` : ""}${due.explodes ? " A top face is rolled again." : ""}`;
}

/**
 * @param {object} props
 * @param {string} props.label
 * @param {string} props.path
 * @param {Due} [props.due] Its dice, if they are known.
 * @param {boolean} [props.asked] It says what to type before anything is.
 * @param {string} [props.placeholder]
 * @param {TypedRoll} [props.value]
 * @param {(value: TypedRoll) => void} props.onChange
 */
export function RollField({ label, path, due = {}, asked, placeholder, value = {}, onChange }) {
  const { text = "", final = false, sure } = value;
  const written = text.trim();
  const total = final ? totalIn(written) : undefined;
  const doubt = total === undefined ? "" : doubtOfTotal(total, due);
  const unsure = total === undefined ? "A final result is one whole number." : !sure && doubt;
  const inUse = asked || Boolean(written);
  return html`<div class="stack tight typed-roll" role="group" aria-label=${label}>
    <${TextField} label=${label} path=${path} placeholder=${placeholder} enterkeyhint="go"
      hint=${inUse && (final ? "Type the total, with every modifier counted." : facesHint(due))}
      objection=${written && (final ? unsure : faultInFaces(written, due))}
      value=${text} onChange=${(/** @type {string} */ typed) => onChange({ text: typed, final })} />
    ${inUse && html`<${Chips} label="What you typed" quiet choices=${MEANINGS} value=${final} onChange=${(/** @type {boolean} */ chosen) => onChange({ text, final: chosen })} />`}
    ${doubt && html`<${CheckField} label="Use ${total} as the final result all the same" path="${path}?" value=${sure} onChange=${(/** @type {boolean} */ on) => onChange({ ...value, sure: on })} />`}
  </div>`;
}
