// A form that shows a refusal beside the field it names, and keeps what was typed.

import { mistake } from "../api.js";
import { createContext, html, useContext, useEffect, useId, useState } from "../view.js";
import { useAttempt } from "./load.js";
import { Progress, Refusal, unfold } from "./parts.js";

/** @typedef {import("../api.js").Problem | null} Refusing */

const Refused = createContext({ problem: /** @type {Refusing} */ (null), claim: (/** @type {Refusing} */ _) => {} });

/** `onSubmit` is given the value of the button. @param {{onSubmit: (attempt: Attempt, choice: string) => unknown, buttons: Children, notice?: Children, children: Children}} props */
export function Form({ onSubmit, buttons, notice, children }) {
  const attempt = useAttempt();
  const { busy, problem, run } = attempt;
  const [claimed, claim] = useState(/** @type {Refusing} */ (null));
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const objecting = /** @type {Element} */ (event.currentTarget).querySelector("[data-objection]");
    run((underWay) => {
      if (objecting instanceof HTMLElement && !event.submitter?.hasAttribute("formnovalidate"))
        throw mistake(objecting.dataset.path ?? "", objecting.dataset.objection ?? "");
      return onSubmit(underWay, event.submitter?.getAttribute("value") ?? "");
    });
  }
  return html`<form class="stack" onSubmit=${submit} aria-busy=${busy} novalidate>
    <${Refused.Provider} value=${{ problem, claim }}>${children}<//>
    <div class="form-foot">
      ${notice}
      <${Progress} attempt=${problem === claimed ? { ...attempt, problem: null } : attempt} />
      <div class="buttons">${buttons}</div>
    </div>
  </form>`;
}

/** What a control needs to be tied to its hint and to a refusal of it. @param {Pick<FieldProps, "path" | "hint" | "objection">} field */
export function useNotes({ path, hint, objection }) {
  const id = useId();
  const { problem, claim } = useContext(Refused);
  const refused = Boolean(problem?.field.startsWith(path) && /^($|[.[])/.test(problem.field.slice(path.length)));
  useEffect(() => {
    if (!refused) return;
    claim(problem);
    const field = document.getElementById(id);
    unfold(field);
    field?.focus();
  }, [problem]);
  return {
    tie: {
      id,
      "aria-invalid": refused,
      "aria-describedby": `${id}-notes`,
      "data-path": path,
      "data-objection": objection || undefined,
    },
    notes: html`<div id="${id}-notes" class="notes">
      ${refused && html`<${Refusal} problem=${problem} atField />`}${hint && html`<p class="hint">${hint}</p>`}
    </div>`,
  };
}

/**
 * @typedef {object} FieldProps
 * @property {Children} label
 * @property {string} path The field's place in the request.
 * @property {Children} [hint]
 * @property {string | false} [objection] Why the form cannot be sent with this value. It is said when that is tried.
 * @property {Value} value
 * @property {(value: Value) => void} onChange
 */

/** @param {FieldProps & Fields} props */
export function TextField({ label, path, hint, objection, value, onChange, examples, wide, ...rest }) {
  const { tie, notes } = useNotes({ path, hint, objection });
  const list = examples && `${tie.id}-examples`;
  return html`<div class="field ${wide ? "wide" : ""}">
    <label for=${tie.id}>${label}</label>
    <input type="text" autocomplete="off" list=${list} value=${value ?? ""} ...${tie} ...${rest}
      onInput=${(/** @type {Typing} */ event) => onChange(event.currentTarget.value)} />
    ${list && html`<datalist id=${list}>${examples.map((/** @type {string} */ each) => html`<option value=${each} />`)}</datalist>`}
    ${notes}
  </div>`;
}

/** @param {FieldProps & {choices: [Value, string][]}} props */
export function SelectField({ label, path, hint, value, onChange, choices }) {
  const { tie, notes } = useNotes({ path, hint });
  const chosen = choices.findIndex(([each]) => each === value);
  // What is sent must be what is shown, so a choice that is no longer offered is given up.
  useEffect(() => {
    if (value && chosen < 0 && choices.length) onChange(choices[0][0]);
  });
  return html`<div class="field">
    <label for=${tie.id}>${label}</label>
    <select value=${Math.max(chosen, 0)} ...${tie} onChange=${(/** @type {Typing} */ event) => onChange(choices[Number(event.currentTarget.value)][0])}>
      ${choices.map(([, words], place) => html`<option value=${place}>${words}</option>`)}
    </select>
    ${notes}
  </div>`;
}

/** @param {FieldProps} props */
export function CheckField({ label, path, hint, value, onChange }) {
  const { tie, notes } = useNotes({ path, hint });
  return html`<div class="field check wide">
    <input type="checkbox" checked=${Boolean(value)} ...${tie} onChange=${() => onChange(!value)} />
    <label for=${tie.id}>${label}</label>
    ${notes}
  </div>`;
}

/** Any number of the choices. @param {FieldProps & {choices: [Value, string][], ordered?: boolean}} props */
export function SeveralField({ label, path, hint, value, onChange, choices, ordered }) {
  const { tie, notes } = useNotes({ path, hint });
  /** @type {Value[]} */
  const chosen = (value ?? []).filter((/** @type {Value} */ one) => choices.some(([each]) => each === one));
  useEffect(() => {
    if (chosen.length < value?.length) onChange(chosen);
  });
  /** @param {Value} one */
  const toggle = (one) => onChange(chosen.includes(one) ? chosen.filter((each) => each !== one) : [...chosen, one]);
  return html`<fieldset class="field wide" tabindex="-1" ...${tie}>
    <legend>${label}</legend>
    <div class="chips">
      ${choices.map(
        ([
          each,
          words,
        ]) => html`<label class="chip" key=${each} data-place=${(ordered && chosen.indexOf(each) + 1) || null}>
          <input type="checkbox" checked=${chosen.includes(each)} onChange=${() => toggle(each)} />${words}
        </label>`,
      )}
    </div>
    ${notes}
  </fieldset>`;
}
