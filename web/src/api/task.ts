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

  /** One that needs no replay is `quick`. */
  constructor(
    readonly request: Request,
    private readonly pace: "quick" | "lengthy" = "lengthy",
  ) {}

  // The server answers a capture's lengthy requests in turn. If they waited there, they could take
  // all six of the connections that a browser allows it, and the page would stand still.
  private async ask(signal: AbortSignal): Promise<T> {
    const work = (): Promise<T> => send<T>(this.request, signal);
    const owner = this.request.path.replace(/[^/]*$/, "");
    return await (this.pace === "quick"
      ? work()
      : navigator.locks.request(owner, { signal }, work));
  }

  async start(): Promise<void> {
    this.controller?.abort();
    const controller = (this.controller = new AbortController());
    this.state.value = { running: true };
    const outcome = await this.ask(controller.signal).then(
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

  /** If it runs, stops it as if it had never been started. */
  abandon(): void {
    if (!this.state.peek().running) return;
    this.cancel();
    this.controller = undefined;
    this.state.value = {};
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
    old.abandon();
    kept.delete(oldKey);
  }
  return task as Task<T>;
}
