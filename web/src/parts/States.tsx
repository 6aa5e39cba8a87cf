// What stands in for an answer that is not there: empty, loading or failed.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Answer } from "../api/answer";
import { send, type Failure } from "../api/client";
import { usePolling } from "../api/poll";
import type { Task } from "../api/task";
import { edits } from "../model/edits";
import { go } from "../model/place";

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
  bad_edit: "An edit does not fit",
  unsupported: "This cannot be shown",
  unreachable: "Drawscope has gone",
  cancelled: "Cancelled",
};

export function Failed({ failure, retry }: { failure: Failure; retry: () => void }): JSX.Element {
  const isFault = /^replay_|^unreachable|^bad_edit/.test(failure.code);
  return (
    <div class={isFault ? "empty failed" : "empty"} role="alert">
      <h2>{titles[failure.code] ?? "That could not be done"}</h2>
      <p class="message">{failure.message}</p>
      <div class="buttons">
        <button onClick={retry}>Try again</button>
        {edits().length > 0 && <button onClick={() => go({ edit: null })}>Drop all edits</button>}
      </div>
    </div>
  );
}

export function Shown<T>(props: {
  answer: Answer<T>;
  what: string;
  children: (value: T) => ComponentChildren;
}): JSX.Element {
  const { value, failure, retry, loading } = props.answer;
  if (failure) return <Failed failure={failure} retry={retry} />;
  if (value === undefined) return <Loading what={props.what} />;
  return (
    <>
      {loading && <div class="busy" role="progressbar" aria-label={props.what} />}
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

/** It starts the task, unless there is something to show instead until the user does. */
export function Tasked<T>(props: {
  task: Task<T>;
  what: string;
  until?: JSX.Element;
  children: (value: T) => ComponentChildren;
}): JSX.Element {
  const { task, until } = props;
  const { value, failure, running } = task.state.value;
  useEffect(() => {
    if (!until) task.ensure();
  }, [task]);
  if (failure) return <Failed failure={failure} retry={() => void task.start()} />;
  if (value !== undefined) return <>{props.children(value)}</>;
  return until && !running ? until : <Progress task={task} what={props.what} />;
}
