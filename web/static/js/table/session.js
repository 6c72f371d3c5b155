// The dashboard's one table: its latest view, and the way to send it commands.

import { request } from "../api.js";
import { namedTable, shownTable } from "../connection.js";
import { EventStream } from "../events.js";
import { closeSheet } from "../sheet.js";
import { orToast } from "../toast.js";
import { StoredGame } from "./stored-game.js";

/** The stored game that the address names, which is then corrected in place of a table's. */
export const storedGame =
  new URLSearchParams(location.search).get("game") ?? location.pathname.match(/^\/history\/([^/]+)/)?.[1] ?? null;
const storedPath = storedGame && `/games/${encodeURIComponent(storedGame)}`;

let draw = () => {};
let sending = false;

export const session = {
  stream: storedGame ? new StoredGame(() => draw(), storedPath) : new EventStream(() => draw(), namedTable),
  get view() {
    return shownTable(this.stream);
  },
  get game() {
    return this.view?.game;
  },
  get controls() {
    return this.stream.role === "control";
  },
};

export function startSession(drawPage) {
  drawWith(drawPage);
  return session.stream.open();
}

/** For a page that borrows the dashboard's forms, and has no table. */
export function drawWith(drawPage) {
  draw = drawPage;
}

/** Draw the page again, after a change to something that only this page knows. */
export function redraw() {
  draw();
}

/** A handler that makes such a change. */
export function change(action) {
  return (...given) => {
    action(...given);
    draw();
  };
}

/** Ask something about this table. Undefined, after saying why, if it was refused. */
export function askTable(path, options) {
  return orToast(request(`${tablePath()}${path}`, options));
}

function tablePath() {
  return storedPath ?? `/tables/${session.view.id}`;
}

/** Send a command meant for the view numbered `seq` (null for any), and say whether it was carried out. */
export async function send(command, seq = session.view.seq) {
  if (sending) return false;
  sending = true;
  const view = await orToast(deliver(tablePath(), { ...command, id: commandId(), expected_seq: seq }));
  sending = false;
  if (view) session.stream.accept(view);
  return Boolean(view);
}

/** Send a command from a sheet, which stays open only if it is refused. */
export async function sendAndClose(command, seq) {
  if (await send(command, seq)) closeSheet();
}

async function deliver(path, body) {
  const post = () => request(`${path}/commands`, { method: "POST", body });
  try {
    return await post();
  } catch (error) {
    // The id makes a second try safe, even if it was only the answer that got lost.
    if (error.code === "offline") return post();
    // Behind, and not told so by the stream: the socket has died quietly.
    if (error.code === "stale" && session.view?.seq === body.expected_seq) session.stream.connect();
    throw error;
  }
}

// crypto.randomUUID needs HTTPS, which a phone on the local network does not have.
function commandId() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
}
