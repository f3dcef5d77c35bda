// The forecast panel. A form with data-stream is answered by a stream of fragments, and closing that stream stops
// the work. The forecast starts afresh after each edit; a balance or a sweep, when it is asked for.

import { morphAll } from "../morph.js";
import { notify } from "../swap.js";

const panel = document.getElementById("forecast-panel");
const forecast = document.getElementById("forecast-form");
const streams = new Map();

function stop(form) {
  streams.get(form)?.close();
  streams.delete(form);
  form.removeAttribute("data-running");
}

function start(form) {
  stop(form);
  const query = new URLSearchParams([...new FormData(forecast), ...new FormData(form)]);
  const source = new EventSource(`${form.dataset.stream}?${query}`);
  streams.set(form, source);
  form.setAttribute("data-running", "");
  source.addEventListener("message", ({ data }) => morphAll(data));
  source.addEventListener("done", () => stop(form));
  // Left alone, the browser would connect again and start the work over.
  source.addEventListener("error", () => {
    stop(form);
    notify("The forecast was cut off, so its figures may be out of date. Reload the page.", { alarm: true });
  });
}

const stopAll = () => [...streams.keys()].forEach(stop);

function restart() {
  stopAll();
  // The mark goes when the result is next drawn.
  document.getElementById("forecast-result").setAttribute("data-stale", "");
  start(forecast);
}

// Capturing, so that swap.js leaves these forms alone.
panel.addEventListener(
  "submit",
  (event) => {
    if (!event.target.dataset.stream) return;
    event.preventDefault();
    start(event.target);
  },
  { capture: true },
);
panel.addEventListener("change", ({ target }) => target.matches("[data-stand-in]") && restart());
panel.addEventListener("swapped", ({ target }) => target.matches("[data-figures]") && restart());
panel.addEventListener("click", ({ target }) => target.matches("[data-stop]") && stop(target.form));

document.addEventListener("forecast-wanted", restart);
document.addEventListener("forecast-unwanted", stopAll);
if ("start" in panel.dataset) restart();
