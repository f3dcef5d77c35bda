// The fight screen: taps and keys become entries.

import { box, setLine } from "./command.js";
import { enter, fight, follow, inspect, post, tick, ticked } from "./entries.js";
import { focusAsked, raiseSheet, refreshTab, showing, showTab } from "./inspector.js";

const main = document.querySelector("main");
const help = document.getElementById("help");
const hasKeyboard = matchMedia("(pointer: fine)").matches;
const sending = new WeakSet();
let turn;

/** The initiative column before the first turn, if it holds scores that going on would otherwise roll over. */
function calledOut() {
  const column = document.querySelector("#pane-act #call-out");
  return column && [...column.querySelectorAll("input")].some((score) => score.value) ? column : null;
}

main.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-entry]")) return;
  event.preventDefault();
  if (submitter?.value === "next" && calledOut()) return calledOut().requestSubmit();
  if (sending.has(form)) return;
  sending.add(form);
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const accepted = await post(address, new FormData(form, submitter), fight.step);
  sending.delete(form);
  if (!accepted) return;
  if (form.matches("[data-reset]")) HTMLFormElement.prototype.reset.call(form);
  raiseSheet(false);
  const isDone = document.activeElement === document.body || form.matches(".offer, .cross-off");
  if ("asking" in fight || (hasKeyboard && isDone)) box.focus();
});

main.addEventListener("click", async (event) => {
  if (event.target.closest("[data-help]")) help.showModal();
  const chosen = event.target.closest("[data-choose]");
  if (!chosen) return;
  event.preventDefault();
  await inspect(chosen.dataset.choose);
  if (!chosen.dataset.choose) showTab(fight.unit ? "table" : "act");
  else if (!["figures", "odds"].includes(showing())) showTab("act");
  raiseSheet(true);
  if (hasKeyboard) focusAsked();
});

main.addEventListener("click", async ({ target: { dataset } }) => {
  if (!dataset.tick) return;
  await tick(dataset.tick);
  // After a first tick the board stays clear for the second.
  raiseSheet(ticked().length > 1);
  if (ticked().length > 1) showTab("act");
  if (hasKeyboard) focusAsked();
});

document.addEventListener("fight-shown", () => {
  const [, wanted, line] = fight.show.match(/^(\S*) ?(.*)/);
  if (wanted === "help") help.showModal();
  else if (wanted === "why") showWorking();
  else if (wanted) (showTab(wanted, line), raiseSheet(true));
  else refreshTab();
  if ("asking" in fight && (hasKeyboard || !document.activeElement.matches("input"))) box.focus();
  const current = document.querySelector(".unit.current");
  if (current !== turn) current?.scrollIntoView({ block: "nearest" });
  turn = current;
});

function showWorking() {
  const newest = document.querySelector("#log .newest");
  newest?.querySelectorAll("details").forEach((line) => (line.open = true));
  newest?.scrollIntoView({ block: "nearest" });
}

function inspectNeighbour(offset) {
  const keys = [...document.querySelectorAll("#board [data-choose]")].map((link) => link.dataset.choose);
  const place = keys.indexOf(fight.unit);
  inspect(keys.at(place < 0 ? Math.min(offset, 0) : (place + offset) % keys.length));
}

function shortcutFor({ key, target, altKey, shiftKey, ctrlKey, metaKey }) {
  const inBox = target.matches("input:not([type=radio], [type=checkbox]), textarea, select");
  const hasText = inBox && target.value !== "";
  if (ctrlKey || metaKey) {
    if (key === "Enter") return () => document.querySelector("#pace [value=next]").click();
    if (key.toLowerCase() === "z" && !hasText) return () => enter(shiftKey ? "redo" : "undo");
    if (key === "y" && !hasText) return () => enter("redo");
  } else if (altKey) {
    if (key === "ArrowDown" || key === "ArrowUp") return () => inspectNeighbour(key === "ArrowDown" ? 1 : -1);
  } else if (key === "Enter" && target.matches("#call-out label:not(:last-of-type) input")) {
    return () => target.closest("label").nextElementSibling.control.focus();
  } else if (key === "Escape") {
    return target === box && hasText ? () => setLine("") : () => (box.focus(), raiseSheet(false), inspect(""));
  } else if (key === "!" && !hasText && document.getElementById("broken")) {
    return () => document.querySelector("#broken button").click();
  } else if (key === "?" && !hasText) {
    return () => help.showModal();
  } else if (/^\S$/.test(key) && !inBox) {
    box.focus(); // The letter then lands in the box.
  }
}

document.addEventListener("keydown", (event) => {
  const shortcut = help.open || event.isComposing ? undefined : shortcutFor(event);
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
});

if (hasKeyboard) box.focus();
follow();
