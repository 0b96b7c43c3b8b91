// Damage, healing and counters. Healing has a field of its own, since a phone's number pad has no minus sign.

import { extended, namesIn, plain, settled, valuesOf } from "../ui/schema.js";
import { html } from "../view.js";
import { inWords } from "../words.js";
import { Parameters } from "./parameters.js";

const AMOUNT = { type: "integer", minimum: 0, default: 0 };

/** What cannot be read is sent as typed, for the service to say why. @param {Fields} command */
export function withHealing({ healing: typed, ...command }) {
  const [damage, healing] = [command.damage ?? 0, settled(typed, AMOUNT)];
  if (!healing || typeof damage !== "number") return command;
  return { ...command, damage: typeof healing === "number" ? damage - Math.abs(healing) : healing };
}

/** @param {import("./parameters.js").FieldsProps} props */
export function AdjustFields({ info, ...props }) {
  const combatant = props.state.combatants[props.value.target];
  const { target, damage, reason, ...others } = info.schema.properties ?? {};
  if (!damage) return html`<${Parameters} ...${props} info=${info} />`;
  /** @param {string} name */
  const present = (name) => (typeof combatant?.[name] === "number" ? `They have ${inWords(combatant[name])}. ` : "");
  const counters = namesIn({ properties: others }).filter(
    (name) => plain(valuesOf(info.schema, name)).type === "integer",
  );
  const schema = extended(
    {
      ...info.schema,
      properties: { target, damage: { ...AMOUNT, description: present("damage") }, healing: AMOUNT, ...others, reason },
    },
    Object.fromEntries(
      counters.map((name) => [
        name,
        { description: `${present(name)}${others[name].description ?? "Type +1 or −1."}` },
      ]),
    ),
  );
  return html`<${Parameters} ...${props} info=${{ ...info, schema }} />`;
}
