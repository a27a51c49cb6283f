// Light or dark: the system's choice, until the player makes another.

import { onPress, part } from "./dom.js";

const KEY = "quinta-theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement.dataset;

const isDark = () => (root.theme ? root.theme === "dark" : system.matches);

function showState() {
  part("theme").ariaPressed = `${isDark()}`;
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // A browser may refuse storage. The choice then lasts as long as the page.
  }
}

export function setUpTheme() {
  withStorage((storage) => (root.theme = storage.getItem(KEY) ?? ""));
  showState();
  system.addEventListener("change", showState);
  onPress("theme", () => {
    const theme = isDark() ? "light" : "dark";
    root.theme = theme;
    withStorage((storage) => storage.setItem(KEY, theme));
    showState();
  });
}
