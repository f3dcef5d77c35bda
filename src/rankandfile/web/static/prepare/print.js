// The page of cards remembers its paper, and prints at once when it is reached by a link to #print.

const YEAR_SECONDS = 365 * 24 * 60 * 60;
const paper = new URLSearchParams(location.search).get("paper");

if (paper) document.cookie = `paper=${paper}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
document.getElementById("print").addEventListener("click", () => window.print());

if (location.hash === "#print") {
  history.replaceState(null, "", location.pathname);
  window.print();
}
