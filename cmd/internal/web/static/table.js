// Runs a page: sends its forms, switches its tabs and shows what the server draws.

import { Connection } from "./connection.js";
import { fitAll, replace } from "./regions.js";

const body = document.body;
const banner = /** @type {HTMLElement} */ (document.getElementById("connection"));

/** The HTML that each region was last given. @type {Map<string, string>} */
const shown = new Map();

/** When the controls last changed, from `performance.now`. */
let changedAt = -Infinity;

/** A second tap this soon after is a double tap, not an answer to what has just appeared. */
const DOUBLE_TAP_MS = 250;

let sending = false;

/** @param {string} tab */
function showTab(tab) {
  if (body.dataset.tab !== tab) {
    body.dataset.tab = tab;
    window.scrollTo(0, 0);
  }
  for (const button of document.querySelectorAll("nav button")) {
    button.setAttribute("aria-pressed", String(button.getAttribute("data-show") === tab));
  }
}

/** Names what asks for attention now: a question, its odds or a command's output. */
function focusTargets() {
  const targets = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-focus]")]);
  return new Map(targets.map((target) => [target.id || target.textContent, target]));
}

/** @param {Record<string, string>} regions */
function show(regions) {
  const before = focusTargets();
  for (const [name, html] of Object.entries(regions)) {
    const element = document.getElementById(name);
    if (element && shown.get(name) !== html) {
      shown.set(name, html);
      replace(element, html);
    }
  }
  const fresh = [...focusTargets()].findLast(([name]) => !before.has(name))?.[1];
  const typing = document.activeElement?.matches("textarea, input:not([type])") && !sending;
  if (fresh && !typing) {
    showTab("play");
    fresh.focus({ preventScroll: true });
    (fresh.matches("h2") ? fresh.closest(".card") : fresh)?.scrollIntoView({ block: "nearest" });
    fresh.scrollIntoView({ block: "nearest" });
  }
  refresh();
}

/** Redraws what the page works out for itself. */
function refresh() {
  document.title = `${document.querySelector("h1")?.textContent} · Peril`;
  document.querySelectorAll(".question").forEach(fillTray);
  fitAll();
}

/**
 * Shows the dice of the toggles that are on, each with any cost that ends its label, in brackets or after "for".
 * @param {Element} form
 */
function fillTray(form) {
  const picked = [...form.querySelectorAll(".toggles .choice:has(:checked)")].flatMap((choice) => {
    const die = choice.querySelector(".pip");
    const cost = choice.querySelector("small")?.textContent?.match(/\(.*\)$|\bfor .*$/)?.[0];
    const item = document.createElement("span");
    item.append(die?.cloneNode(true) ?? "", cost ? ` ${cost}` : "");
    return die || cost ? [item] : [];
  });
  const tray = form.querySelector(".tray");
  if (tray && tray.textContent !== picked.map((item) => item.textContent).join("")) {
    tray.replaceChildren(...picked);
  }
}

/**
 * Leaves a toggle as the only form of its option that is on.
 * @param {HTMLInputElement} pick
 */
function turnOffOtherForms(pick) {
  for (const other of pick.closest(".toggles")?.querySelectorAll("input") ?? []) {
    if (other !== pick && pick.dataset.formOf && other.dataset.formOf === pick.dataset.formOf) {
      other.checked = false;
    }
  }
}

/**
 * Returns a form's fields, with its toggles in the order in which they were turned on.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
function fieldsOf(form, button) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    if (name !== "pick") {
      fields.append(name, String(value));
    }
  }
  const picks = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name=pick]:checked")]);
  picks.sort((a, b) => Number(a.dataset.order ?? 0) - Number(b.dataset.order ?? 0));
  picks.forEach((pick) => fields.append("pick", pick.value));
  if (button instanceof HTMLButtonElement && button.name) {
    fields.set(button.name, button.value);
  }
  fields.set("seen", document.querySelector("[name=seen]")?.getAttribute("value") ?? "");
  return fields;
}

/** @param {SubmitEvent} event */
async function submit(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (sending) {
    return;
  }
  const button = event.submitter;
  const fields = fieldsOf(form, button);
  sending = true;
  body.setAttribute("aria-busy", "true");
  button?.classList.add("pressed");
  const sent = await connection.send(fields);
  sending = false;
  changedAt = performance.now();
  body.removeAttribute("aria-busy");
  button?.classList.remove("pressed");
  if (sent && form.matches(".command-line") && !document.querySelector(".notice")) {
    form.reset();
  }
  if (fields.has("choose")) {
    showTab("play");
  }
  if (document.activeElement === body) {
    // The button has gone, so the keyboard starts again from what took its place.
    /** @type {HTMLElement | null} */ (document.querySelector("#play h2"))?.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }
}

const connection = new Connection(body.dataset.stamp ?? "", show, (trouble) => {
  if (banner.textContent !== trouble) {
    banner.textContent = trouble;
  }
});

document.addEventListener("submit", submit);

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const tab = target.closest("[data-show]")?.getAttribute("data-show");
  if (tab) {
    showTab(tab);
  } else if (event.detail > 0 && target.closest("button") && performance.now() - changedAt < DOUBLE_TAP_MS) {
    event.preventDefault();
  }
});

document.addEventListener("change", (event) => {
  if (event.target instanceof HTMLInputElement && event.target.name === "pick") {
    event.target.dataset.order = String(performance.now());
    turnOffOtherForms(event.target);
    refresh();
  }
});

window.addEventListener("resize", fitAll);
window.addEventListener("load", fitAll);
refresh();
connection.start();
