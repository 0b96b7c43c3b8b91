// Sending any command: it is tied to what the person saw, asks for the dice that are due, and previews a revision.

import { asProblem, mistake } from "../api.js";
import { HEED, News, NewsButtons, useBasis } from "../fight/basis.js";
import { commandCalled, may, useFight } from "../fight/context.js";
import { gistOf, Preview } from "../rulings/preview.js";
import { discardDrafts, useDraft } from "../ui/drafts.js";
import { Form } from "../ui/form.js";
import { Icon } from "../ui/icons.js";
import { same } from "../ui/schema.js";
import { useFinish } from "../ui/sheet.js";
import { html, useState } from "../view.js";
import { nameOf, titled } from "../words.js";
import { Asking, isAnothers } from "./asking.js";
import { settledRolls } from "./typed-roll.js";

/** @typedef {import("./asking.js").Rolling} Rolling */

/**
 * @param {object} props
 * @param {Fields} props.command
 * @param {Children} props.buttons A button's value is the command's `dice`.
 * @param {string | false} [props.objection] Why it cannot be sent yet.
 * @param {boolean} [props.previewed]
 * @param {Needed[]} [props.due] The rolls to begin by asking for.
 * @param {() => void} [props.onDone] Called once the sheet has closed.
 * @param {Children} [props.children]
 */
export function CommandForm({ command, buttons, objection, previewed = false, due = [], onDone, children }) {
  const fight = useFight();
  const finish = useFinish();
  const basis = useBasis(command);
  const [rolling, setRolling] = useDraft(
    "rolling",
    /** @type {Rolling} */ ({ dice: "", asked: due, typed: {}, stamp: fight.stamp }),
  );
  const [preview, setPreview] = useState(/** @type {{result: Result, command: Fields} | null} */ (null));
  const [sending, setSending] = useState(false);
  const { asked, typed } = rolling;
  // The stream can tell of this very command before its answer comes.
  const news = sending ? [] : basis.newsIn(fight);

  /** @param {Attempt} attempt @param {string} choice */
  async function submit(attempt, choice) {
    if (choice === HEED) {
      // What has happened may call for other dice.
      back();
      return basis.accept();
    }
    if (news.length) return;
    if (objection) throw mistake("", objection);
    const dice = choice || (asked.length ? rolling.dice : "");
    const whole = preview?.command ?? withDice(command, { ...rolling, dice });
    setSending(true);
    try {
      if (previewed && !preview) await look(whole);
      else return await deliver(attempt, whole, (preview?.result ?? fight).state.version);
    } catch (error) {
      setSending(false);
      const { code, field, needed } = asProblem(error);
      if (code === "illegal" && (await fight.refresh()).state.ended)
        throw mistake("", `The fight has ended. ${fight.isGm ? "Reopen it first." : "Only the GM can reopen it."}`);
      if (lacksTarget(command, asProblem(error))) throw mistake("command.target", "Choose a target.");
      if (!needed && asked.length && field.startsWith("rolls.") && rolling.stamp !== fight.stamp) {
        back();
        throw mistake("", "The fight has moved on since those dice were asked for. Go on to see which are due now.");
      }
      if (!needed) throw error;
      if (asked.some(({ name }) => name === needed.name)) throw mistake(`rolls.${needed.name}`, "Type what fell.");
      setRolling({ ...rolling, dice, asked: [...asked, needed], stamp: fight.stamp });
    }
    setSending(false);
  }

  /** @param {Fields} whole @returns {Promise<Result>} */
  async function look(whole) {
    const result = await fight.api.post(`${fight.path}/commands`, { ...whole, preview: true }).catch((error) => {
      setPreview(null);
      throw error;
    });
    setPreview({ result, command: whole });
    return result;
  }

  /** If something came first that makes no difference to this command, it goes ahead. @param {Attempt} attempt @param {Fields} whole @param {number} version @returns {Promise<void>} */
  async function deliver(attempt, whole, version) {
    try {
      await fight.send(attempt, whole, version);
    } catch (error) {
      if (asProblem(error).code !== "stale" || attempt.signal.aborted) throw error;
      const seen = await fight.refresh();
      if (basis.newsIn(seen).length) throw error;
      const again = preview && (await look(whole));
      if (again && !same(gistOf(again), gistOf(preview.result)))
        throw mistake("", "The fight moved on meanwhile. This is the new preview: check it, and confirm again.");
      return deliver(attempt, whole, (again ?? seen).state.version);
    }
    if (attempt.signal.aborted) return discardDrafts(attempt.form);
    await finish();
    onDone?.();
  }

  function back() {
    setPreview(null);
    if (asked.length) setRolling({ ...rolling, asked: [] });
  }

  function step() {
    const backButton = html`<button type="button" key="back" onClick=${back}>Back</button>`;
    if (preview)
      return [
        html`<${Preview} result=${preview.result} />`,
        html`${backButton}<button class="primary" key="on">Confirm</button>`,
      ];
    if (!asked.length) return [children, buttons];
    const anothers = isAnothers(fight, asked[asked.length - 1], typed);
    return [
      html`<${Asking} rolling=${rolling} purpose=${purposeOf(fight, command)} paused=${sending || news.length > 0} onChange=${setRolling} />`,
      html`${backButton}${!anothers && html`<button class="primary" key="on">Enter roll</button>`}
        <button class=${anothers ? "primary" : ""} key="rest" value="service">Let Tussle roll the rest</button>`,
    ];
  }

  const [fields, onward] = step();
  return html`<${Form} onSubmit=${submit} buttons=${news.length ? html`<${NewsButtons} />` : onward} notice=${html`<${News} news=${news} />`}>
    ${fields}
  <//>`;
}

/** Only the rules know whether an inserted move can do without one, and they may name no field. @param {Fields} command @param {import("../api.js").Problem} problem */
function lacksTarget({ command: inserted }, { code, field, message }) {
  const isOfTarget = field === "command.target" || (field === "command" && /\btarget\b/.test(message));
  return code === "invalid" && isOfTarget && !inserted.target && !inserted.targets?.length;
}

/** Such as "Mica’s Grapple". @param {Fight} fight @param {Fields} command */
function purposeOf({ rules, everyone }, { do: deed, actor }) {
  const title = commandCalled(rules, deed)?.title ?? `the GM’s ${titled(deed)}`;
  return actor ? `${nameOf(everyone, actor)}’s ${title}` : title;
}

/** @param {Fields} command @param {Rolling} rolling */
function withDice(command, { dice, asked, typed }) {
  const given = Object.fromEntries(asked.map(({ name }) => [name, typed[name] ?? {}]));
  const rolls = { ...command.rolls, ...settledRolls(given) };
  return { ...command, dice: dice || command.dice, rolls: Object.keys(rolls).length ? rolls : undefined };
}

/**
 * The encounter's own way of rolling comes first.
 * @param {object} props
 * @param {string} [props.label] What to call letting Tussle roll.
 * @param {boolean} [props.byHand] This carries on a move that was begun with real dice.
 */
export function DiceButtons({ label = "Roll for me", byHand }) {
  const fight = useFight();
  const manual = byHand || fight.state.options.dice === "manual";
  const byTussle = html`<${Icon} name="dice" />${label}`;
  return html`<button class="primary">${manual ? "Roll real dice" : byTussle}</button>
    ${(manual || may(fight, "type_dice")) && html`<button value=${manual ? "service" : "manual"}>${manual ? byTussle : "Roll real dice"}</button>`}`;
}
