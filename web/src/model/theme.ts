// Light or dark: the system's, until the user chooses.
import { effect, signal } from "@preact/signals";

const system = matchMedia("(prefers-color-scheme: dark)");
const preferred = (): string =>
  localStorage.getItem("theme") ?? (system.matches ? "dark" : "light");
const theme = signal(preferred());

system.addEventListener("change", () => (theme.value = preferred()));
effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export const currentTheme = (): string => theme.value;

export function switchTheme(): void {
  localStorage.setItem("theme", theme.value === "dark" ? "light" : "dark");
  theme.value = preferred();
}

/** One of the style sheet's colours, for a canvas. */
export const colour = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
