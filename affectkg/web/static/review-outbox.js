// Sends the review queue's decisions, so that the reviewer never waits for the server.
//
// A request says which one decision, or none, each of some words is to have. So it can be sent
// again after a failure, and all that was decided while one was under way goes in the next.

import { pause } from "./forms.js";

const RETRY_MILLISECONDS = 2000;

export class Outbox {
  #unsaved = new Map(); // from each word to the fields of its decision
  #isSending = false;
  #whenSaved = [];

  /** Why nothing can be saved at present, or "". */
  obstacle = "";

  /**
   * `fields` go with every request. The listener's `saved(answer)` and `refused(word, problem)`
   * hear the outcomes, and `changed()` is called after each.
   */
  constructor(address, fields, listener) {
    this.address = address;
    this.fields = fields;
    this.listener = listener;
  }

  get size() {
    return this.#unsaved.size;
  }

  put(word, fields) {
    this.#unsaved.set(word, fields);
    if (!this.#isSending) this.#sendAll();
  }

  /** Resolves when everything is saved. */
  saved() {
    if (!this.size) return Promise.resolve();
    return new Promise((resolve) => this.#whenSaved.push(resolve));
  }

  /** Send the rest in a request that outlives the page. */
  sendOnLeaving() {
    if (this.size) navigator.sendBeacon(this.address, this.#body([...this.#unsaved]));
  }

  async #sendAll() {
    this.#isSending = true;
    while (this.size) {
      try {
        await this.#send([...this.#unsaved]);
        this.obstacle = "";
        this.listener.changed();
      } catch (error) {
        this.obstacle = error instanceof TypeError ? "The server does not answer." : error.message;
        this.listener.changed();
        await pause(RETRY_MILLISECONDS);
      }
    }
    this.#isSending = false;
    for (const resolve of this.#whenSaved.splice(0)) resolve();
  }

  async #send(batch) {
    const response = await fetch(this.address, { method: "POST", body: this.#body(batch) });
    if (!response.ok && response.status !== 400) throw new Error(await response.text());
    const answer = await response.json();
    if (!response.ok && batch.length > 1) {
      // A batch is stored whole or not at all, and one faulty word must not cost the others.
      for (const one of batch) await this.#send([one]);
      return;
    }
    for (const [word, fields] of batch) {
      if (this.#unsaved.get(word) !== fields) continue; // it was decided anew meanwhile
      this.#unsaved.delete(word);
      if (!response.ok) this.listener.refused(word, answer.problem);
    }
    if (response.ok) this.listener.saved(answer);
  }

  #body(batch) {
    const ofWords = batch.flatMap(([, fields]) => Object.entries(fields));
    return new URLSearchParams([...Object.entries(this.fields), ...ofWords]);
  }
}
