import { connect } from "./api.js";
import { Table } from "./fight/table.js";
import { pin, useRoute } from "./route.js";
import { SignIn, TurnedAway } from "./start/sign-in.js";
import { Start } from "./start/start.js";
import { followSignOut, remember, tokenFor } from "./tokens.js";
import { ignoreDoubleTaps } from "./ui/double-taps.js";
import { useLoad } from "./ui/load.js";
import { html, render, useMemo } from "./view.js";

function App() {
  const route = useRoute();
  const token = tokenFor(route.encounter);
  return token ? html`<${SignedIn} key=${token} token=${token} route=${route} />` : html`<${SignIn} />`;
}

/** @param {{token: string, route: import("./route.js").Route}} props */
function SignedIn({ token, route }) {
  const api = useMemo(() => connect(token), [token]);
  const { value: me, problem } = useLoad(async () => {
    const known = await api.get("me");
    remember({ token, encounter: known.encounter, role: known.role });
    if (known.encounter && !route.encounter) pin({ encounter: known.encounter });
    return known;
  }, []);
  if (!me) return html`<${TurnedAway} token=${token} problem=${problem} />`;
  const id = route.encounter ?? me.encounter;
  return id ? html`<${Table} key=${id} id=${id} api=${api} me=${me} route=${route} />` : html`<${Start} api=${api} />`;
}

ignoreDoubleTaps();
followSignOut();
render(html`<${App} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
