// The service words a refusal for whoever wrote the request. A form has no paths or parameters, so they are taken out.

import { labelled, spaced } from "./words.js";

/** @type {Record<string, string>} */
const BY_CODE = {
  unavailable: "Tussle’s store did not answer.",
  rate_limited: "That was too much at once. Wait a second, and try again.",
  stale: "Something else happened first, so nothing was done.",
};

/** @type {[RegExp, string][]} */
const REWORDINGS = [
  [/ Required: .*$/, ""],
  [/ Each roll is named by the combatant's id\./, ""],
  [/ from -1,000,000 to 1,000,000/, ""],
  [/ from (\d+) to 1,000,000(?!, not \d)/, " of $1 or more"],
  [/a combatant's name or id/, "a combatant"],
  [/^The body is over this route's limit of (\d+) MiB/, "That is too large. The most that can be read is $1 MB"],
  [/, so leave \w+ out\. The GM can allow it with .*$/, ". The GM can allow it under House rules."],
  [/Write it like .*$/, "Type each face, or paste a dice roller’s line."],
  [/send it with dice: service/, "let Tussle roll"],
  [/ A die that exploded is a list of its own.*$/, ""],
];

/** A name of the rules, such as `break_free`. What is in quotes was typed by someone, and stays. */
const NAME = /(?<![\w'"])[a-z]+(?:_[a-z\d]+)+(?![\w'"])/g;

/** @param {string} message */
export const reworded = (message) =>
  REWORDINGS.reduce((text, [written, said]) => text.replace(written, said), message).replace(NAME, spaced);

/** @param {import("./api.js").Problem} problem @param {boolean} [atField] It is shown beside the field that it names. */
export function inPlainWords({ code, field, message }, atField = false) {
  if (Object.hasOwn(BY_CODE, code)) return BY_CODE[code];
  // A message about a command within another begins with only the end of the path.
  const parts = field.split(".");
  const paths = parts.map((_, place) => parts.slice(place).join("."));
  const path = paths.find((each) => each && message.startsWith(each) && /^[ :]/.test(message.slice(each.length)));
  if (!path) return reworded(message);
  const label = labelled(parts[parts.length - 1].replace(/\[\d+\]/g, ""));
  const complaint = reworded(message.slice(path.length)).replace(/^ is missing:/, ":");
  if (!atField) return label + complaint;
  return complaint.startsWith(":") ? complaint.slice(2).replace(/^[a-z]+\b/, labelled) : `This${complaint}`;
}
