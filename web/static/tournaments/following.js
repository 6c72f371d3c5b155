// The tournament that the address names, kept current.

import { asProblem, request } from "../js/api.js";
import { isCutOff, problemCard, waitingScreen } from "../js/connection.js";
import { linkButton } from "../js/controls.js";
import { secondsUntil } from "../js/countdown.js";
import { EventStream } from "../js/events.js";
import { t } from "../js/i18n.js";
import { drawWith, redraw } from "../js/table/session.js";
import { orToast } from "../js/toast.js";

/** However fast results come, a page asks no oftener than this. */
const REST_MS = 200;
const RETRY_MS = 2000;
const DEADLINE_CHECK_MS = 500;

export const tournamentId = location.pathname.split("/")[2];
/** Both the page's address and, under the API, the tournament's. */
export const tournamentPath = `/tournaments/${tournamentId}`;

let changesFetched = 0;
let isFetching = false;
let commandsAnswered = 0;
let isSending = false;
let drawn = {};
let nextDraw;

export const followed = {
  stream: new EventStream(heard, null, "hall"),
  view: null,
  problem: null,
  get controls() {
    return this.stream.role === "control";
  },
};

export function follow(draw) {
  drawWith(draw);
  followed.stream.open();
  let passed;
  setInterval(() => passed !== (passed = deadlinesPassed()) && draw(), DEADLINE_CHECK_MS);
}

function deadlinesPassed() {
  const round = followed.view?.rounds.at(-1);
  return [round?.grace_ends, round?.time_ends].filter((ends) => ends && secondsUntil(ends) === 0).length;
}

/** A large hall's news can come faster than it is drawn, so what has piled up is drawn once. */
function heard() {
  catchUp();
  const { connection, role, hall } = followed.stream;
  if (connection === drawn.connection && role === drawn.role && hall === drawn.hall) return;
  drawn = { connection, role, hall };
  clearTimeout(nextDraw);
  nextDraw = setTimeout(redraw);
}

async function catchUp() {
  const changes = followed.stream.deskChanges;
  if (isFetching || changes === changesFetched) return;
  isFetching = true;
  const commandsBefore = commandsAnswered;
  const answer = await request(tournamentPath).catch(asProblem);
  const isGone = answer.code === "not-found";
  const hasFailed = answer.problem && !isGone;
  // A command's answer that came meanwhile may be the newer of the two.
  if (!hasFailed && commandsBefore === commandsAnswered) {
    changesFetched = changes;
    followed.view = isGone ? null : answer;
  }
  followed.problem = answer.problem;
  redraw();
  setTimeout(
    () => {
      isFetching = false;
      catchUp();
    },
    hasFailed ? RETRY_MS : REST_MS,
  );
}

/** What stands in place of the tournament, if there is none to show. */
export function absence() {
  const { stream, view, problem } = followed;
  if (isCutOff(stream) || !(view || problem)) return waitingScreen(stream);
  return !view && problemCard(problem, linkButton(t("tournament.all"), "/tournaments"));
}

/** Send one of the desk's commands, and say whether it was carried out. */
export async function command(body) {
  if (isSending) return false;
  isSending = true;
  const view = await orToast(request(`${tournamentPath}/commands`, { method: "POST", body }));
  isSending = false;
  if (!view) return false;
  commandsAnswered++;
  followed.view = view;
  redraw();
  return true;
}
