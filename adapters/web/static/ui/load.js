import { asProblem, untilAnswered } from "../api.js";
import { useContext, useEffect, useMemo, useRef, useState } from "../view.js";
import { Drafting } from "./drafts.js";

/** @typedef {import("../api.js").Problem} Problem */

const RECONNECTED = "tussle-reconnected";

/** Takes down every message that the service did not answer. */
export const announceReconnection = () => dispatchEvent(new Event(RECONNECTED));

/**
 * Loads again when the inputs change, or until the service can be reached. The old value stays meanwhile.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} load
 * @param {unknown[]} inputs
 * @returns {{value?: T, problem?: Problem, current: boolean}}
 */
export function useLoad(load, inputs) {
  const key = JSON.stringify(inputs);
  const [loaded, setLoaded] = useState(/** @type {{value?: T, problem?: Problem, key?: string}} */ ({}));
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    untilAnswered(
      () => load(signal),
      signal,
      (problem) => setLoaded((old) => ({ ...old, problem })),
    ).then(
      (value) => signal.aborted || setLoaded({ value, key }),
      (error) => signal.aborted || setLoaded({ problem: asProblem(error), key }),
    );
    return () => stop.abort();
  }, [key]);
  return { value: loaded.value, problem: loaded.problem, current: loaded.key === key };
}

/** Something that the user sets off, and that runs once at a time. */
export function useAttempt() {
  const form = useContext(Drafting);
  const running = useRef(false);
  const gone = useMemo(() => new AbortController(), []);
  const [stage, setStage] = useState("idle");
  const [problem, setProblem] = useState(/** @type {Problem | null} */ (null));
  useEffect(() => {
    addEventListener(RECONNECTED, () => setProblem((old) => (old?.unanswered ? null : old)), { signal: gone.signal });
    return () => gone.abort();
  }, []);
  /** @param {(attempt: Attempt) => unknown} deed */
  async function run(deed) {
    if (running.current) return;
    running.current = true;
    setStage("busy");
    try {
      await deed({ form, signal: gone.signal, lostAnswer: () => setStage("unsure") });
      setProblem(null);
    } catch (error) {
      setProblem(asProblem(error));
    }
    running.current = false;
    setStage("idle");
  }
  return { busy: stage !== "idle", unsure: stage === "unsure", problem, run, clear: () => setProblem(null) };
}
