import { base64Of, bytesOf } from "../base64.js";
import { useDraft } from "../ui/drafts.js";
import { SeveralField, TextField, useNotes } from "../ui/form.js";
import { useLoad } from "../ui/load.js";
import { Lines, Refusal } from "../ui/parts.js";
import { html, useEffect, useRef, useState } from "../view.js";
import { counted, matches } from "../words.js";

const MOST_OFFERED = 24;
/** More than the service reads, so a file that is cut here is refused as too large. */
const MOST_KEPT_BYTES = 16 << 20;

/**
 * @typedef {{id: string, question: string, choices: {value: string, label: string}[], several?: boolean}} Question
 * @typedef {{combatants: Fields[], understood: string[], assumed: string[], questions: Question[]}} Reading
 * @typedef {{sent: string[], question: string, label: string}} Answer
 * @typedef {{file?: {name: string, base64: string}, game: string, answers: Answer[], side: string, at: number}} Source With no file, it is the box.
 */

/**
 * Reads a spreadsheet or stat blocks, and says what it made of them. A reading is only ever of what is in the box.
 * @param {{api: Api, rules: Rules, needed: boolean, onRead: (combatants: Fields[]) => void}} props
 */
export function Roster({ api, rules, needed, onRead }) {
  const [text, setText] = useDraft("pasted", "");
  const [source, setSource] = useDraft("read", /** @type {Source | null} */ (null));
  const unused = "These have not been added yet. Read them and choose Use, or close Paste or upload.";
  const { tie, notes } = useNotes({ path: "roster", objection: Boolean(text.trim() || source || needed) && unused });
  /** @param {Source["file"]} [file] */
  const read = (file) => setSource({ file, game: rules.name, answers: [], side: "", at: Date.now() });
  /** @param {Typing & {inputType?: string}} event */
  function edit({ currentTarget: { value }, inputType }) {
    setText(value);
    if (inputType === "insertFromPaste") read();
    else setSource(null);
  }
  /** @param {Typing} event */
  async function upload({ currentTarget: input }) {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) read({ name: file.name, base64: await base64Of(file.slice(0, MOST_KEPT_BYTES)) });
  }
  /** @param {Fields[]} combatants */
  function use(combatants) {
    if (!source?.file) setText("");
    setSource(null);
    onRead(combatants);
  }
  return html`<div class="card padded stack" role="group" aria-label="Roster">
    <div class="field">
      <label for=${tie.id}>Rows from a spreadsheet${rules.reads_stat_blocks && ", stat blocks"} or typed lines</label>
      <textarea rows="5" spellcheck=${false} value=${text} onInput=${edit} ...${tie} />
      ${notes}
    </div>
    <div class="buttons loose">
      <button type="button" onClick=${() => read()}>Read this</button>
      <label class="button">Choose a file<input type="file" accept=".csv,.tsv,.txt,.md,.json,.xlsx" onChange=${upload} /></label>
    </div>
    <div class="stack" aria-live="polite">
      ${source && html`<${Reading} key="${source.at}" api=${api} rules=${rules} text=${text} source=${source} onChange=${setSource} onRead=${use} />`}
    </div>
  </div>`;
}

/** @param {{api: Api, rules: Rules, text: string, source: Source, onChange: (source: Source) => void, onRead: (combatants: Fields[]) => void}} props */
function Reading({ api, rules, text, source, onChange, onRead }) {
  const { file, side } = source;
  // Another game asks other questions.
  const answers = source.game === rules.name ? source.answers : [];
  /** @param {Answer[]} given */
  const setAnswers = (given) => onChange({ ...source, game: rules.name, answers: given });
  /** @param {string} typed */
  const setSide = (typed) => onChange({ ...source, side: typed });
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const query = new URLSearchParams([
    ["ruleset", rules.name],
    ...answers.flatMap(({ sent }) => sent.map((each) => ["answer", each])),
  ]);
  if (file) query.set("filename", file.name);
  /** @type {(signal: AbortSignal) => Promise<Reading>} */
  const load = (signal) => api.post(`rosters?${query}`, new Blob([file ? bytesOf(file.base64) : text]), {}, signal);
  const { value, problem, current } = useLoad(load, [rules.name, answers]);
  // The button that was pressed goes with its question.
  useEffect(() => {
    if (!(document.activeElement instanceof HTMLTextAreaElement)) box.current?.focus({ preventScroll: true });
  }, [answers.length]);
  // On a phone it would be drawn below the screen's edge.
  useEffect(() => {
    if (value || problem) box.current?.scrollIntoView({ block: "nearest" });
  }, [value, problem]);
  const { combatants = [], understood = [], assumed = [], questions = [] } = (current && value) || {};
  const areSideless = combatants.length > 1 && combatants.every((each) => !each.side);
  /** @param {Question} asked */
  function ask({ id, question, choices, several }) {
    /** @param {Question["choices"]} chosen */
    function answer(chosen) {
      const label = chosen.map((each) => each.label).join(", ");
      setAnswers([...answers, { sent: chosen.map((each) => `${id}:${each.value}`), question, label }]);
    }
    if (several) return html`<${Picking} key=${id} question=${question} choices=${choices} onPick=${answer} />`;
    return html`<fieldset key=${id}>
      <legend>${question}</legend>
      <div class="buttons loose">
        ${choices.map((each) => html`<button type="button" class="small" onClick=${() => answer([each])}>${each.label}</button>`)}
      </div>
    </fieldset>`;
  }
  /** @param {Answer} answer @param {number} place */
  const answered = ({ question, label }, place) => html`<li class="answered">
    <span><span class="muted">${question}</span> <strong>${label}</strong></span>
    <button type="button" class="small" onClick=${() => setAnswers(answers.toSpliced(place, 1))}>Change</button>
  </li>`;
  return html`<div class="stack" tabindex="-1" ref=${box}>
    ${questions.map(ask)}
    <${Refusal} problem=${problem} />
    ${answers.length > 0 && html`<div><h3>Your answers</h3><ul class="lines" aria-label="Your answers">${answers.map(answered)}</ul></div>`}
    ${understood.length > 0 && html`<div><h3>Understood</h3><${Lines} lines=${understood} /></div>`}
    ${assumed.length > 0 && html`<div><h3>Assumed</h3><${Lines} lines=${assumed} /></div>`}
    ${areSideless && html`<${TextField} label="Their side" path="side?" placeholder="each their own" value=${side} onChange=${setSide} />`}
    ${
      combatants.length > 0 &&
      html`<button type="button" class="primary" onClick=${() => onRead(areSideless ? combatants.map((each) => ({ ...each, side })) : combatants)}>Use ${counted(combatants.length, "combatant")}</button>`
    }
  </div>`;
}

/** Some of hundreds, found by name. @param {Pick<Question, "question" | "choices"> & {onPick: (chosen: Question["choices"]) => void}} props */
function Picking({ question, choices, onPick }) {
  const [sought, setSought] = useState("");
  const [picked, setPicked] = useState(/** @type {string[]} */ ([]));
  const found = choices.filter(({ label }) => matches(label, sought));
  const offered = found.slice(0, MOST_OFFERED);
  const chosen = choices.filter(({ value }) => picked.includes(value));
  const shown = choices.filter((each) => offered.includes(each) || chosen.includes(each));
  const hint =
    found.length > offered.length
      ? `Type part of a name to find the other ${found.length - offered.length}.`
      : !found.length && "Nobody is called that.";
  return html`<${TextField} label="Find by name" path="pick?" value=${sought} onChange=${setSought} />
    <${SeveralField} label=${question} path="pick" hint=${hint} choices=${shown.map(({ value, label }) => [value, label])} value=${picked} onChange=${setPicked} />
    ${chosen.length > 0 && html`<button type="button" class="primary" onClick=${() => onPick(chosen)}>Read ${counted(chosen.length, "combatant")}</button>`}`;
}
