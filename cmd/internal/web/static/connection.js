// Keeps a page in touch with its table: by an event stream while that works, and by polling while it does not.

/**
 * @typedef {object} Picture
 * @property {string} stamp the run of Peril and a rising number, with a dot between them
 * @property {Record<string, string>} regions HTML, by the id of its element
 */

const TICK_MS = 1500;

/** The server sends a heartbeat every five seconds, so a stream that is quiet for longer than this is dead. */
const SILENCE_MS = 12000;

/** How soon a stream that has closed is opened again. */
const REOPEN_MS = 3000;

/** Even with a good stream a page polls this often, which tells the table that its player is there. */
const PRESENCE_MS = 7000;

const POLL_TIMEOUT_MS = 8000;
const SEND_TIMEOUT_MS = 30000;

export class Connection {
  /** @type {EventSource | null} */
  #stream = null;
  #streaming = false;
  #heardAt = 0;
  #polledAt = Date.now();
  #polling = false;
  #troubleStays = false;
  #stamp;
  #show;
  #report;

  /**
   * @param {string} stamp of the picture that the page came with
   * @param {(regions: Record<string, string>) => void} show
   * @param {(trouble: string) => void} report is given "" when all is well
   */
  constructor(stamp, show, report) {
    this.#stamp = stamp;
    this.#show = show;
    this.#report = report;
  }

  start() {
    // A phone that has slept gives no error for the stream that died meanwhile.
    document.addEventListener("visibilitychange", () => this.#wake());
    window.addEventListener("pageshow", (event) => event.persisted && this.#wake());
    window.addEventListener("online", () => this.#wake());
    window.addEventListener("pagehide", () => this.#close());
    setInterval(() => this.#tick(), TICK_MS);
    this.#open();
  }

  /**
   * Sends a form, and reports whether the table took it. Sending one twice is safe.
   * @param {URLSearchParams} fields
   */
  async send(fields) {
    this.#troubleStays = false;
    const options = { method: "POST", body: fields, headers: { Accept: "application/json" } };
    const trouble = await this.#request("./", options, SEND_TIMEOUT_MS);
    this.#troubleStays = trouble !== "";
    this.#report(trouble ?? "That may not have reached the table. If nothing changes, try it again.");
    return trouble === "";
  }

  #wake() {
    this.#open();
    if (!document.hidden) {
      this.#poll();
    }
  }

  #tick() {
    if (document.hidden) {
      return;
    }
    if (Date.now() - this.#heardAt > (this.#stream ? SILENCE_MS : REOPEN_MS)) {
      this.#open();
    }
    if (!this.#streaming || Date.now() - this.#polledAt > PRESENCE_MS) {
      this.#poll();
    }
  }

  /** A browser allows six connections to one host, so a hidden tab holds none. */
  #open() {
    this.#close();
    if (document.hidden) {
      return;
    }
    this.#heardAt = Date.now();
    this.#stream = new EventSource("events");
    /** The stream sends only what has changed since its own last event. @type {Record<string, string>} */
    const regions = {};
    const hear = () => {
      this.#heardAt = Date.now();
      this.#streaming = true;
    };
    this.#stream.addEventListener("heartbeat", hear);
    this.#stream.addEventListener("view", (event) => {
      hear();
      const picture = /** @type {Picture} */ (JSON.parse(event.data));
      this.#take({ stamp: picture.stamp, regions: Object.assign(regions, picture.regions) });
    });
    // After an error status the browser would never try again, so the next tick does.
    this.#stream.addEventListener("error", () => this.#close());
  }

  #close() {
    this.#stream?.close();
    this.#stream = null;
    this.#streaming = false;
  }

  async #poll() {
    if (this.#polling) {
      return;
    }
    this.#polling = true;
    const trouble = await this.#request(`view?have=${this.#stamp}`, {}, POLL_TIMEOUT_MS);
    this.#polling = false;
    this.#polledAt = Date.now();
    if (!this.#troubleStays || trouble !== "") {
      this.#troubleStays = false;
      this.#report(trouble ?? "The table is out of reach. Trying again…");
    }
  }

  /**
   * Makes a request, and shows any picture that comes back.
   * @param {string} address
   * @param {RequestInit} options
   * @param {number} timeout
   * @returns {Promise<string | null>} the table's refusal, "" for none, or null if it did not answer
   */
  async #request(address, options, timeout) {
    try {
      const response = await fetch(address, { ...options, signal: AbortSignal.timeout(timeout) });
      if (response.status === 200) {
        this.#take(await response.json());
      }
      if (response.ok) {
        return "";
      }
      const fromProxy = response.status === 502 || !response.headers.get("Content-Type")?.startsWith("text/plain");
      return fromProxy ? null : (await response.text()).trim();
    } catch {
      return null;
    }
  }

  /**
   * Shows a picture, unless a later one has overtaken it.
   * @param {Picture} picture
   */
  #take(picture) {
    const [run, version] = picture.stamp.split(".");
    const [shownRun, shownVersion] = this.#stamp.split(".");
    if (run !== shownRun || Number(version) >= Number(shownVersion)) {
      this.#stamp = picture.stamp;
      this.#show(picture.regions);
      if (!this.#troubleStays) {
        this.#report("");
      }
    }
  }
}
