import { useFight } from "../fight/context.js";
import { Icon } from "../ui/icons.js";
import { Section } from "../ui/parts.js";
import { html, useState } from "../view.js";
import { counted } from "../words.js";
import { isDisputed, RulingRow } from "./ruling.js";

const AT_A_TIME = 40;

/** The rulings, newest first. */
export function Timeline() {
  const { rulings } = useFight();
  const [most, setMost] = useState(AT_A_TIME);
  const shown = rulings.toReversed().filter((each, place) => place < most || isDisputed(each));
  /** @param {Ruling} ruling */
  const row = (ruling) => html`<${RulingRow} key=${ruling.ruling} ruling=${ruling} />`;
  return html`<${Section} title="Rulings" name="timeline">
    ${!rulings.length && html`<p class="empty"><${Icon} name="list" />No rulings yet.</p>`}
    ${
      rulings.length > 0 &&
      html`<div class="card rows">
        ${runs(shown).map((run) =>
          run[0].status === "struck"
            ? html`<details class="struck-run" key="struck ${run.at(-1)?.ruling}"><summary>${counted(run.length, "struck ruling")}</summary>${run.map(row)}</details>`
            : row(run[0]),
        )}
        ${shown.length < rulings.length && html`<button class="row" onClick=${() => setMost(most + AT_A_TIME)}>Show earlier rulings</button>`}
      </div>`
    }
  <//>`;
}

/** Struck rulings that are next to each other fold away together. @param {Ruling[]} rulings */
function runs(rulings) {
  /** @type {Ruling[][]} */
  const found = [];
  for (const ruling of rulings) {
    const run = found.at(-1);
    if (ruling.status === "struck" && run?.[0].status === "struck") run.push(ruling);
    else found.push([ruling]);
  }
  return found;
}
