// Pause, step and capture, which are at hand in every view.
import type { JSX } from "preact";
import { usePolling } from "../../api/poll";
import { count } from "../../format";
import {
  captureFrame,
  isAlive,
  pending,
  process,
  refreshStatus,
  status,
  stepFrame,
  togglePause,
} from "../../model/live";
import { linkTo } from "../../model/place";

export function LiveControls(): JSX.Element {
  usePolling(status.value?.ended ? undefined : refreshStatus, 500);
  const { state, mode, frame = 0 } = process.value ?? {};
  const isOff = !isAlive() || pending.value !== undefined;
  // With its clock stopped, a program goes on presenting.
  const paused = mode === "clock" ? "Paused: clock stopped" : `Paused at frame ${count(frame)}`;
  const words =
    state === "running"
      ? "Running"
      : state === "paused"
        ? paused
        : state || status.value?.ended
          ? "Ended"
          : "Starting";
  return (
    <>
      <a
        class={`badge live ${state === "running" ? "good" : state === "paused" ? "warning" : ""}`}
        href={linkTo({ view: "live" })}
      >
        {words}
      </a>
      <div class="segments">
        <button disabled={!isAlive()} title="Key: P" onClick={togglePause}>
          {state === "paused" ? "Resume" : "Pause"}
        </button>
        <button disabled={isOff} title="One frame on (S)" onClick={stepFrame}>
          Step
        </button>
      </div>
      <button
        class="primary"
        disabled={isOff}
        title="Capture the next frame (C)"
        onClick={captureFrame}
      >
        {pending.value === "capture" ? "Capturing…" : "Capture"}
      </button>
    </>
  );
}
