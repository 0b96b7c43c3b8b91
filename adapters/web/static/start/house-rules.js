import { extended } from "../ui/schema.js";

/** The options that every game has, in a table's words. @param {Rules} rules */
export const houseRulesOf = ({ options }) =>
  extended(options, {
    dice: { description: undefined, "x-labels": { service: "Tussle rolls", manual: "Real dice" } },
    players_may: {
      description: undefined,
      items: {
        ...options.properties?.players_may.items,
        "x-labels": {
          type_dice: "Roll real dice",
          pass_step: "Give another figure than their own",
          speak_for_others: "Speak for the other party",
        },
      },
    },
  });
