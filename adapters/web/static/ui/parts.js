// Small pieces that every screen uses.

import { inPlainWords } from "../refusals.js";
import { html, useId, useState } from "../view.js";
import { Icon } from "./icons.js";

/** @param {{title: string, aside?: Children, name?: string, children: Children}} props */
export function Section({ title, aside, name = "", children }) {
  return html`<section class="section ${name}" aria-label=${title} tabindex="-1">
    <div class="section-head"><h2>${title}</h2>${aside}</div>
    ${children}
  </section>`;
}

/** @param {{problem?: import("../api.js").Problem | null, atField?: boolean}} props */
export const Refusal = ({ problem, atField }) =>
  problem &&
  html`<p class="refusal" role="alert"><${Icon} name="warn" /><span>${inPlainWords(problem, atField)}</span></p>`;

/** How an attempt is going. @param {{attempt: {unsure: boolean, problem: import("../api.js").Problem | null}}} props */
export const Progress = ({ attempt: { unsure, problem } }) =>
  unsure
    ? html`<p class="refusal unsure" role="status"><${Icon} name="wait" /><span>No answer came. Finding out what happened…</span></p>`
    : html`<${Refusal} problem=${problem} />`;

/** @param {{icon: import("./icons.js").IconName, calm?: boolean, role?: string, children: Children}} props */
export const Notice = ({ icon, calm, role, children }) =>
  html`<div class="notice ${calm ? "calm" : ""}" role=${role}><${Icon} name=${icon} /><div>${children}</div></div>`;

/** @param {{lines: string[]}} props */
export const Warnings = ({ lines }) => lines.length > 0 && html`<${Notice} icon="warn"><${Lines} lines=${lines} /><//>`;

/** Brings a part of the page into sight and gives it the focus, once the page has been drawn. @param {string} selector @param {ScrollLogicalPosition} block */
export function reveal(selector, block = "start") {
  setTimeout(() => {
    const part = /** @type {HTMLElement | null} */ (document.querySelector(selector));
    unfold(part);
    part?.scrollIntoView({ block });
    part?.focus({ preventScroll: true });
  });
}

/** @param {Element | null} part */
export function unfold(part) {
  for (let fold = part?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
}

/** @param {{lines: string[]}} props */
export const Lines = ({ lines }) =>
  lines.length > 0 && html`<ul class="lines">${lines.map((line) => html`<li>${line}</li>`)}</ul>`;

/** `open` is only how it begins. @param {{title: Children, open?: boolean, children: Children}} props */
export function Fold({ title, open, children }) {
  const [begins] = useState(open);
  return html`<details class="fold" open=${begins}><summary>${title}</summary><div class="stack">${children}</div></details>`;
}

/**
 * One of a few, each a tap away.
 * @param {{label: string, quiet?: boolean, choices: [Value, Children][], value: Value, onChange: (value: Value) => void}} props
 */
export function Chips({ label, quiet, choices, value, onChange }) {
  const id = useId();
  return html`<div class="chooser" role="radiogroup" aria-labelledby=${id}>
    <span id=${id} class=${quiet ? "unseen" : "label"}>${label}</span>
    <div class="chips">
      ${choices.map(
        ([each, words]) => html`<label class="chip" key=${each}>
          <input type="radio" name=${id} checked=${each === value} onChange=${() => onChange(each)} />${words}
        </label>`,
      )}
    </div>
  </div>`;
}

export const Wordmark = () => html`<span class="wordmark"><${Icon} name="hold" />Tussle</span>`;

/** @param {{share: number}} props */
export const Meter = ({ share }) => html`<span class="meter" style=${{ "--share": share }}></span>`;
