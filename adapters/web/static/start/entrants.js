// The combatants who are about to enter a fight, typed in or read from a roster.

import { useDraft } from "../ui/drafts.js";
import { CheckField, TextField } from "../ui/form.js";
import { Icon, IconButton } from "../ui/icons.js";
import { extended, isGiven, namesIn, settled, valuesOf } from "../ui/schema.js";
import { StatFields } from "../ui/schema-fields.js";
import { html } from "../view.js";
import { Roster } from "./roster.js";

/** @param {Fields} entrant */
const isBlank = (entrant) =>
  !entrant.name?.trim() && !entrant.id && !entrant.creature?.trim() && !isGiven(entrant.stats);

/** Blank cards at the end are no mistake. @param {Fields[]} entrants @param {number} fewest */
const filled = (entrants, fewest) =>
  entrants.slice(0, Math.max(fewest, entrants.findLastIndex((each) => !isBlank(each)) + 1));

/** @param {Fields} entrant @param {Rules} rules @returns {string} */
const creatureOf = (entrant, rules) => (rules.creatures.length && entrant.creature?.trim()) || "";

/** @param {Schema} schema */
const withoutDefaults = (schema) =>
  extended(
    schema,
    Object.fromEntries(namesIn(schema).map((name) => [name, { default: undefined, "x-default": undefined }])),
  );

/** Stats that were typed for another game are kept in the form, but not sent. @param {Fields[]} entrants @param {Rules} rules */
export const settledEntrants = (entrants, rules, fewest = 1) =>
  filled(entrants, fewest).map((entrant) => {
    const stats = Object.fromEntries(
      namesIn(rules.stats).map((name) => [name, entrant.stats?.[name] ?? valuesOf(rules.stats, name)["x-initial"]]),
    );
    return settled(
      { ...entrant, creature: creatureOf(entrant, rules), stats },
      { properties: { stats: rules.stats, count: { type: "integer" } } },
    );
  });

/**
 * @param {object} props
 * @param {Api} props.api
 * @param {Rules} props.rules
 * @param {string} [props.path]
 * @param {boolean} [props.foes] They are a campaign's foes, so there may be none, or several of a kind.
 * @param {string} [props.side] The side of those who are given none.
 * @param {Fields[]} props.value
 * @param {(value: Fields[]) => void} props.onChange
 */
export function Entrants({ api, rules, path = "combatants", foes, side, value, onChange }) {
  const fewest = foes ? 0 : 1;
  const [importing, setImporting] = useDraft("importing", false);
  /** A roster's ids are left out: the form does not show them, and two rosters may share one. @param {Fields[]} read */
  function take(read) {
    const named = read.map(({ id, ...entrant }) => ({ name: id, ...entrant }));
    const all = [...value.filter((each) => !isBlank(each)), ...named];
    // A card that was waiting for someone else stays.
    onChange([...all, ...value.filter(isBlank).slice(named.length)]);
    setImporting(false);
  }
  // While a roster is being read, it may be all that there is.
  const needed = importing && value.every(isBlank) ? 0 : filled(value, fewest).length;
  const another = html`<button type="button" onClick=${() => onChange([...value, {}])}><${Icon} name="plus" />${value.length ? "Another" : "Add one"}</button>`;
  return html`<div class="buttons loose">
      ${!value.length && another}
      <button type="button" aria-expanded=${importing} onClick=${() => setImporting(!importing)}>Paste or upload</button>
    </div>
    ${importing && html`<${Roster} api=${api} rules=${rules} needed=${!needed && !foes} onRead=${take} />`}
    <div class="entrants">
      ${value.map(
        (
          entrant,
          place,
        ) => html`<${Entrant} rules=${rules} place=${place} path="${path}[${place}]" needed=${place < needed} foe=${foes} side=${side}
          value=${entrant} onChange=${(/** @type {Fields} */ each) => onChange(value.with(place, each))}
          onRemove=${value.length > fewest && (() => onChange(value.toSpliced(place, 1)))} />`,
      )}
    </div>
    ${value.length > 0 && html`<div class="buttons loose">${another}</div>`}`;
}

/** @param {{rules: Rules, place: number, path: string, needed: boolean, foe?: boolean, side?: string, value: Fields, onChange: (value: Fields) => void, onRemove?: () => void}} props */
function Entrant({ rules, place, path, needed, foe, side = "their own", value, onChange, onRemove }) {
  /** @param {string} name */
  const bound = (name) => ({
    path: `${path}.${name}`,
    value: value[name],
    onChange: (/** @type {Value} */ each) => onChange({ ...value, [name]: each }),
  });
  const creature = creatureOf(value, rules);
  const isNameless = needed && !value.name?.trim() && !value.id && !creature;
  return html`<div class="card padded stack entrant" role="group" aria-label="Combatant ${place + 1}">
    <div class="removable">
      <${TextField} label="Name" aria-required=${!creature} placeholder=${creature} objection=${isNameless && "Give them a name."} ...${bound("name")} />
      ${foe && html`<div class="how-many"><${TextField} label="How many" placeholder="1" inputmode="numeric" ...${bound("count")} /></div>`}
      ${onRemove && html`<${IconButton} name="close" label="Remove combatant ${place + 1}" onClick=${onRemove} />`}
    </div>
    ${
      rules.creatures.length > 0 &&
      (creature || !isGiven(value.stats)) &&
      html`<${TextField} label="Creature" placeholder="a monster’s name, in place of stats" examples=${rules.creatures}
        hint=${creature && "It has its printed figures, except for any that you give under More. Its traits, such as a web or Disadvantage on escapes, are left to you."} ...${bound("creature")} />`
    }
    <${StatFields} schema=${creature ? withoutDefaults(rules.stats) : rules.stats} folded=${Boolean(creature)} ...${bound("stats")} value=${value.stats ?? {}}>
      <${TextField} label="Side" placeholder=${side} ...${bound("side")} />
      <${CheckField} label="Hidden" hint="Only the GM and their own player see their stats." ...${bound("hidden")} />
    <//>
  </div>`;
}
