// A lengthy request, which goes on and keeps its answer while the user looks at other views.
import { signal } from "@preact/signals";
import { addressOf, failureOf, send, type Failure, type Request } from "./client";

export interface TaskState<T> {
  value?: T;
  failure?: Failure;
  running?: boolean;
}

export class Task<T> {
  readonly state = signal<TaskState<T>>({});
  private controller?: AbortController;

  constructor(readonly request: Request) {}

  async start(): Promise<void> {
    this.controller?.abort();
    const controller = (this.controller = new AbortController());
    this.state.value = { running: true };
    const outcome = await send<T>(this.request, controller.signal).then(
      (value) => ({ value }),
      (thrown: unknown) => ({ failure: failureOf(thrown) }),
    );
    if (this.controller === controller) this.state.value = outcome;
  }

  /** Starts it, unless that has been done. */
  ensure(): void {
    if (!this.controller) void this.start();
  }

  cancel(): void {
    this.controller?.abort();
  }
}

const keptLimit = 40;
const kept = new Map<string, Task<unknown>>();

export function taskFor<T>(request: Request): Task<T> {
  const key = addressOf(request);
  const task = kept.get(key) ?? new Task(request);
  kept.delete(key);
  kept.set(key, task);
  for (const [oldKey, old] of kept) {
    if (kept.size <= keptLimit) break;
    old.cancel();
    kept.delete(oldKey);
  }
  return task as Task<T>;
}
