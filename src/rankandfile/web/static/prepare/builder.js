// What the builder's stat block does besides following the form.

import { addRow, firstBox, rowsCalled } from "./rows.js";

const result = document.getElementById("result");
const named = document.querySelector("[name='sheet.name']");

if (!named.value) named.focus();

// "Set by hand", under a figure, starts that figure's row among the overrides.
result.addEventListener("click", ({ target }) => {
  const name = target.dataset.override;
  if (!name) return;
  const rows = document.querySelector("[data-path='sheet.overrides']");
  const row = rowsCalled(rows, name)[0] ?? addRow(rows);
  firstBox(row).value = name;
  rows.closest("details")?.setAttribute("open", "");
  row.querySelector("[name$='.value']").focus();
});

// Reading a rule must not cost the edits that are not saved yet.
result.addEventListener("click", ({ target }) => target.closest(".rule-link")?.setAttribute("target", "rules"));

// What is written out appears below its button, which may be at the very bottom of the window.
document.addEventListener("swapped", () => result.querySelector("[data-copy]")?.scrollIntoView({ block: "nearest" }));
