// The server's event stream, kept open for as long as the page is.

import { apiUrl } from "./api.js";

const RETRY_DELAYS_MS = [250, 500, 1000, 2000];
const FINAL_CLOSE_CODES = { 4401: "refused", 4404: "missing" };

export class EventStream {
  /** "connecting", "open", "reconnecting", or, for good, "refused" or "missing". */
  connection = "connecting";
  /** "watch" or "control". */
  role = "watch";
  /** With `desk`: the tables in short, and a count of the times that a tournament may have changed. */
  hall = { tables: [], connected: null };
  deskChanges = 0;
  #ids = [];
  #views = new Map();
  /** Revisions start again with the server, so they are compared only within one connection. */
  #revisions = new Map();
  #socket;
  #failures = 0;
  #retry;
  #subject;
  #onChange;

  /** Follow one table by its id, or all of them, or with `desk` the tournaments in their place. */
  constructor(onChange, table = null, desk = null) {
    this.#onChange = onChange;
    this.#subject = { table, desk };
  }

  /** The views of the tables followed, in the server's order. */
  get tables() {
    return this.#ids.map((id) => this.#views.get(id)).filter(Boolean);
  }

  open() {
    // A phone that slept holds a dead socket without knowing it.
    document.addEventListener("visibilitychange", () => document.hidden || this.connect());
    window.addEventListener("online", () => this.connect());
    this.connect();
    this.#onChange();
  }

  /** Take a table's state, from the stream or from a command's answer, whichever comes first. */
  accept(view) {
    if (view.revision <= this.#revisions.get(view.id)) return;
    this.#revisions.set(view.id, view.revision);
    this.#views.set(view.id, view);
    this.#onChange();
  }

  /** Start afresh, which brings every table's whole state. */
  connect() {
    clearTimeout(this.#retry);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    const address = new URL(apiUrl("/events", this.#subject), location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#closed(event.code);
  }

  #receive(message) {
    if (message.type === "table") return this.accept(message.table);
    if (message.type === "tournaments") this.deskChanges++;
    if (message.type === "hall") this.hall = message.hall;
    if (message.type === "hello") {
      this.connection = "open";
      this.role = message.role;
      this.#failures = 0;
      this.#revisions.clear();
    }
    this.#ids = message.tables ?? this.#ids;
    for (const id of this.#views.keys()) {
      if (this.#ids.includes(id)) continue;
      this.#views.delete(id);
      this.#revisions.delete(id);
    }
    this.#onChange();
  }

  #closed(code) {
    this.connection = FINAL_CLOSE_CODES[code] ?? "reconnecting";
    if (this.connection === "reconnecting") {
      const delay = RETRY_DELAYS_MS[this.#failures++] ?? RETRY_DELAYS_MS.at(-1);
      this.#retry = setTimeout(() => this.connect(), delay);
    }
    this.#onChange();
  }
}
