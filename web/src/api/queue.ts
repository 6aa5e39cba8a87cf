// A replay answers one request at a time. Those that wait do so here, where they can be dropped
// once they are stale, and where the image that follows the hand goes first.

export type Urgency = "first" | "usual" | "idle";

interface Waiter {
  urgency: Urgency;
  since: number;
  run: () => Promise<void>;
}

const order: readonly Urgency[] = ["first", "usual", "idle"];
// Each would take the replay back to the start of the frame, in the middle of a scrub.
const idleDelay = 150;
const waiting = new Set<Waiter>();
let isBusy = false;

function next(): void {
  if (isBusy) return;
  const ready = [...waiting].filter((each) => each.since <= performance.now());
  const [waiter] = ready.sort((a, b) => order.indexOf(a.urgency) - order.indexOf(b.urgency));
  if (!waiter) {
    if (waiting.size) setTimeout(next, idleDelay / 3);
    return;
  }
  waiting.delete(waiter);
  isBusy = true;
  void waiter.run().finally(() => {
    isBusy = false;
    next();
  });
}

/** Returns a function that drops the work, unless it has begun. */
export function enqueue(urgency: Urgency, run: () => Promise<void>): () => void {
  const waiter = { urgency, run, since: urgency === "idle" ? performance.now() + idleDelay : 0 };
  waiting.add(waiter);
  queueMicrotask(next);
  return () => waiting.delete(waiter);
}
