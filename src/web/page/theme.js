// Light or dark: the system's choice, until the player makes another.

import { onPress, part } from "./dom.js";
import { recall, remember } from "./preferences.js";

const system = matchMedia("(prefers-color-scheme: dark)");

const isDark = () => (recall("theme") ? recall("theme") === "dark" : system.matches);

function showTheme() {
  document.documentElement.dataset.theme = recall("theme");
  part("theme").ariaPressed = `${isDark()}`;
}

export function setUpTheme() {
  showTheme();
  system.addEventListener("change", showTheme);
  onPress("theme", () => {
    remember("theme", isDark() ? "light" : "dark");
    showTheme();
  });
}
