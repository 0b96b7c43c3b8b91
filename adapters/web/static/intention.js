// Doing a thing once, even when the answer is lost on its way back.

import { asProblem, Problem, randomKey, untilAnswered } from "./api.js";
import { inTab } from "./storage.js";

const UNANSWERED = "unanswered";

/**
 * An intention keeps its key until it is answered, so trying it again cannot act twice, even after a reload.
 * @param {Attempt} attempt
 * @param {unknown[]} intention All that tells it from another.
 * @param {(key: string) => Promise<Value>} send
 * @param {(key: string) => Promise<Value>} findOut Gets the answer that was lost.
 */
async function once(attempt, intention, send, findOut = send) {
  const meant = JSON.stringify(intention);
  const earlier = JSON.parse(inTab.get(UNANSWERED) ?? "{}");
  const key = earlier.meant === meant ? earlier.key : randomKey();
  inTab.set(UNANSWERED, JSON.stringify({ meant, key }));
  const answer = await send(key).catch((error) => {
    if (!asProblem(error).unanswered) throw error;
    attempt.lostAnswer();
    return untilAnswered(() => findOut(key), attempt.signal);
  });
  inTab.remove(UNANSWERED);
  return answer;
}

/** Makes a fight, a fork or a link. @param {Attempt} attempt @param {Api} api @param {string} path @param {Fields} body */
export const create = (attempt, api, path, body) =>
  once(attempt, [path, body], (key) => api.post(path, body, { "Idempotency-Key": key }));

/** What has gone already counts as deleted. @param {Attempt} attempt @param {Api} api @param {string} path */
export const remove = (attempt, api, path) =>
  once(attempt, [path], () => api.request(path, { method: "DELETE" })).catch((error) => {
    if (asProblem(error).code !== "not_found") throw error;
  });

/**
 * Sends a command that holds only at one version. It is never sent again unasked, since its moment may have passed.
 * @param {Attempt} attempt @param {Api} api @param {string} path @param {Fields} command @param {number} version
 * @returns {Promise<Result>}
 */
export const submit = (attempt, api, path, command, version) =>
  once(
    attempt,
    [path, command, version],
    (key) => api.post(`${path}/commands`, command, { "Idempotency-Key": key, "If-Match": `"${version}"` }),
    (key) =>
      api.get(`${path}/commands/${key}`).catch((error) => {
        if (asProblem(error).code !== "not_found") throw error;
        throw new Problem({ code: "never_arrived", detail: "That never reached Tussle, so nothing was done." });
      }),
  );
