// The one sheet that is open over a fight. It is drawn here, so that no change of view or size can close it.

import { ToolSheet } from "../play/gm-tools.js";
import { ManeuverSheet } from "../play/maneuver.js";
import { MeetingSheet } from "../play/meeting.js";
import { pushSheet, useOpenSheet } from "../route.js";
import { CorrectionSheet, NewerRulesSheet } from "../rulings/correcting.js";
import { DeedSheet } from "../rulings/revising.js";
import { Drafting, discardDrafts, draftsOf } from "../ui/drafts.js";
import { html } from "../view.js";
import { BASIS } from "./basis.js";
import { useFight } from "./context.js";
import { RenameSheet, SeatSheet } from "./seat.js";

const SHEETS = {
  maneuver: ManeuverSheet,
  meeting: MeetingSheet,
  tool: ToolSheet,
  deed: DeedSheet,
  correction: CorrectionSheet,
  newerRules: NewerRulesSheet,
  seat: SeatSheet,
  rename: RenameSheet,
};

/** @typedef {keyof typeof SHEETS} SheetKind */

/** @param {string} id @param {Me} me @param {OpenSheet} sheet */
const formOf = (id, me, { kind, about }) => JSON.stringify([id, me.role, kind, about]);

/** A sheet that was left with something typed opens as it was. Any other begins from how things stand. @param {string} id @param {Me} me @param {OpenSheet} sheet */
export function openSheet(id, me, sheet) {
  const form = formOf(id, me, sheet);
  if (Object.keys(draftsOf(form)).every((name) => name === BASIS)) discardDrafts(form);
  pushSheet({ ...sheet, role: me.role });
}

export function Sheets() {
  const { state, me } = useFight();
  const sheet = useOpenSheet();
  if (sheet?.role !== me.role) return null;
  const form = formOf(state.id, me, sheet);
  return html`<${Drafting.Provider} key=${form} value=${form}><${SHEETS[sheet.kind]} ...${sheet.about} ...${sheet.given} /><//>`;
}
