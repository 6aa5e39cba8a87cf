// The chosen capture's actions, their times, and the event that is selected among them.
import { computed } from "@preact/signals";
import type { Packed } from "../api/client";
import { Task, taskFor } from "../api/task";
import type { Info, Kind, Profile, Verification } from "../api/types";
import { sentence } from "../format";
import { whole } from "./place";
import { capture, edited, plain, shelf } from "./shelf";

interface Names {
  calls: { call: string; kind: Kind }[];
  markers: { name: string; parent: number }[];
}

export interface Action {
  id: number;
  call: string;
  kind: Kind;
  marker: number;
  failed: boolean;
}

interface Tasks {
  info: Task<Info>;
  actions: Task<Packed<Names>>;
  verify: Task<Verification>;
  glance: Task<Profile>;
}

// Every view needs these, so they are kept for as long as their capture is open.
const kept = new Map<number, Tasks>();
const tasks = computed((): Tasks => {
  const chosen = capture.value?.number ?? 0;
  for (const number of kept.keys())
    if (!shelf.value?.captures.some((each) => each.number === number)) kept.delete(number);
  const found = kept.get(chosen) ?? {
    info: new Task<Info>(plain("info"), "quick"),
    actions: new Task<Packed<Names>>(plain("events", { binary: true }), "quick"),
    verify: new Task<Verification>(plain("verify")),
    glance: new Task<Profile>(plain("profile", { repeats: 3 })),
  };
  kept.set(chosen, found);
  return found;
});

export const infoTask = (): Task<Info> => tasks.value.info;

const stageNames = {
  tess_control: "Tessellation control",
  tess_evaluation: "Tessellation evaluation",
};
const direct3dStageNames = { tess_control: "Hull", tess_evaluation: "Domain", fragment: "Pixel" };

/** What the capture's API calls a shader stage. */
export function stageName(stage: string): string {
  const names: Readonly<Record<string, string>> = info.value?.api.startsWith("d3d")
    ? direct3dStageNames
    : stageNames;
  return names[stage] ?? sentence(stage);
}
export const actionsTask = (): Task<Packed<Names>> => tasks.value.actions;
export const verifyTask = (): Task<Verification> => tasks.value.verify;
/** A quick pass that sizes the slider, until the user asks for a profile. */
export const glanceTask = (): Task<Profile> => tasks.value.glance;
// Paged, so that the server keeps the result and its CSV has the same figures.
export const profileWords = { from: 0, fresh: true };
export const timingTask = (): Task<Profile> => taskFor(edited("profile", profileWords));

export const info = computed(() => infoTask().state.value.value);
const packed = computed(() => actionsTask().state.value.value);
export const markers = computed(() => packed.value?.about.markers ?? []);

export const actions = computed((): Action[] => {
  if (!packed.value) return [];
  const { about, buffer, offset } = packed.value;
  const words = new Uint32Array(buffer, offset);
  return Array.from({ length: words.length / 4 }, (_, index) => {
    const [id = 0, call = 0, marker = 0, failed] = words.subarray(4 * index, 4 * index + 4);
    return { id, marker, failed: failed === 1, call: "", kind: "draw", ...about.calls[call] };
  });
});

const timing = computed(() => timingTask().state.value.value ?? glanceTask().state.value.value);

/** The milliseconds before each action, and after the last. */
export const elapsed = computed((): Float64Array | undefined => {
  if (!timing.value) return undefined;
  const times = new Map(timing.value.events.map((row) => [row.id, row.counters.GPUTime ?? 0]));
  const sums = new Float64Array(actions.value.length + 1);
  actions.value.forEach(
    ({ id }, index) => (sums[index + 1] = (sums[index] ?? 0) + (times.get(id) ?? 0)),
  );
  return sums;
});

export const between = (sums: Float64Array, first: number, end: number): number =>
  (sums[end] ?? 0) - (sums[first] ?? 0);

/** How many of the first so many pass a test, if those that do come first. */
export function countWhile(length: number, passes: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const lastEvent = computed(() => {
  if (!packed.value) return undefined;
  const last = actions.value.findLast(({ kind }) => kind === "present") ?? actions.value.at(-1);
  return last?.id ?? info.value?.calls;
});
export const event = computed(() => {
  const wanted = whole("event");
  return wanted && wanted <= (info.value?.calls ?? wanted) ? wanted : lastEvent.value;
});

/** The place of the last action until the selected event, or -1. */
export const actionIndex = computed(() => {
  const all = actions.value;
  return countWhile(all.length, (index) => (all[index]?.id ?? 0) <= (event.value ?? 0)) - 1;
});

/** The selected event, if it is an action. */
export const action = computed(() => {
  const found = actions.value[actionIndex.value];
  return found?.id === event.value ? found : undefined;
});

/** The action so many before or after the selected event, or the nearest that there is. */
export function neighbour(step: number): number | undefined {
  const from = actionIndex.value + (step < 0 && !action.value ? 1 : 0);
  return actions.value[Math.max(0, Math.min(actions.value.length - 1, from + step))]?.id;
}

/** The markers that are open at an action, outermost first. */
export function markerPath(marker: number): number[] {
  const path = [];
  for (let at = marker; at; at = markers.value[at]?.parent ?? 0) path.push(at);
  return path.reverse();
}
