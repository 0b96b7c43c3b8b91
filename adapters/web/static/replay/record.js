// Checking the record, and taking a copy of it.

import { useFight } from "../fight/context.js";
import { Icon } from "../ui/icons.js";
import { useAttempt } from "../ui/load.js";
import { Lines, Refusal, Section } from "../ui/parts.js";
import { fileName, save } from "../ui/taking-away.js";
import { html, useState } from "../view.js";
import { counted, titleOf } from "../words.js";
import { savedReplay } from "./saved.js";

const FILES = [
  ["Events", "jsonl", "export"],
  ["Text", "txt", "audit?format=text"],
  ["Markdown", "md", "audit?format=markdown"],
  ["BBCode", "bbcode.txt", "audit?format=bbcode"],
  ["Spreadsheet", "csv", "audit?format=csv"],
];

/** The service's own lines are for an auditor, and speak of ids and events. @param {Verification} report */
function findingsIn({ fault, checked, unchecked, head }) {
  if (fault) return [fault.message];
  /** @param {Verification["unchecked"][number]} gap */
  const gapInWords = ({ kind, what, why }) =>
    kind === "unfinished" ? "The fight has not ended, so more may follow." : `${what} could not be checked: ${why}.`;
  return [
    "The chain of events is whole.",
    checked.rolls && `The dice secret was fixed beforehand, and ${counted(checked.rolls, "roll")} came from it.`,
    checked.rulings && `The rules bear out ${counted(checked.rulings, "ruling")}.`,
    ...unchecked.map(gapInWords),
    `To show later that the record was not written anew, note its hash: ${head}.`,
  ].filter(Boolean);
}

export function Proof() {
  const { api, path, state, stamp } = useFight();
  const [made, setMade] = useState(/** @type {Verification & {stamp: string} | null} */ (null));
  const report = made?.stamp === stamp ? made : null;
  const { busy, problem, run } = useAttempt();
  const verdict = report?.proven ? "Proven" : report?.ok ? "No fault found" : "Not verified";
  return html`<${Section} title="Verify">
    <div class="card padded stack">
      <p class="muted">Check that no event was altered, that no die was chosen, and that each ruling follows from the rules.</p>
      <div><button onClick=${() => run(async () => setMade({ ...(await api.get(`${path}/verify`)), stamp }))}>${busy ? "Checking…" : "Verify the record"}</button></div>
      <${Refusal} problem=${problem} />
      <div class="stack tight" role="status">
        ${made && !report && html`<p class="hint">The fight has changed since it was checked. Verify it again.</p>`}
        ${
          report &&
          html`<strong class="outcome ${report.ok ? "success" : "failure"}"><${Icon} name=${report.ok ? "check" : "warn"} />${verdict}</strong>
            <${Lines} lines=${findingsIn(report)} />
            ${report.ok && html`<div><button class="small" onClick=${() => save(`${fileName(titleOf(state))}.verified.txt`, new Blob([report.lines.join("\n")]))}>Save the full report</button></div>`}`
        }
      </div>
    </div>
  <//>`;
}

/** @param {{frames: Frame[], summary: Summary, corrected: boolean}} props */
export function Exports(props) {
  const { api, path, state, rules, isGm } = useFight();
  const { problem, run } = useAttempt();
  /** @param {string} ending @param {() => Promise<Blob>} make */
  const saving = (ending, make) => () => run(async () => save(`${fileName(titleOf(state))}.${ending}`, await make()));
  return html`<${Section} title="Export">
    <div class="card padded stack">
      <p class="muted">Each file holds what you can see${isGm ? ", which includes anything hidden from the players" : ""}.</p>
      <div><button onClick=${saving("html", () => savedReplay({ ...props, rules }))}><${Icon} name="save" />Replay that works offline</button></div>
      <div class="buttons loose">
        ${FILES.map(
          ([label, ending, route]) =>
            html`<button class="small" onClick=${saving(ending, async () => (await api.request(`${path}/${route}`)).blob())}>${label}</button>`,
        )}
      </div>
      <${Refusal} problem=${problem} />
    </div>
  <//>`;
}
