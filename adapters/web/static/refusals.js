// A refusal as a person at the table reads it. The service's `complaint` has no paths, and the rest is mended here.

import { labelled, spaced } from "./words.js";

/** @type {Record<string, string>} */
const BY_CODE = {
  unavailable: "Tussle’s store did not answer.",
  rate_limited: "That was too much at once. Wait a second, and try again.",
  rolls_needed: "Only the GM is told which dice are due here. Ask the GM to enter this, or let Tussle roll.",
  stale: "Something else happened first, so nothing was done.",
};

/** Advice on how to write a request, which a form has no use for. @type {[RegExp, string][]} */
const REWORDINGS = [
  [/ Each roll is named by the combatant's id\./, ""],
  [/^The body is over this route's limit of (\d+) MiB/, "That is too large. The most that can be read is $1 MB"],
  [/, so leave \w+ out\. The GM can allow it with .*$/, ". The GM can allow it under House rules."],
];

/** The same, in the refusal of a roll whose dice the page was not told. @type {[RegExp, string][]} */
const OF_ROLLS = [
  [/ (Write it like|A die that exploded is a list) .*$/, " Type each face, or paste a dice roller’s line."],
  [/ and give (the whole roll|that die) ?.*$/, ", and add what falls after a comma."],
  [/ \(exploding\)\. Give .*$/, ". Type each face. A top face is rolled again: add what falls after a comma."],
];

/** These hold a whole command, and are no field of a form. */
const INNER_COMMANDS = ["command", "set"];

/** A name of the rules, such as `break_free`. What is in quotes was typed by someone, and stays. */
const NAME = /(?<![\w'"])[a-z]+(?:_[a-z\d]+)+(?![\w'"])/g;

/** @param {string} message */
export const reworded = (message, rewordings = REWORDINGS) =>
  rewordings.reduce((text, [written, said]) => text.replace(written, said), message).replace(NAME, spaced);

/** @param {import("./api.js").Problem} problem @param {boolean} [atField] It is shown beside the field that it names. */
export function inPlainWords({ code, field, message, omitsField }, atField = false) {
  if (Object.hasOwn(BY_CODE, code)) return BY_CODE[code];
  const parts = field.replace(/\[\d+\]/g, "").split(".");
  const isRoll = code === "invalid" && (parts.includes("rolls") || field === "fell");
  const said = reworded(message, isRoll ? OF_ROLLS : REWORDINGS);
  const needsLabel = omitsField && !atField && !INNER_COMMANDS.includes(field);
  return needsLabel ? `${labelled(parts[parts.length - 1])}: ${said}` : said;
}
