// Where the user is: the one selection that links all views. It lives in the address's fragment.
import { signal } from "@preact/signals";

export type Changes = Readonly<
  Record<string, string | number | readonly string[] | undefined | null>
>;

const read = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));
const place = signal(read());
let writeTimer = 0;
let writtenAt = 0;

// Unlike "hashchange", it comes at once, before a timer could write the old place over the new.
addEventListener("popstate", () => {
  clearTimeout(writeTimer);
  place.value = read();
});

export const text = (name: string): string | undefined => place.value.get(name) ?? undefined;
export const texts = (name: string): string[] => place.value.getAll(name);

export function whole(name: string): number | undefined {
  const value = text(name);
  return value !== undefined && /^\d{1,15}$/.test(value) ? Number(value) : undefined;
}

export function pair(name: string): [number, number] | undefined {
  const [first = NaN, second = NaN] = text(name)?.split(",").map(Number) ?? [];
  return Number.isFinite(first) && Number.isFinite(second) ? [first, second] : undefined;
}

export const pickedPixel = (): [number, number] | undefined =>
  /^\d{1,9},\d{1,9}$/.test(text("pixel") ?? "") ? pair("pixel") : undefined;

// What counts within one event's work, or within one version of its shader.
const withinEvent = ["vertex", "instance", "after", "position", "focus"];
const withinShader = ["position", "focus"];

function changed(changes: Changes): URLSearchParams {
  const result = new URLSearchParams(place.value);
  const isMoved = "event" in changes && String(changes.event) !== result.get("event");
  for (const name of isMoved ? withinEvent : "edit" in changes ? withinShader : [])
    result.delete(name);
  for (const [name, value] of Object.entries(changes)) {
    result.delete(name);
    if (value === undefined || value === null) continue;
    for (const each of typeof value === "object" ? value : [value])
      result.append(name, String(each));
  }
  return result;
}

const fragmentOf = (words: URLSearchParams): string =>
  `#${words.toString().replaceAll("%2C", ",")}`;

export const linkTo = (changes: Changes): string => fragmentOf(changed(changes));

function write(): void {
  clearTimeout(writeTimer);
  writtenAt = performance.now();
  history.replaceState(null, "", fragmentOf(place.value));
}

/** A step that Back undoes. */
export function go(changes: Changes): void {
  write();
  const next = changed(changes);
  if (fragmentOf(next) !== location.hash) history.pushState(null, "", fragmentOf(next));
  place.value = next;
}

/** Part of the step that is under way, as in a drag. Browsers limit how often an address may change. */
export function slide(changes: Changes): void {
  place.value = changed(changes);
  clearTimeout(writeTimer);
  writeTimer = window.setTimeout(write, writtenAt + 100 - performance.now());
}

/** What goes back to its default when another picture is chosen. */
export const wholePicture: Changes = {
  resource: null,
  aspect: null,
  mip: null,
  layer: null,
  sample: null,
  range: null,
  overlay: null,
};

/** Forgets all that belonged to another capture. */
export function only(changes: Changes): Changes {
  return { ...Object.fromEntries([...place.value.keys()].map((name) => [name, null])), ...changes };
}
