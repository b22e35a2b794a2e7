// Replaces parts of the page without losing what someone is in the middle of.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLButtonElement} Control */

/**
 * Returns a region's controls, by names that outlast a redrawing.
 * @param {Element} region
 * @returns {Map<string, Control>}
 */
function controlsOf(region) {
  const controls = new Map();
  for (const control of /** @type {NodeListOf<Control>} */ (region.querySelectorAll("input, textarea, button"))) {
    const value = control.matches("button, [type=checkbox]") ? control.value : "";
    let name = control.id || `${control.form?.id} ${control.name} ${value}`;
    while (controls.has(name)) {
      name += "+";
    }
    controls.set(name, control);
  }
  return controls;
}

/**
 * Carries over to a new control what was typed or ticked in the old one.
 * @param {Control} old
 * @param {Control} control
 */
function carryOver(old, control) {
  if (old instanceof HTMLInputElement && control instanceof HTMLInputElement && old.type === "checkbox") {
    if (old.dataset.order) {
      control.checked = old.checked;
      control.dataset.order = old.dataset.order;
    }
  } else if ("defaultValue" in old && "defaultValue" in control && old.value !== old.defaultValue) {
    control.value = old.value;
    control.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}

/**
 * Gives a region new HTML, keeping its focus, its half-typed text and what is unfolded.
 * @param {HTMLElement} region
 * @param {string} html drawn and escaped by the server
 */
export function replace(region, html) {
  const next = document.createElement("template");
  next.innerHTML = html;
  if (next.innerHTML === region.innerHTML) {
    return;
  }
  const focused = document.activeElement;
  const focusedId = region.contains(focused) && (focused?.id || focused?.closest("summary")?.parentElement?.id);
  const before = controlsOf(region);
  const unfolded = [...region.querySelectorAll("details[open]")].map((details) => details.id);

  region.replaceChildren(next.content);

  for (const id of unfolded) {
    document.getElementById(id)?.setAttribute("open", "");
  }
  if (focusedId) {
    const same = document.getElementById(focusedId);
    (same?.querySelector("summary") ?? same)?.focus({ preventScroll: true });
  }
  for (const [name, control] of controlsOf(region)) {
    const old = before.get(name);
    if (old) {
      carryOver(old, control);
    }
    if (old && old === focused) {
      control.focus({ preventScroll: true });
    }
  }
}

/** Makes the screen's panels as large as their content has room for, since nobody can scroll a television. */
export function fitAll() {
  for (const panel of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-fit]"))) {
    for (let percent = 140; percent >= 45; percent -= 5) {
      panel.style.setProperty("--fit", String(percent / 100));
      if (panel.scrollHeight <= panel.clientHeight + 1) {
        break;
      }
    }
  }
}
