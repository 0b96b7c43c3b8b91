// The fields of any command, the same whether it is played, amended or inserted.

import { presentStats, trackedStats } from "../board/combatant.js";
import { useFight } from "../fight/context.js";
import { Entrants, settledEntrants } from "../start/entrants.js";
import { Chips } from "../ui/parts.js";
import { extended, settledChanges } from "../ui/schema.js";
import { ChangeFields, SchemaFields } from "../ui/schema-fields.js";
import { html } from "../view.js";
import { labelled, titled } from "../words.js";
import { AdjustFields, withHealing } from "./adjusting.js";
import { Parameters, settledParameters, within } from "./parameters.js";

/** @typedef {import("./parameters.js").FieldsProps} Props */

/** Those whose schemas cannot say what they take. @type {Record<string, (props: Props) => Children>} */
const OWN_FIELDS = {
  add: AddFields,
  set_stats: StatsFields,
  condition: ConditionFields,
  adjust: AdjustFields,
  initiative: InitiativeFields,
};

/** @param {Props} props */
export const CommandFields = (props) => html`<${OWN_FIELDS[props.info.do] ?? Parameters} ...${props} />`;

/** @param {Fields} typed */
const entrantsIn = ({ combatant, combatants }) => combatants ?? [combatant ?? {}];

/** @param {Fields} typed @param {CommandInfo} info @param {Rules} rules @returns {Fields} */
export function settledCommand(typed, info, rules) {
  const command = { ...settledParameters(typed, info), do: info.do };
  if (info.do === "set_stats") return { ...command, stats: settledChanges(typed.stats ?? {}, rules.stats) };
  if (info.do === "adjust") return withHealing(command);
  if (info.do !== "add" || typed.combatant) return command;
  return { ...command, combatants: settledEntrants(entrantsIn(typed), rules) };
}

/** Why a command cannot be sent yet. @param {Fields} command */
export function objectionTo({ do: name, target, stats, add, remove }) {
  if (name === "set_stats" && target && !Object.keys(stats).length) return "Change a stat first.";
  return name === "condition" && target && !add && !remove && "Choose a condition to add or to remove.";
}

/** @param {Props} props */
function AddFields({ value, onChange, path }) {
  const { api, rules } = useFight();
  return html`<${Entrants} api=${api} rules=${rules} path=${within(path, "combatants")} value=${entrantsIn(value)}
    onChange=${(/** @type {Fields[]} */ combatants) => onChange({ ...value, combatant: undefined, combatants })} />`;
}

/** @param {Props} props */
function StatsFields({ info, state, value, onChange, path }) {
  const { rules } = useFight();
  const combatant = state.combatants[value.target];
  return html`<${SchemaFields} schema=${info.schema} names=${["target"]} path=${path} state=${state} value=${value}
      onChange=${(/** @type {Fields} */ now) => onChange({ ...now, stats: {} })} />
    ${
      combatant &&
      html`<${ChangeFields} schema=${rules.stats} path=${within(path, "stats")} was=${presentStats(rules, combatant)}
        foremost=${trackedStats(rules).map(([stat]) => stat)} value=${value.stats} onChange=${(/** @type {Fields} */ stats) => onChange({ ...value, stats })} />`
    }`;
}

/** @param {Props} props */
function InitiativeFields({ info, ...props }) {
  const order = {
    "x-ordered": true,
    description: "In place of rolling, tap them from first to last. The rest follow.",
  };
  const schema = info.schema.properties?.order ? extended(info.schema, { order }) : info.schema;
  return html`<${Parameters} ...${props} info=${{ ...info, schema }} />`;
}

/** @param {Props} props */
function ConditionFields({ state, value, onChange, path }) {
  const { rules } = useFight();
  const properties = {
    target: { format: "combatant" },
    remove: { enum: state.combatants[value.target]?.conditions ?? [] },
    add: { examples: rules.conditions.map(labelled), description: "One of the game’s, or your own." },
  };
  return html`<${SchemaFields} schema=${{ properties, required: ["target"] }} path=${path} state=${state} value=${value} onChange=${onChange} />
    ${
      rules.out_of_the_fight.length > 0 &&
      html`<${Chips} label="Put them out of the fight" choices=${rules.out_of_the_fight.map((each) => [labelled(each), titled(each)])}
        value=${value.add} onChange=${(/** @type {string} */ add) => onChange({ ...value, add })} />`
    }`;
}
