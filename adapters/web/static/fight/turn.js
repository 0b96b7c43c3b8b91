// Whose turn it is. It is part of the bar, so it is in sight in every view and at every size.

import { Avatar } from "../board/avatar.js";
import { useOneTap } from "../play/one-tap.js";
import { Progress } from "../ui/parts.js";
import { html } from "../view.js";
import { nameOf } from "../words.js";
import { commandCalled, useFight } from "./context.js";

export function Turn() {
  const { state, rules, me, isGm } = useFight();
  const { attempt, button } = useOneTap();
  const { next, after_next: following, initiative = [] } = state.scene;
  const canEnd = commandCalled(rules, "next_turn") && initiative.length > 0;
  if (state.ended || !(next || canEnd)) return null;
  const isMine = Boolean(next) && next === me.combatant;
  const of = next ?? undefined;
  /** @param {string} who */
  const named = (who) => html`<bdi>${nameOf(state, who)}</bdi>`;
  return html`<div class="turn ${isMine ? "mine" : ""}" role="group" aria-label="Turn">
    ${next && html`<${Avatar} state=${state} who=${next} />`}
    <p class="brief" aria-live="polite">
      <strong>${isMine ? "Your turn" : next ? html`${named(next)}’s turn` : "Nobody’s turn"}</strong>
      ${following && html`<span class="muted">, then ${following === me.combatant ? "yours" : named(following)}</span>`}
    </p>
    ${canEnd && (isGm || isMine) && button({ do: "next_turn", of }, { kind: "tool", about: { name: "next_turn", of } }, isGm ? "Next turn" : "End my turn")}
    <${Progress} attempt=${attempt} />
  </div>`;
}
