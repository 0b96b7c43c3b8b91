// What a target says once they know that they are hit. It amends the ruling, whose dice stay as they fell.

import { commandCalled, useFight } from "../fight/context.js";
import { namesIn, valuesOf } from "../ui/schema.js";
import { Sheet } from "../ui/sheet.js";
import { html } from "../view.js";
import { labelled, nameOf } from "../words.js";
import { CommandForm, DiceButtons } from "./command-form.js";
import { isCalledFor } from "./parameters.js";

/** @param {{ruling: Ruling}} props */
export function Meetings({ ruling: { ruling: number, command, result, status } }) {
  const { state, rules, isGm, open } = useFight();
  const schema = command && commandCalled(rules, command.do)?.schema;
  if (!schema || !isGm || state.ended || status !== "stands" || result !== "success") return null;
  const { target } = command;
  const names = namesIn(schema).filter(
    (name) => !command[name] && isCalledFor(valuesOf(schema, name), state, { target }),
  );
  /** @param {string} name */
  function button(name) {
    const title = `${nameOf(state, target)}: ${labelled(name)}`;
    const given = { title, summary: valuesOf(schema ?? {}, name).description };
    return html`<button class="small" onClick=${() => open({ kind: "meeting", about: { number, name }, given })}>${title}</button>`;
  }
  return html`<div class="buttons loose">${names.map(button)}</div>`;
}

/** @param {{number: number, name: string, title: string, summary?: string}} props */
export const MeetingSheet = ({
  number,
  name,
  title,
  summary,
}) => html`<${Sheet} title=${title} byline="Ruling ${number}">
  <${CommandForm} command=${{ do: "amend", ruling: number, set: { [name]: true }, reason: summary }} buttons=${html`<${DiceButtons} />`}>
    <p class="muted">${summary} The ruling is amended, and its dice stay as they fell.</p>
  <//>
<//>`;
