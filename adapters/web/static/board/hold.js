// One hold on its game's track. Where positions mirror each other, both parties stand on it.

import { html } from "../view.js";
import { labelled, nameOf, titled } from "../words.js";
import { Avatar, toneOf } from "./avatar.js";

const MOST_LABELS_ON_A_PHONE = 5;

/** @param {Rules} rules */
export const isMirrored = (rules) => Object.keys(rules.mirrors).length > 0;

/** Of a mirrored pair, only the one who is further along the track. @param {State} state @param {Rules} rules */
export function holdsIn(state, rules) {
  /** @type {Map<string, Hold>} */
  const found = new Map();
  for (const [combatant, { positions }] of Object.entries(state.combatants)) {
    for (const [opponent, position] of Object.entries(positions)) {
      const isAhead = rules.track.indexOf(position) >= rules.track.indexOf(rules.mirrors[position] ?? position);
      const isListed = isMirrored(rules) && found.has(`${opponent}\n${combatant}`);
      if (isAhead && !isListed) found.set(`${combatant}\n${opponent}`, { combatant, opponent, position });
    }
  }
  return [...found.values()];
}

/** @param {{hold: Hold, state: State, rules: Rules}} props */
export function HoldCard({ hold, state, rules }) {
  const { combatant, opponent, position, next, distance } = hold;
  const [name, other] = [combatant, opponent].map((who) => html`<bdi>${nameOf(state, who)}</bdi>`);
  const mirror = rules.mirrors[position];
  return html`<article class="card padded hold">
    <h3 class="display">${mirror ? html`${other} <i>and</i> ${name}` : html`${other} <i>holds</i> ${name}`}</h3>
    <p class="standing">
      <span class="unseen">${name}: ${titled(position)}.${mirror && html` ${other}: ${titled(mirror)}.`}</span>
      ${next && distance && html` <span class="distance">${labelled(distance)} to ${titled(next)}</span>`}
    </p>
    <${Track} hold=${hold} state=${state} rules=${rules} />
  </article>`;
}

/** @param {{hold: Hold, state: State, rules: Rules}} props */
function Track({ hold: { combatant, opponent, position, next }, state, rules }) {
  const mirror = rules.mirrors[position];
  // Without mirrors, the holder stands before the track's first stop.
  const stops = mirror ? rules.track : ["", ...rules.track];
  const [from, to] = [stops.indexOf(mirror ?? ""), stops.indexOf(position)];
  const style = { "--stops": stops.length, "--from": from, "--to": to, "--next": stops.indexOf(next ?? position) };
  const shape = `${from === to ? "level" : ""} ${rules.track.length > MOST_LABELS_ON_A_PHONE ? "crowded" : ""}`;
  /** @param {string} stop @param {number} place */
  const kind = (stop, place) =>
    place === from || place === to ? "taken" : stop === next ? "next" : from < place && place < to ? "passed" : "";
  return html`<div class="track ${shape} ${toneOf(state, opponent)}" style=${style} aria-hidden="true">
    <i class="rail"></i><i class="reach"></i><i class="rope"></i>
    ${stops.map((stop, place) => html`<span class="stop ${kind(stop, place)}"><span>${titled(stop)}</span></span>`)}
    <span class="token from"><${Avatar} state=${state} who=${opponent} /></span>
    <span class="token to"><${Avatar} state=${state} who=${combatant} /></span>
  </div>`;
}
