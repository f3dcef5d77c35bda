// The inspector's tabs. Odds and the forecast cost work, so they follow the fight only while they show.

import { swap } from "../swap.js";
import { fight } from "./entries.js";

const inspector = document.querySelector(".inspector");
let weighing = false;
let toWeigh;
let forecastVersion;

/** The name of the tab that is showing. */
export const showing = () => inspector.querySelector("[name=tab]:checked").id.replace("tab-", "");

/** Bring up a tab. For "odds", `line` is what was typed after that word. */
export function showTab(name, line = "") {
  document.getElementById(`tab-${name}`).checked = true;
  refreshTab(line);
}

/** On a phone the inspector is a sheet over the board. */
export const raiseSheet = (up) => document.body.classList.toggle("sheet-up", up);

/** Bring the tab that is showing up to date. */
export function refreshTab(line = "") {
  const target = inspector.querySelector("#odds-of :checked")?.value ?? "";
  toWeigh = showing() === "odds" && new URLSearchParams({ unit: fight.unit, target, line });
  if (!weighing) weigh();
  const wanted = showing() === "forecast" ? fight.version : undefined;
  if (wanted !== forecastVersion) document.dispatchEvent(new Event(wanted ? "forecast-wanted" : "forecast-unwanted"));
  forecastVersion = wanted;
}

// One at a time: the server finishes even a request that is dropped, and a pile of them would hold up the newest.
async function weigh() {
  const pane = document.getElementById("pane-odds");
  weighing = true;
  for (let query; (query = toWeigh); ) {
    toWeigh = false;
    pane.setAttribute("aria-busy", "true");
    await swap(`${fight.address}/odds?${query}`);
  }
  pane.removeAttribute("aria-busy");
  weighing = false;
}

/** Put the cursor in the box that an opened offer asks the GM to fill. */
export function focusAsked(within = inspector) {
  if (showing() === "act" || within !== inspector) within.querySelector("details[open] [data-cursor]")?.focus();
}

function tickAll(boxes) {
  const ticking = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = ticking;
}

inspector.addEventListener("change", ({ target }) => target.matches("[name=tab], #odds-of input") && refreshTab());

inspector.addEventListener("click", ({ target }) => {
  if (target.closest(".closes-sheet")) raiseSheet(false);
  if (target.matches("[data-all]")) tickAll([...target.parentElement.querySelectorAll("input")]);
  // A tapped choice hands the cursor to the box, which saves a tap. One that is reached by keys keeps it.
  if (target.matches(".offer-body > .fields :is([data-all], [type=radio], [type=checkbox]):not(:focus-visible)")) {
    target.form.querySelector("input[data-cursor]:not([type=checkbox])")?.focus();
  }
  const offer = target.closest(".offer > details > summary")?.closest(".offer");
  // The fold opens only once this click has been handled.
  if (offer) setTimeout(() => focusAsked(offer));
});

document.getElementById("pick-action").addEventListener("formdata", ({ formData }) => formData.set("unit", fight.unit));
