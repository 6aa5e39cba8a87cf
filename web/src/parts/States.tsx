// What stands in for an answer that is not there: empty, loading or failed.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Answer } from "../api/answer";
import { send, type Failure } from "../api/client";
import { usePolling } from "../api/poll";
import type { Task } from "../api/task";
import { edits, removeEdit } from "../model/edits";
import { hintFor } from "./hints";

export function Empty(props: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

export function Loading({ what }: { what: string }): JSX.Element {
  return (
    <div class="empty loading" role="status">
      <span class="spinner" />
      <p>{what}…</p>
    </div>
  );
}

const titles: Readonly<Record<string, string>> = {
  replay_crashed: "The replay crashed",
  replay_hung: "The replay hung",
  no_driver: "No driver can replay this",
  no_image: "There is no image here",
  no_such_resource: "It is not there at this event",
  no_shader: "There is no such shader",
  not_covered: "This draw does not cover that pixel",
  out_of_range: "That is out of range",
  bad_edit: "An edit does not fit",
  unsupported: "This cannot be shown",
  unreachable: "Drawscope has gone",
  cancelled: "Cancelled",
};

// The same question would get the same answer.
const settled = /^(usage|no_such_.*|no_image|no_shader|not_covered|out_of_range|bad_edit)$/;

export function Failed(props: {
  failure: Failure;
  retry: () => void;
  /** A way back from a selection that does not fit. */
  escape?: ComponentChildren;
}): JSX.Element {
  const { code, message } = props.failure;
  const isFault = /^replay_|^unreachable|^bad_edit/.test(code);
  const [hint, last] = [hintFor(message), edits().at(-1)];
  const mayBeEdit = isFault || message.startsWith("--edit");
  return (
    <div class={isFault ? "empty failed" : "empty"} role="alert">
      <h2>{titles[code] ?? "That could not be done"}</h2>
      <p class="message">{message}</p>
      {hint && <p>{hint}</p>}
      <div class="buttons">
        {props.escape}
        {!settled.test(code) && <button onClick={props.retry}>Try again</button>}
        {last !== undefined && mayBeEdit && (
          <button onClick={() => removeEdit(last)}>Undo the last edit</button>
        )}
      </div>
    </div>
  );
}

const latePatience = 1000;

/** What follows it answers an earlier question, and fades once that is long enough ago to mislead. */
function Busy({ what, shown }: { what: string; shown: unknown }): JSX.Element {
  const [late, setLate] = useState<unknown>(undefined);
  useEffect(() => {
    const timer = setTimeout(() => setLate(shown), latePatience);
    return () => clearTimeout(timer);
  }, [shown]);
  return <div class={late === shown ? "busy late" : "busy"} role="progressbar" aria-label={what} />;
}

export function Shown<T>(props: {
  answer: Answer<T>;
  what: string;
  escape?: ComponentChildren;
  children: (value: T) => ComponentChildren;
}): JSX.Element {
  const { value, failure, retry, loading } = props.answer;
  if (failure) return <Failed failure={failure} retry={retry} escape={props.escape} />;
  if (value === undefined) return <Loading what={props.what} />;
  return (
    <>
      {loading && <Busy what={props.what} shown={value} />}
      {props.children(value)}
    </>
  );
}

interface Job {
  capture: number | null;
  query: string;
  waiting: boolean;
  done: number;
  doing: string;
}

function Progress({ task, what }: { task: Task<unknown>; what: string }): JSX.Element {
  const [job, setJob] = useState<Job | undefined>(undefined);
  usePolling(
    async () => {
      const { jobs } = await send<{ jobs: Job[] }>({ path: "jobs" });
      setJob(
        jobs.find(
          (each) =>
            task.request.path === `captures/${each.capture ?? 0}/${each.query}` && !each.waiting,
        ),
      );
    },
    250,
    task.request.path,
  );
  return (
    <div class="empty" role="status">
      <h2>{what}</h2>
      {job?.done ? <progress value={job.done} /> : <progress />}
      <p>{job ? job.doing || "Replaying" : "Waiting for the replay"}…</p>
      <button onClick={() => task.cancel()}>Cancel</button>
    </div>
  );
}

/** Runs a task for as long as it is wanted. One that has ended keeps its answer. */
export function useTask(task: Task<unknown> | undefined): void {
  useEffect(() => {
    task?.ensure();
    return () => task?.abandon();
  }, [task]);
}

/**
 * It runs the task while it is shown. With `until`, that is shown instead until something else
 * starts the task, which then goes on.
 */
export function Tasked<T>(props: {
  task: Task<T>;
  what: string;
  until?: JSX.Element;
  children: (value: T) => ComponentChildren;
}): JSX.Element {
  const { task, until } = props;
  const { value, failure, running } = task.state.value;
  useTask(until ? undefined : task);
  if (failure) return <Failed failure={failure} retry={() => void task.start()} />;
  if (value !== undefined) return <>{props.children(value)}</>;
  return until && !running ? until : <Progress task={task} what={props.what} />;
}
