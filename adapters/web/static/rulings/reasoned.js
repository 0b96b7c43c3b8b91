import { useFight } from "../fight/context.js";
import { CommandForm } from "../play/command-form.js";
import { useDraft } from "../ui/drafts.js";
import { CheckField, TextField } from "../ui/form.js";
import { html } from "../view.js";

/** These decide no ruling again, so no dice can come of them. */
const WITHOUT_DICE = ["dispute", "uphold", "rewind"];

/**
 * A revision or a hearing, with its reason.
 * @param {object} props
 * @param {Fields} props.command
 * @param {string} props.about
 * @param {string | false} [props.atOnce] Names a button that skips the preview.
 * @param {string | false} [props.objection]
 * @param {Needed[]} [props.due]
 * @param {Children} [props.children]
 */
export function Reasoned({ command, about, atOnce, children, ...rest }) {
  const { state } = useFight();
  const [reason, setReason] = useDraft("reason", "");
  const [byHand, setByHand] = useDraft("byHand", false);
  const whole = { ...command, reason: reason.trim() || undefined, dice: byHand ? "manual" : undefined };
  return html`<${CommandForm} ...${rest} command=${whole} previewed=${!atOnce} buttons=${html`<button class="primary">${atOnce || "Preview"}</button>`}>
    <p class="muted">${about}</p>
    ${children}
    <${TextField} label="Reason" path="reason" hint="Everyone at the table can read this." value=${reason} onChange=${setReason}
      objection=${command.do === "dispute" && !reason.trim() && "Say what is wrong with it."} />
    ${
      !WITHOUT_DICE.includes(command.do) &&
      state.options.dice !== "manual" &&
      html`<${CheckField} label="Use real dice for any new roll" path="dice" value=${byHand} onChange=${setByHand} />`
    }
  <//>`;
}
