// The captures that the server has open, and the requests about the chosen one.
import { computed, signal } from "@preact/signals";
import { failureOf, send, type Failure, type Request, type Words } from "../api/client";
import type { Shelved } from "../api/types";
import { edits, shaderFiles } from "./edits";
import { go, only, text, whole } from "./place";

export const shelf = signal<{ live: boolean; captures: Shelved[] } | undefined>(undefined);
export const shelfFailure = signal<Failure | undefined>(undefined);

export const capture = computed(() => {
  const captures = shelf.value?.captures ?? [];
  // The rest of the address would not fit any other than the one that it names.
  if (text("capture") === undefined) return captures[0];
  return captures.find((each) => each.number === whole("capture"));
});

const serials = { asked: 0, shown: 0 };

export async function refreshShelf(): Promise<void> {
  const serial = ++serials.asked;
  try {
    const found = await send<NonNullable<typeof shelf.value>>({ path: "captures" });
    if (serial < serials.shown) return;
    serials.shown = serial;
    if (JSON.stringify(found) !== JSON.stringify(shelf.value)) shelf.value = found;
    shelfFailure.value = undefined;
  } catch (thrown) {
    shelfFailure.value ??= failureOf(thrown);
  }
}

export function showCapture(number: number): void {
  go(only({ capture: number, view: "image", pid: whole("pid") }));
}

/** Returns its number. */
export async function upload(file: File): Promise<number> {
  const { number } = await send<{ number: number }>({
    path: "captures",
    words: { name: file.name },
    body: file,
  });
  await refreshShelf();
  return number;
}

export async function closeCapture(number: number): Promise<void> {
  await send({ path: `captures/${number}`, method: "DELETE" });
  await refreshShelf();
}

export const shortName = ({ name }: Shelved): string => name.replace(/.*\//s, "");

/** A query as the program made the capture. */
export function plain(query: string, words: Words = {}): Request {
  return { path: `captures/${capture.value?.number ?? 0}/${query}`, words };
}

/** A query with edits. */
export function edited(query: string, words: Words = {}, chosen = edits()): Request {
  return { ...plain(query, { ...words, edit: chosen }), body: shaderFiles(chosen) };
}
