// The invocation that is being debugged, and what `step` says of it (docs/shader-debugger.md).
import type { Words } from "../../api/client";
import type { JsonObject, Real } from "../../api/types";
import { event } from "../../model/frame";
import { text, texts, type Changes } from "../../model/place";

export interface SourceFile {
  name: string;
  text: string;
}

export interface Variable {
  name: string;
  path?: string;
  type?: string;
  text?: string;
  count?: number;
  children?: Variable[];
  problem?: string;
}

export type Selection = Readonly<Record<string, string | number | null | undefined>>;

export interface Finding {
  kind: string;
  file: number;
  line: number;
  text: string;
  message: string;
  select: Selection;
  event?: number;
  position?: number;
  thread?: number;
  other?: { line: number; text: string } | null;
}

export interface Stop {
  stage: string;
  subject: string;
  origin: "source" | "listing" | "disassembly";
  /** The driver ran Direct3D's bytecode, and its HLSL may be known. */
  has_bytecode: boolean;
  has_hlsl: boolean;
  recompiled: boolean;
  note: string | null;
  files?: SourceFile[];
  position: number;
  reason: string;
  message: string | null;
  thread: number;
  frame: number;
  stack: { function: string; file: number; line: number }[];
  scopes: { name: string; variables: Variable[] }[];
  watches: Variable[];
  returned: Variable | null;
  breakpoints: { file?: number; line?: number; problem: string | null }[];
  threads: {
    name: string;
    state: string;
    helper: boolean;
    discarded: boolean;
    line: number | null;
    watches?: (string | null)[];
  }[];
  outputs: JsonObject;
  /** A geometry shader's vertices, with null where a primitive ends. */
  emitted?: (JsonObject | null)[];
  discarded: boolean;
  matches_driver: boolean | null;
  comparison: { message: string; differences: { name: string; interpreter: Real; driver: Real }[] };
  findings: Finding[];
}

const selectors = [
  "pixel",
  "primitive",
  "instance",
  "sample",
  "layer",
  "vertex",
  "stage",
  "group",
  "thread",
];

/** The place that opens the debugger on an invocation. */
export function debugging(at: number | undefined, selection: Selection): Changes {
  const words = Object.entries(selection).flatMap(([name, value]) =>
    value === null || value === undefined || name === "bytecode" ? [] : `${name}:${value}`,
  );
  const kept = at === event.value ? {} : { break: null, watch: null };
  const form = "bytecode" in selection ? { bytecode: 1, listing: null, break: null } : {};
  return {
    view: "debug",
    event: at,
    debug: words.join(" "),
    position: null,
    focus: null,
    ...kept,
    ...form,
  };
}

export function selection(): Selection {
  const words = (text("debug") ?? "").split(" ").map((word) => word.split(":"));
  return Object.fromEntries(words.filter(([name = ""]) => selectors.includes(name))) as Selection;
}

/** Which form of the shader runs. */
export const formWords = (): Words => ({
  listing: text("listing") !== undefined,
  bytecode: text("bytecode") !== undefined,
});

export const invocationWords = (): Words => ({
  event: event.value,
  ...selection(),
  ...formWords(),
});

// A position counts the steps of one event's invocation, and means nothing in another's.
export function position(): string | undefined {
  const [at, steps] = text("position")?.split(":") ?? [];
  return at === String(event.value) ? steps : undefined;
}

export const positioned = (
  steps: number | undefined,
  thread: number | undefined,
  frame = 0,
): Changes => ({
  position: `${event.value ?? 0}:${steps ?? 0}`,
  focus: `${thread ?? 0},${frame}`,
});

export const stopWords = (): Words => ({
  ...invocationWords(),
  position: position(),
  focus: position() && text("focus"),
  break: texts("break"),
  watch: texts("watch"),
});
