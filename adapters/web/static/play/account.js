import { Lines } from "../ui/parts.js";
import { html } from "../view.js";

/** What happened, the result first and the arithmetic folded away. @param {{lines: string[], headline: string[], aside?: Children, children?: Children}} props */
export function Account({ lines: [first, ...rest], headline, aside, children }) {
  const result = headline.filter((line) => line !== first);
  return html`<div class="stack tight">
    <p class="headline"><strong>${first}</strong>${aside}</p>
    <${Lines} lines=${result} />
    ${children}
    ${rest.some((line) => !result.includes(line)) && html`<details class="fold slim"><summary>In full</summary><${Lines} lines=${rest} /></details>`}
  </div>`;
}
