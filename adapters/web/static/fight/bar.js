import { hashOf } from "../route.js";
import { isDisputed } from "../rulings/ruling.js";
import { Icon } from "../ui/icons.js";
import { html } from "../view.js";
import { labelled, roleName, titleOf } from "../words.js";
import { useFight } from "./context.js";
import { Needs } from "./needs.js";
import { Turn } from "./turn.js";

const ICONS = { table: "hold", rulings: "list", replay: "play", share: "share" };

/** @param {{views: (keyof ICONS)[], view: string, connected: boolean}} props */
export function Bar({ views, view, connected }) {
  const { state, rules, me, rulings, everyone, previewing, seeAs, open } = useFight();
  const disputes = rulings.filter(isDisputed).length;
  const role = roleName(everyone, me.role);
  return html`<header class="bar">
    <div class="bar-row">
      ${me.role === "operator" && html`<a class="round" href="#" aria-label="All fights" title="All fights"><${Icon} name="back" /></a>`}
      <div class="bar-title">
        <h1 class="clipped">${titleOf(state)}</h1>
        <p class="hint clipped"><strong>${state.ended ? "Ended" : `Round ${state.round}`}</strong> · ${rules.title}</p>
      </div>
      <nav aria-label="Views">
        ${views.map(
          (
            each,
          ) => html`<a href=${hashOf({ encounter: state.id, view: each })} aria-current=${each === view ? "page" : null}>
            <${Icon} name=${ICONS[each]} />${labelled(each)}
            ${each === "rulings" && disputes > 0 && html`<span class="count">${disputes}<span class="unseen"> disputed</span></span>`}
          </a>`,
        )}
      </nav>
      <span class="signal ${connected ? "" : "down"}"><span>${connected ? "Live" : "Offline"}</span></span>
      ${
        !previewing &&
        html`<button class="small own-role" aria-haspopup="dialog" onClick=${() => open({ kind: "role" })}>
          <${Icon} name="role" /><span class="unseen">Your role: </span><bdi class="clipped">${role}</bdi>
        </button>`
      }
    </div>
    <${Turn} />
    <div role="status">
      ${!connected && html`<p class="strip outage"><${Icon} name="warn" />Connection lost. This may be out of date. Reconnecting…</p>`}
      ${
        previewing &&
        html`<button class="strip calm" onClick=${() => seeAs("")}>
          <${Icon} name="eye" /><span class="clipped">Seen as <bdi>${role}</bdi></span><u>Back to the GM’s view</u>
        </button>`
      }
      <${Needs} />
    </div>
  </header>`;
}
