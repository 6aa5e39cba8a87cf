// The edits that are in force. Their words are in the address, and their shaders' texts are stored
// with the tab under names that follow from the text, so that Back and Reload find them.
import { go, texts } from "./place";

export const shaderNameOf = (edit: string): string | undefined =>
  /^shader@[^=]*=(.*)$/.exec(edit)?.[1];
export const shaderText = (name: string): string | undefined =>
  sessionStorage.getItem(name) ?? undefined;

function isLost(edit: string): boolean {
  const name = shaderNameOf(edit);
  return name !== undefined && shaderText(name) === undefined;
}

export const edits = (): string[] => texts("edit").filter((edit) => !isLost(edit));
/** Those that came in an address from another tab, which has their texts. */
export const lostEdits = (): string[] => texts("edit").filter(isLost);

/** The body of a request that has these edits. */
export function shaderFiles(chosen: readonly string[]): string | undefined {
  const names = chosen.flatMap((edit) => shaderNameOf(edit) ?? []);
  if (!names.length) return undefined;
  return JSON.stringify(Object.fromEntries(names.map((name) => [name, shaderText(name) ?? ""])));
}

/** Returns the text's name. */
export async function storeShader(prefix: string, source: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(source));
  const name = `${prefix}${new DataView(digest).getBigUint64(0).toString(36)}`;
  sessionStorage.setItem(name, source);
  return name;
}

const subjectOf = (edit: string): string => edit.replace(/=.*/s, "");

/** Adds an edit in place of any to the same thing. */
export function addEdit(edit: string): void {
  go({ edit: [...edits().filter((other) => subjectOf(other) !== subjectOf(edit)), edit] });
}

export function removeEdit(edit: string): void {
  go({ edit: texts("edit").filter((other) => other !== edit) });
}
