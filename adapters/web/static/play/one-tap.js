import { asProblem } from "../api.js";
import { useFight } from "../fight/context.js";
import { useAttempt } from "../ui/load.js";
import { same } from "../ui/schema.js";
import { html, useEffect } from "../view.js";

/**
 * Buttons for commands with nothing to choose. Each holds only for the fight as it is on show.
 * One that turns out to need real dice goes on in its sheet.
 */
export function useOneTap() {
  const { send, open, refresh, state, rulings, stamp } = useFight();
  const attempt = useAttempt();
  const { problem, clear } = attempt;
  // Why a tap did nothing stays in sight beside whatever came first, and no longer.
  useEffect(() => {
    if (problem?.code !== "stale") clear();
  }, [stamp]);
  useEffect(() => {
    const timer = problem?.code === "stale" ? setTimeout(clear, 10_000) : 0;
    return () => clearTimeout(timer);
  }, [problem]);
  /** Dice that were asked for or given meanwhile make no difference to it. @param {Attempt} underWay @param {Fields} command */
  const deliver = (underWay, command) =>
    send(underWay, command, state.version).catch(async (error) => {
      if (asProblem(error).code !== "stale") throw error;
      const seen = await refresh();
      const { version } = seen.state;
      if (!same([seen.state, seen.rulings], [{ ...state, version }, rulings])) throw error;
      return send(underWay, command, version);
    });
  /** @param {Fields} command @param {OpenSheet} sheet @param {Children} label */
  function button(command, sheet, label) {
    const tap = () =>
      attempt.run((underWay) =>
        deliver(underWay, command).catch((error) => {
          const { needed } = asProblem(error);
          if (!needed) throw error;
          open({ ...sheet, given: { due: [needed] } });
        }),
      );
    return html`<button class="small" key=${command.do} aria-busy=${attempt.busy} onClick=${tap}>${label}</button>`;
  }
  return { attempt, button };
}
