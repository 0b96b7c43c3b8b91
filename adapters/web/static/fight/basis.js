// What a command rests on. When that changes under an open sheet, the person is told before anything is sent.

import { presentStats } from "../board/combatant.js";
import { useDraft } from "../ui/drafts.js";
import { Lines, Notice } from "../ui/parts.js";
import { same } from "../ui/schema.js";
import { useFinish } from "../ui/sheet.js";
import { html, useEffect } from "../view.js";
import { inWords, labelled, nameOf, titled, titleOf } from "../words.js";
import { commandCalled, useFight } from "./context.js";

export const BASIS = "basis";
/** The value of the button that says the news was seen. */
export const HEED = "heed";

/** @typedef {Record<string, string>} Basis Sentences, each under a name that stays the same when it changes. */

/** @param {Fields} command @returns {string[]} */
const targetsOf = ({ target, targets }) => targets ?? [target].filter(Boolean);

/** What a command is about. One that is about something else begins from how things stand. @param {Fields} command */
const subjectOf = (command) => [command.do, command.ruling, command.before, command.actor, targetsOf(command)];

/** @param {Seen} seen @param {Rules} rules @param {Fields} command @returns {Basis} */
function basisOf(seen, rules, command) {
  const { state } = seen;
  const own = commandCalled(rules, command.do) ? basisOfPlay(seen, command) : basisOfRevision(seen, command);
  const changed = command.do === "set_stats" && state.combatants[command.target];
  return {
    ...own,
    ...(changed && valuesInWords(`${changed.name}’s `, presentStats(rules, changed), command.stats)),
    ended: state.ended ? "The fight has ended." : "The fight has been reopened.",
  };
}

/** @param {Seen} seen @param {Fields} command @returns {Basis} */
function basisOfRevision({ state, rulings, arrivals, everyone }, command) {
  const { do: deed, target, ruling = command.before } = command;
  if (deed === "rename") return { title: `The fight is now called “${titleOf(state)}”.` };
  if (deed === "correct")
    return {
      rules: `The fight is now under version ${state.rules_version} of the rules.`,
      ...valuesInWords("", state.options, command.options),
      ...(target && valuesInWords(`${nameOf(everyone, target)}’s `, arrivals[target]?.stats ?? {}, command.stats)),
    };
  const place = rulings.findIndex((each) => each.ruling === ruling);
  if (deed !== "insert") return rulingInWords(rulings[place]);
  const previous = rulings.slice(0, place).findLast((each) => each.status === "stands");
  return {
    ...rulingInWords(rulings[place]),
    previous: previous
      ? `Just before it comes ruling ${previous.ruling}: ${previous.lines[0]}`
      : "No ruling stands before it.",
  };
}

/** The values that would be written over. @param {string} whose @param {Fields} present @param {Fields} [edited] @returns {Basis} */
const valuesInWords = (whose, present, edited = {}) =>
  Object.fromEntries(
    Object.keys(edited).map((name) => [
      `value ${name}`,
      `${whose}${labelled(name)}: now ${inWords(present[name]) || "none"}.`,
    ]),
  );

/** @param {Seen} seen @param {Fields} command @returns {Basis} */
function basisOfPlay({ state, rulings }, command) {
  const [{ do: deed, actor }, targets] = [command, targetsOf(command)];
  /** @param {(ruling: Ruling) => boolean} fits */
  const latest = (fits) => rulings.findLast((each) => each.status === "stands" && fits(each));
  /** @param {Ruling} [one] */
  const told = (one) => (one ? `ruling ${one.ruling}: ${one.lines[0]}` : "struck.");
  if (!actor) {
    const alike = latest((each) => each.do === deed && targets.every((who) => each.targets.includes(who)));
    return { latest: `The latest ${titled(deed)} is ${told(alike)}` };
  }
  const waits = (state.scene.pending ?? [])
    .filter((each) => each.waits_for === actor)
    .map(({ line, combatant }) =>
      combatant ? `${line} That is ${told(latest((each) => each.actor === combatant))}` : line,
    );
  return {
    latest: `${nameOf(state, actor)}’s latest move is ${told(latest((each) => each.actor === actor))}`,
    waits: waits.join(" ") || `Nothing waits for ${nameOf(state, actor)}.`,
    ...Object.fromEntries([actor, ...targets].map((who) => [`of ${who}`, combatantInWords(state, who)])),
  };
}

/** @param {Ruling} [one] @returns {Basis} */
function rulingInWords(one) {
  if (!one) return { status: "The ruling is gone." };
  const open = one.disputes.filter((each) => each.status === "open");
  return {
    status: `Ruling ${one.ruling} ${one.status === "stands" ? "stands" : `is ${one.status}`}.`,
    reads: `It reads: ${one.lines.join(" ")}`,
    disputes: open.map((each) => `${each.by_name} disputes it: ${each.reason}`).join(" ") || "Nobody disputes it.",
  };
}

/** @param {State} state @param {string} who */
function combatantInWords(state, who) {
  if (!Object.hasOwn(state.combatants, who)) return "Someone whom this names has left the fight.";
  const { name, positions, conditions } = state.combatants[who];
  const holds = Object.entries(positions).map(([other, position]) => `${titled(position)} (${nameOf(state, other)})`);
  return `${name} is now: ${[...(holds.length ? holds : ["Free"]), ...conditions.map(titled)].join(", ")}.`;
}

/** @param {Fields} command */
export function useBasis(command) {
  const fight = useFight();
  const [subject, present] = [subjectOf(command), basisOf(fight, fight.rules, command)];
  const [noted, note] = useDraft(BASIS, /** @type {{subject: unknown, basis: Basis} | null} */ (null));
  // A value is watched from when it is first edited.
  const earlier = noted && same(noted.subject, subject) ? noted.basis : {};
  const basis = Object.fromEntries(Object.entries(present).map(([name, now]) => [name, earlier[name] ?? now]));
  useEffect(() => {
    if (!same(noted, { subject, basis })) note({ subject, basis });
  });
  /** What has changed, in sentences. @param {Seen} seen */
  const newsIn = (seen) =>
    Object.entries(basisOf(seen, fight.rules, command)).flatMap(([name, now]) => (basis[name] === now ? [] : [now]));
  return { newsIn, accept: () => note({ subject, basis: present }) };
}

/** @param {{news: string[]}} props */
export const News = ({ news }) =>
  news.length > 0 &&
  html`<${Notice} icon="warn" role="alert"><strong>Since you opened this</strong><${Lines} lines=${news} /><//>`;

/** They take the place of a form's own buttons while there is news. */
export function NewsButtons() {
  const finish = useFinish();
  return html`<button type="button" onClick=${finish}>Leave it</button><button value=${HEED} formnovalidate>I have seen this</button>`;
}
