// The running program, and the commands that control it (docs/live.md).
import { computed, signal } from "@preact/signals";
import { send, type Words } from "../api/client";
import { attempt, tell } from "./notices";
import { text, whole } from "./place";
import { refreshShelf, showCapture } from "./shelf";

export interface Process {
  pid: number;
  name: string;
  api: string;
  driver: string;
  window_system: string;
  state: "running" | "paused" | "ended";
  mode: "clock" | "replay" | null;
  speed: number;
  frame: number;
  width: number;
  height: number;
  hud: boolean;
  spike_ms: number | null;
  spikes_left: number;
  frame_time: Record<"fps" | "mean" | "p50" | "p95" | "p99" | "max", number> | null;
  counters: string[];
  offered_counters: { name: string; unit: string; description: string }[];
  log: string[];
}

export interface Taken {
  id: number;
  name: string;
  cause: string;
  frame: number;
  draws: number;
  bytes: number;
}

export interface Status {
  program: string;
  ended: boolean;
  exit_status: number | null;
  exception: string | null;
  signal: number | string | null;
  message: string | null;
  capture_key: string | null;
  processes: Process[];
  captures: Taken[];
  capture?: Taken | null;
  note?: string | null;
}

export const status = signal<Status | undefined>(undefined);
/** The command that is under way. */
export const pending = signal<string | undefined>(undefined);

export const process = computed(() => {
  const all = status.value?.processes ?? [];
  const busiest = all.toSorted(
    (a, b) => Number(a.state === "ended") - Number(b.state === "ended") || b.frame - a.frame,
  )[0];
  return all.find(({ pid }) => pid === whole("pid")) ?? busiest;
});

export const isAlive = (): boolean =>
  process.value !== undefined && process.value.state !== "ended";
export const pauseMode = signal("clock");
const running: string[] = [];
let commands = 0;

async function show(taken: Taken): Promise<void> {
  await refreshShelf();
  showCapture(taken.id);
}

export async function refreshStatus(): Promise<void> {
  const [before, serial] = [status.value, commands];
  const found = await send<Status>({ path: "live/status" });
  // A command's own answer is newer.
  if (serial !== commands || pending.value) return;
  status.value = found;
  const taken = found.captures.at(-1);
  if (!taken || taken.id === before?.captures.at(-1)?.id) return;
  if (
    taken.cause === "whole_run" &&
    (text("view") ?? "live") === "live" &&
    whole("capture") === undefined
  )
    await show(taken);
  else if (before)
    tell(
      `Captured ${taken.name}${taken.cause === "spike" ? ", after a spike" : ""}. It is in the list at the top.`,
    );
}

export function command(name: string, words: Words = {}): void {
  if (!isAlive()) return;
  const run = async (): Promise<void> => {
    running.push(name);
    pending.value = running[0];
    try {
      const found = await send<Status>({
        path: `live/${name}`,
        method: "POST",
        words: { pid: process.value?.pid, ...words },
      });
      // It tells only of the process that was named.
      const processes = status.value?.processes.map(
        (each) => found.processes.find(({ pid }) => pid === each.pid) ?? each,
      );
      status.value = { ...found, processes: processes ?? found.processes };
      if (found.note) tell(found.note);
      if (found.capture) await show(found.capture);
    } finally {
      commands++;
      running.splice(running.indexOf(name), 1);
      pending.value = running[0];
    }
  };
  attempt(run());
}

export function togglePause(): void {
  if (process.value?.state === "paused") command("resume");
  else command("pause", { mode: pauseMode.value });
}

export function stepFrame(): void {
  if (pending.value !== "capture") command("step");
}

export function captureFrame(): void {
  if (pending.value !== "capture") command("capture");
}
