// The lines of the event tree.
import { markerPath, type Action } from "../model/frame";

export interface Line {
  depth: number;
  /** The actions that it stands for. */
  first: number;
  end: number;
  /** For a stretch of actions under one marker. */
  group?: { marker: number; key: string; isOpen: boolean };
}

/** A filter opens every group that has a match. */
export function outline(
  actions: readonly Action[],
  names: readonly { name: string }[],
  closed: ReadonlySet<string>,
  filter: string,
): Line[] {
  const wanted = filter.trim().toLowerCase();
  const has = (name: string): boolean => name.toLowerCase().includes(wanted);
  const lines: Line[] = [];
  const open: { line: Required<Line>; isListed: boolean }[] = [];
  let marker = 0;
  let markerMatches = false;
  for (const [index, action] of actions.entries()) {
    if (action.marker !== marker) {
      marker = action.marker;
      const path = markerPath(marker);
      const shared = open.findIndex(({ line }, depth) => line.group.marker !== path[depth]);
      if (shared >= 0) open.length = shared;
      for (const each of path.slice(open.length)) {
        const key = `${index}/${each}`;
        const group = { marker: each, key, isOpen: wanted !== "" || !closed.has(key) };
        open.push({
          line: { depth: open.length, first: index, end: index, group },
          isListed: false,
        });
      }
      markerMatches = path.some((each) => has(names[each]?.name ?? ""));
    }
    let isVisible =
      !wanted ||
      markerMatches ||
      has(action.call) ||
      has(action.kind) ||
      String(action.id) === wanted;
    for (const entry of open) {
      entry.line.end = index + 1;
      if (isVisible && !entry.isListed) lines.push(entry.line);
      entry.isListed ||= isVisible;
      isVisible &&= entry.line.group.isOpen;
    }
    if (isVisible) lines.push({ depth: open.length, first: index, end: index + 1 });
  }
  return lines;
}
