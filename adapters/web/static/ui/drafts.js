// What is typed is kept by the tab until it is sent or given up, so it outlives a reload and Back.

import { inTab } from "../storage.js";
import { createContext, useContext, useState } from "../view.js";

/** Its value names the form whose drafts are kept within it. */
export const Drafting = createContext("");

/** @param {string} form @returns {Fields} */
export const draftsOf = (form) => JSON.parse(inTab.get(`draft.${form}`) ?? "{}");

export const draftedForms = () => inTab.keys().flatMap((key) => key.match(/^draft\.(.+)/s)?.[1] ?? []);

/** @param {string} form @param {string} name @param {Value} value Undefined takes it out. */
export function keepDraft(form, name, value) {
  const drafts = JSON.stringify({ ...draftsOf(form), [name]: value });
  if (drafts === "{}") discardDrafts(form);
  else inTab.set(`draft.${form}`, drafts);
}

/** @param {string} form */
export const discardDrafts = (form) => inTab.remove(`draft.${form}`);

/**
 * As `useState`, for plain data.
 * @template T
 * @param {string} name
 * @param {T} initial
 * @returns {[T, (value: T) => void]}
 */
export function useDraft(name, initial) {
  const form = useContext(Drafting);
  const [value, setValue] = useState(() => draftsOf(form)[name] ?? initial);
  /** @param {T} typed */
  function keep(typed) {
    keepDraft(form, name, typed);
    setValue(typed);
  }
  return [value, keep];
}
