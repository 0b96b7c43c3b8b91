// What a combatant can do now, and why not the rest.

import { Avatar } from "../board/avatar.js";
import { isOut } from "../board/combatant.js";
import { awaiting, commandCalled, useFight } from "../fight/context.js";
import { reworded } from "../refusals.js";
import { useLoad } from "../ui/load.js";
import { Chips, Fold, Refusal, Section } from "../ui/parts.js";
import { html, useEffect, useState } from "../view.js";
import { inWords, labelled, nameOf } from "../words.js";
import { Chance, likelyPositions, useOdds } from "./odds.js";

const FEW = 4;

export function Act() {
  const { state, rules, me, isGm, open } = useFight();
  const everyone = Object.keys(state.combatants);
  const called = state.scene.pending?.[0]?.waits_for ?? state.scene.next;
  // The GM's choice gives way when the game calls on someone else.
  const call = called && `${state.round} ${called}`;
  const [choice, setChoice] = useState({ who: "", call });
  const wanted = [choice.call === call && choice.who, called, choice.who, everyone[0]];
  const actor = (isGm ? wanted : [me.combatant]).find((who) => who && everyone.includes(who));
  const begin = () => open({ kind: "tool", about: { name: "initiative" } });
  const isUnordered = isGm && commandCalled(rules, "next_turn") && !state.scene.initiative?.length;
  return html`<${Section} title=${isGm ? "Act" : "Your moves"} name="act" aside=${isUnordered && html`<button class="small" onClick=${begin}>Begin turns</button>`}>
    ${isGm && html`<${Chips} label="Who" choices=${chipsFor(state, everyone)} value=${actor} onChange=${(/** @type {string} */ who) => setChoice({ who, call })} />`}
    ${actor ? html`<${Moves} key=${actor} actor=${actor} />` : html`<p class="empty">Not in the fight.</p>`}
  <//>`;
}

/** @param {State} state @param {string[]} some */
const chipsFor = (state, some) =>
  some.map((who) => [who, html`<${Avatar} state=${state} who=${who} /><bdi>${nameOf(state, who)}</bdi>`]);

/** Of those who still fight, someone they are in a hold with, or else a foe. @param {State} state @param {Rules} rules @param {string} actor @param {string[]} all */
function likelyTarget(state, rules, actor, all) {
  const targets = all.filter((who) => !isOut(rules, state.combatants[who]));
  const { positions, side } = state.combatants[actor];
  const engaged = targets.find(
    (who) => Object.hasOwn(positions, who) || Object.hasOwn(state.combatants[who].positions, actor),
  );
  return engaged ?? targets.find((who) => state.combatants[who].side !== side) ?? all[0];
}

/** @template T @param {T[]} items @param {(item: T) => unknown} keyOf */
const grouped = (items, keyOf) =>
  [...new Set(items.map(keyOf))].map((key) => items.filter((each) => keyOf(each) === key));

/** One entry for each title that a maneuver has, with its legal forms if it has any. @param {Choice[]} options */
const byManeuver = (options) =>
  grouped(options, (each) => `${each.do} ${each.title}`).map((forms) =>
    forms.some((each) => each.legal) ? forms.filter((each) => each.legal) : forms.slice(0, 1),
  );

/** Those of the saved attack that a command uses, if any. @param {State} state @param {Fields} command */
function savedFigures(state, { actor, using }) {
  /** @type {Fields[]} */
  const attacks = state.combatants[actor]?.stats.attacks ?? [];
  const { name, ...figures } = attacks.find((each) => each.name === using) ?? {};
  return labelled(inWords(figures));
}

/** @param {{actor: string}} props */
function Moves({ actor }) {
  const { api, path, state, rules, stamp, open } = useFight();
  /** @type {(signal: AbortSignal) => Promise<Choice[]>} */
  const load = async (signal) => (await api.get(`${path}/options`, { combatant: actor }, signal)).items;
  const options = useLoad(load, [stamp]);
  const [aim, setAim] = useState("");
  // A choice gives way when the actor is taken hold of, or their way out would be out of sight.
  useEffect(() => setAim(""), [Object.keys(state.combatants[actor].positions).join()]);
  const all = options.value ?? [];
  const named = Object.keys(state.combatants).filter((who) => who !== actor && all.some((each) => each.target === who));
  const reachable = named.filter((who) => all.some((each) => each.legal && each.target === who));
  // Whoever is awaited sees their answers, wherever they were last aiming.
  const targets = awaiting(state, actor).length && reachable.length ? reachable : named;
  const target = targets.includes(aim)
    ? aim
    : likelyTarget(state, rules, actor, reachable.length ? reachable : targets);
  const maneuvers = byManeuver(all.filter((each) => !each.target || each.target === target));
  const [legal, illegal] = [true, false].map((wanted) => maneuvers.filter(([first]) => first.legal === wanted));
  const oddsOf = useOdds(options.current ? legal.map(([first]) => first.command) : []);
  const allOdds = legal.map(([first]) => oddsOf(first.command));
  const withheld = allOdds.every((each) => each?.success == null) && allOdds[0]?.withheld;
  // On a phone each row of names scrolls sideways.
  useEffect(() => {
    for (const chip of document.querySelectorAll(".act .chip:has(:checked)")) {
      const row = /** @type {Element} */ (chip.parentElement);
      row.scrollLeft += chip.getBoundingClientRect().left - row.getBoundingClientRect().left - row.clientWidth / 4;
    }
  }, [target]);
  if (!options.value) return html`<div class="loading"><${Refusal} problem=${options.problem} /></div>`;
  /** @param {Choice[]} forms */
  function choose(forms) {
    const [{ command, title }] = forms;
    // What was typed for one form of a maneuver must not be sent for another.
    const about = { do: command.do, title, actor, target: command.target };
    open({ kind: "maneuver", about, given: { forms, odds: oddsOf(command), stamp } });
  }
  /** @param {Choice[]} forms */
  function row(forms) {
    const [{ title, command }] = forms;
    const likely = likelyPositions(oddsOf(command), state, rules);
    const about = likely || savedFigures(state, command) || commandCalled(rules, command.do)?.summary;
    return html`<li key=${title}><button class="row" onClick=${() => choose(forms)}>
      <span class="row-text"><strong>${title}</strong><span class="hint ${likely ? "" : "clipped"}" title=${about}>${about}</span></span>
      <${Chance} odds=${oddsOf(command)} />
    </button></li>`;
  }
  return html`${targets.length > 1 && html`<${Chips} label="Against" choices=${chipsFor(state, targets)} value=${target} onChange=${setAim} />`}
    ${legal.length > 0 && html`<ul class="card rows" aria-label="Legal maneuvers" aria-busy=${!options.current}>${legal.map(row)}</ul>`}
    ${withheld && html`<p class="hint">${withheld}</p>`}
    <${NotPossible} maneuvers=${illegal.flat()} isAll=${!legal.length} onChoose=${choose} />`;
}

/** Those that are ruled out for one reason share it. @param {{maneuvers: Choice[], isAll: boolean, onChoose: (forms: Choice[]) => void}} props */
function NotPossible({ maneuvers, isAll, onChoose }) {
  if (!maneuvers.length) return null;
  const groups = grouped(maneuvers, ({ reason, title }) => reason?.replace(title, ""));
  /** @param {Choice[]} group */
  function why([{ reason, title }, ...others]) {
    const said = reworded(reason ?? "");
    return others.length ? said.replace(title, said.startsWith(title) ? "Each of these" : "any of these") : said;
  }
  /** @param {Choice[]} group */
  const row = (group) => html`<li class="padded stack tight">
    <p class="hint">${why(group)}</p>
    <div class="buttons loose">${group.map((each) => html`<button class="small" onClick=${() => onChoose([each])}>${each.title}</button>`)}</div>
  </li>`;
  const [commonest] = groups.toSorted((one, other) => other.length - one.length);
  return html`${isAll && html`<p class="empty">${why(commonest).replace(" of these", " move")}</p>`}
    <${Fold} key=${maneuvers.length <= FEW} title="Not possible now (${maneuvers.length})" open=${maneuvers.length <= FEW}>
      <ul class="rows greyed" aria-label="Illegal maneuvers">${groups.map(row)}</ul>
    <//>`;
}
