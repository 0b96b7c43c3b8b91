import { commandCalled, useFight } from "../fight/context.js";
import { Outcome } from "../rulings/ruling.js";
import { Icon } from "../ui/icons.js";
import { useLoad } from "../ui/load.js";
import { Progress, Section, Warnings } from "../ui/parts.js";
import { html } from "../view.js";
import { Account } from "./account.js";
import { Rolls } from "./dice.js";
import { Meetings } from "./meeting.js";
import { useOneTap } from "./one-tap.js";

/** The last thing that happened, and the GM's commonest taps. */
export function Latest() {
  const { state, rules, latest, rulings, isGm, losses } = useFight();
  const { attempt, button } = useOneTap();
  const last = rulings.findLast((each) => each.status === "stands");
  // Beside a revision or a dispute, a bare "Undo" would seem to take that back.
  const isOnShow = latest.at(-1)?.ruling === last?.ruling;
  const isRewound = latest[0]?.type === "revision_made" && latest[0].do === "rewind";
  const goesByTurns = commandCalled(rules, "next_turn") && state.scene.initiative?.length;
  const undo = html`<${Icon} name="undo" /><span>Undo<span class=${isOnShow ? "unseen" : ""}> ruling ${last?.ruling}</span></span>`;
  const taps = html`<div class="buttons loose">
    ${
      isRewound
        ? button(
            { do: "redo" },
            { kind: "deed", about: { deed: "redo" } },
            html`<${Icon} name="undo" />Undo the rewind`,
          )
        : last &&
          !state.ended &&
          button(
            { do: "undo", ruling: last.ruling },
            { kind: "deed", about: { deed: "undo", number: last.ruling } },
            undo,
          )
    }
    ${!state.ended && !goesByTurns && button({ do: "next_round" }, { kind: "tool", about: { name: "next_round" } }, "Next round")}
  </div>`;
  return html`<${Section} title="Just now" name="latest" aside=${isGm && taps}>
    <${Progress} attempt=${attempt} />
    <div class="card padded" role="log" aria-label="What just happened">
      ${latest.length > 0 && html`<${Happening} key="${losses}.${latest[0].seq}" />`}
    </div>
  <//>`;
}

function Happening() {
  const { api, path, latest, latestAct, rulings } = useFight();
  const ruling = rulings.find((each) => each.ruling === latest[0].ruling);
  const isSetUp = latestAct === 1;
  // What is not a ruling is told by its frame of the replay.
  const frame = useLoad(
    async (signal) =>
      ruling || isSetUp || (await api.get(`${path}/replay`, { after: latestAct - 1, limit: 1 }, signal)).items[0],
    [],
  );
  if (isSetUp) return html`<p class="muted">The fight is set. Nobody has moved yet.</p>`;
  const { lines = [latest[0].line], headline = [] } = ruling ?? frame.value ?? {};
  /** @type {Fact[]} */
  const amended = latest.find((each) => each.verdict === "amended")?.facts ?? [];
  const facts = [...latest, ...amended];
  const warnings = facts.filter((each) => each.warning && !headline.includes(each.line)).map((each) => each.line);
  return html`<div class="arriving">
    <${Account} lines=${lines} headline=${headline} aside=${ruling && html`<${Outcome} ruling=${ruling} />`}>
      <${Warnings} lines=${warnings} />
      <${Rolls} rolls=${facts.filter((each) => each.type === "dice_rolled")} />
      ${ruling && html`<${Meetings} ruling=${ruling} />`}
    <//>
  </div>`;
}
