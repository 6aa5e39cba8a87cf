// What the queries return, as far as the page uses it.

/** NaN and the infinities come as words. */
export type Real = number | "nan" | "inf" | "-inf";
export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export const kinds = ["draw", "clear", "dispatch", "copy", "present"] as const;
export type Kind = (typeof kinds)[number];

export interface Shelved {
  number: number;
  name: string;
  cause: string;
  bytes: number;
}

export interface Driver {
  vendor: string;
  renderer: string;
  version: string;
}

export interface Info {
  api: string;
  frames: number;
  first_frame: number;
  calls: number;
  errors: number;
  threads: number;
  cpu_ns: number;
  bytes: number;
  actions: Record<Kind, number>;
  presented: { width: number; height: number } | null;
  driver: Driver;
  window_system: string;
  program: string;
  created: string;
  incomplete: string[];
  hidden_extensions: string[];
}

export interface Verification {
  grade: "exact" | "within_tolerance" | "diverged" | "incomplete";
  compared: number;
  differing: number;
  reasons: string[];
  driver: Driver;
}

export interface TraceLines {
  from: number;
  length: number;
  lines: {
    id: number;
    name: string;
    kind: Kind | null;
    text: string;
    thread: number;
    cpu_ns: number;
    error?: string;
  }[];
}

export interface Reference {
  id: number;
  kind: string;
  label: string;
}

export interface Resource extends Reference {
  bytes: number;
  name: number;
  format: string;
  width?: number;
  height?: number;
  depth?: number;
  levels?: number;
  samples?: number;
}

export interface Pixels {
  width: number;
  height: number;
  channels: number;
  components: number;
  type: "uint8" | "float32" | "int32" | "uint32";
}

export interface Picture {
  width: number;
  height: number;
  format: string;
  event: number;
  resource: number | null;
  aspect: string;
  mip: number;
  layer: number;
  face: string | null;
  mips: number;
  layers: number;
  samples: number;
  overlay?: string;
  legend?: string;
  pixels: Pixels;
}

export interface Statistics {
  statistics: {
    channel: string;
    min: number | null;
    max: number | null;
    nan: number;
    histogram: number[];
  }[];
}

export interface Fragment {
  primitive: number | null;
  back: boolean;
  depth: Real | null;
  output: Real[] | null;
  passed: boolean;
  failed: string | null;
}

export interface Touch {
  event: number;
  call: string;
  marker: string;
  /** Within a call of display lists. */
  part?: number;
  passed: boolean;
  failed: string | null;
  masked: boolean;
  before: Real[] | null;
  after: Real[] | null;
  depth: { before: Real; after: Real } | null;
  stencil: { before: Real; after: Real } | null;
  fragments: Fragment[] | null;
}

export interface History {
  pixel: [number, number];
  history: Touch[];
}

export interface Why {
  event: number;
  visible: boolean;
  cause: string | null;
  message: string;
  other_event: number | null;
  pixel: [number, number] | null;
}

export type Shader = JsonObject & {
  stage: string;
  source?: string;
  source_origin?: string;
  language?: string;
  disassembly?: string;
};

export interface Change {
  path: string;
  name: string;
  old: Json;
  new: Json;
}

export type State = JsonObject & {
  event: number;
  kind: Kind | null;
  previous_event: number | null;
  shaders?: Shader[];
  /** The API's own words for some paths. */
  titles?: Record<string, string>;
  faults?: Record<string, string>;
};

export type Figures = Record<string, number | null>;

export interface Profile {
  passes: number;
  repeats: number;
  timing: string;
  warnings: string[];
  driver: Driver;
  counters: { name: string; unit: string; source: string }[];
  total: Figures;
  events: {
    id: number;
    kind: Kind;
    call: string;
    marker: string;
    counters: Figures;
    spread?: Figures;
  }[];
  markers: { marker: string; name: string; depth: number; actions: number; counters: Figures }[];
  buckets: Record<
    "shader" | "target" | "texture",
    { resource: number | null; label: string; actions: number; counters: Figures }[]
  >;
}

export interface Counter {
  name: string;
  unit: string;
  source: string;
  available: boolean;
  description: string;
  formula: string | null;
  includes: string | null;
  excludes: string | null;
  relatives: string[];
  reason?: string;
}
