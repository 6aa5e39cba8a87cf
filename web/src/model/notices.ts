// Short messages about things that the user has just asked for.
import { signal } from "@preact/signals";
import { failureOf } from "../api/client";

export const notice = signal<{ text: string; isBad: boolean } | undefined>(undefined);
let timer = 0;

/** A bad one stays until it is dismissed. */
export function tell(text: string, isBad = false): void {
  notice.value = { text, isBad };
  clearTimeout(timer);
  if (!isBad) timer = window.setTimeout(() => (notice.value = undefined), 6000);
}

/** Tells the user if the work fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((thrown: unknown) => {
    tell(thrown instanceof DOMException ? thrown.message : failureOf(thrown).message, true);
  });
}
