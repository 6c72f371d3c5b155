// A stored game that is opened to be corrected. It stands in for the event stream: no table announces it.

import { ApiError, request } from "../api.js";

export class StoredGame {
  connection = "connecting";
  role = "control";
  tables = [];
  /** Why it cannot be opened. */
  refusal = null;
  #path;
  #onChange;

  constructor(onChange, path) {
    this.#onChange = onChange;
    this.#path = path;
  }

  open() {
    this.#onChange();
    return this.connect();
  }

  accept(view) {
    this.connection = "open";
    this.tables = [view];
    this.#onChange();
  }

  async connect() {
    try {
      this.accept(await request(`${this.#path}/state`));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.refusal = error.message;
      this.#onChange();
    }
  }
}
