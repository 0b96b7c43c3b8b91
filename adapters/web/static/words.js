const SMALL = new Set(["and", "of", "the"]);

const INITIALS = /\b(ac|cmb|cmd|dc|hp)\b/g;

/** @param {string} name */
export const spaced = (name) => name.replaceAll("_", " ").replace(INITIALS, (initials) => initials.toUpperCase());

/** @param {string} name */
export const labelled = (name) => spaced(name).replace(/^./, (first) => first.toUpperCase());

/** @param {string} name */
export const titled = (name) =>
  name
    .split("_")
    .map((word, place) => (place && SMALL.has(word) ? word : labelled(word)))
    .join(" ");

/** @param {number} value */
export const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Only what is certain reads as 0% or 100%. @param {number} chance */
export function percent(chance) {
  if (chance > 1e-5 && chance < 0.005) return "<1%";
  if (chance >= 0.995 && chance < 1 - 1e-5) return ">99%";
  // Two chances that make a whole must not both be rounded up.
  return Number(chance.toFixed(9)).toLocaleString("en", { style: "percent", roundingMode: "halfEven" });
}

/** @param {Names} state @param {string} who */
export const nameOf = (state, who) => (Object.hasOwn(state.combatants, who) ? state.combatants[who].name : who);

/** @param {Names} state @param {string} role */
export function roleName(state, role) {
  if (role.startsWith("player:")) return nameOf(state, role.slice("player:".length));
  return role === "spectator" ? "Spectator" : "GM";
}

/** Any value of a ruleset's own. @param {Value} value @param {State} [state] for combatants' names @returns {string} */
export function inWords(value, state) {
  if (Array.isArray(value)) return value.map((each) => inWords(each, state)).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return state && value in state.combatants ? nameOf(state, value) : spaced(value);
  if (typeof value === "number") return String(value).replace("-", "−");
  if (value === null || typeof value !== "object") return String(value ?? "");
  const { name: called, ...figures } = value;
  if (typeof called === "string")
    return Object.keys(figures).length ? `${called} (${inWords(figures, state)})` : called;
  return Object.entries(value)
    .map(([name, inner]) => `${inWords(name, state)} ${inWords(inner, state)}`)
    .join(", ");
}

/** Whether a name has each word that is sought. @param {string} name @param {string} sought */
export const matches = (name, sought) =>
  sought
    .toLowerCase()
    .split(/\s+/)
    .every((word) => name.toLowerCase().includes(word));

/** @param {string} at */
export const when = (at) => new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {{title?: string}} fight */
export const titleOf = (fight) => fight.title || "Untitled fight";

/** @param {{title?: string}} campaign */
export const campaignTitle = (campaign) => campaign.title || "Untitled campaign";

/** A fight's title within a sentence. @param {{title?: string}} [fight] */
export const quotedTitle = (fight = {}) => `“${titleOf(fight)}”`;

/** @param {number} count */
export const fightsInWords = (count) => (count ? counted(count, "fight") : "No fights yet");

/** @param {string[]} things */
export const listed = (things) => new Intl.ListFormat("en-GB").format(things);

/** Such as `2, 5–9`. @param {number[]} numbers */
export function inRanges(numbers) {
  const all = new Set(numbers);
  const sorted = numbers.toSorted((one, other) => one - other);
  const lasts = sorted.filter((each) => !all.has(each + 1));
  return sorted
    .filter((each) => !all.has(each - 1))
    .map((first, place) => (first === lasts[place] ? first : `${first}–${lasts[place]}`))
    .join(", ");
}
