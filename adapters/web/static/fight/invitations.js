import { asProblem, connect } from "../api.js";
import { forget, invitation, keepInvitation } from "../tokens.js";
import { useLoad } from "../ui/load.js";
import { useEffect, useState } from "../view.js";
import { useFight } from "./context.js";

const RECHECK_MS = 3000;

/** A role's token, for as long as it works. Another browser can replace it unseen, so it is tried again and again. @param {string} role */
export function useInvitation(role) {
  const { api, state, me, previewing } = useFight();
  const [checks, setChecks] = useState(0);
  const again = () => setChecks((count) => count + 1);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || again(), RECHECK_MS);
    return () => clearInterval(timer);
  }, []);
  const kept = role === me.role && !previewing ? api.token : invitation(state.id, role);
  const { value: checked } = useLoad(async () => ({ token: kept, works: kept && (await works(kept)) }), [kept, checks]);
  const isChecked = checked && checked.token === kept;
  return {
    checking: Boolean(kept) && !isChecked,
    token: isChecked && checked.works ? kept : undefined,
    /** @param {string} token */
    keep(token) {
      keepInvitation(state.id, role, token);
      again();
    },
  };
}

/** @param {string} token */
async function works(token) {
  try {
    return Boolean(await connect(token).get("me"));
  } catch (error) {
    if (asProblem(error).code !== "unauthorized") throw error;
    forget(token);
    return false;
  }
}
