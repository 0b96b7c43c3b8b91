// What a command rests on. When that changes under an open sheet, the person is told before anything is sent.

import { useDraft } from "../ui/drafts.js";
import { same } from "../ui/schema.js";
import { useLayoutEffect } from "../view.js";
import { nameOf, titled } from "../words.js";
import { commandCalled, useFight } from "./context.js";

export const BASIS = "basis";

/** @typedef {{ruling?: number, do?: string, actor?: string, targets?: string[]}} Subject */

/** @param {Fields} command @param {Rules} rules @returns {Subject} */
function subjectOf(command, rules) {
  if (!commandCalled(rules, command.do)) return { ruling: command.ruling };
  return { do: command.do, actor: command.actor, targets: command.targets ?? [command.target].filter(Boolean) };
}

/** Sentences, each under a name that stays the same when it changes. @param {Seen} seen @param {Subject} subject @returns {Record<string, string>} */
function basisOf({ state, rulings }, { ruling, do: deed, actor, targets = [] }) {
  if (!deed) return rulingInWords(rulings.find((each) => each.ruling === ruling));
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

/** @param {Ruling} [one] @returns {Record<string, string>} */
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
  const subject = subjectOf(command, fight.rules);
  const [noted, note] = useDraft(BASIS, /** @type {{subject: Subject, basis: Fields} | null} */ (null));
  const accept = () => note({ subject, basis: basisOf(fight, subject) });
  const basis = noted && same(noted.subject, subject) ? noted.basis : null;
  useLayoutEffect(() => {
    if (!basis) accept();
  });
  /** What has changed, in sentences. @param {Seen} seen */
  const newsIn = (seen) =>
    Object.entries(basisOf(seen, subject)).flatMap(([name, now]) => (basis && basis[name] !== now ? [now] : []));
  return { newsIn, accept };
}
