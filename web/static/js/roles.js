// For a page that only the control link may use.

import { asProblem, request } from "./api.js";
import { problemCard } from "./connection.js";
import { t } from "./i18n.js";

/** Null for a reader who may control, and otherwise a function that gives the card that says why not. */
export async function barToControl() {
  const { role, problem } = await request("/server").catch(asProblem);
  return role === "control" ? null : () => problemCard(problem ?? t("connection.control-only"));
}
