import { Drafting } from "../ui/drafts.js";
import { useLoad } from "../ui/load.js";
import { Refusal, Wordmark } from "../ui/parts.js";
import { html, useEffect } from "../view.js";
import { Earlier } from "./earlier.js";
import { NewFight } from "./new-fight.js";
import { SignOut } from "./roles.js";

/** The operator's first screen. @param {{api: Api}} props */
export function Start({ api }) {
  const { value: games, problem } = useLoad(async () => (await api.get("rulesets")).items, []);
  useEffect(() => {
    document.title = "Tussle";
  }, []);
  return html`<header class="bar"><div class="bar-row"><${Wordmark} /></div></header>
    <main class="start">
      <div class="stack">
        <h1>Start a fight</h1>
        <${Refusal} problem=${problem} />
        ${games && html`<${Drafting.Provider} value="new fight"><${NewFight} api=${api} games=${games} /><//>`}
      </div>
      <aside class="stack">${games && html`<${Earlier} api=${api} games=${games} />`}<${SignOut} /></aside>
    </main>`;
}
