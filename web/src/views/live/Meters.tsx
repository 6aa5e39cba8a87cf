// A running process's frame times, actions and counters.
import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { send } from "../../api/client";
import { usePolling } from "../../api/poll";
import { kinds, type Kind } from "../../api/types";
import { duration, figure, real } from "../../format";
import type { Process } from "../../model/live";
import { Plot } from "./Plot";

interface Frames {
  counters: string[];
  frames: {
    frame: number;
    ms: number;
    disturbed: boolean;
    actions: Record<Kind, number> | null;
    counters: (number | null)[];
  }[];
}

interface Sample {
  frame: number;
  ms: number | null;
  actions: number | null;
  counters: Map<string, number | null | undefined>;
}

const shownFrames = 600;

export function Meters({ process }: { process: Process }): JSX.Element {
  const { pid, frame_time: times } = process;
  const [samples, setSamples] = useState<Sample[]>([]);
  const since = useRef(0);
  usePolling(
    async () => {
      const found = await send<Frames>({
        path: "live/frames",
        words: { pid, since: since.current, limit: shownFrames },
      });
      const added = found.frames
        .filter(({ frame }) => frame > since.current)
        .map(({ frame, ms, disturbed, actions, counters }) => ({
          frame,
          ms: disturbed ? null : ms,
          actions: actions && kinds.reduce((sum, kind) => sum + actions[kind], 0),
          counters: new Map(
            found.counters.map((name, index) => [name, disturbed ? null : counters[index]]),
          ),
        }));
      since.current = added.at(-1)?.frame ?? since.current;
      if (added.length) setSamples((earlier) => [...earlier, ...added].slice(-shownFrames));
    },
    process.state === "ended" ? 60000 : 250,
  );
  const frames = useMemo(() => samples.map(({ frame }) => frame), [samples]);

  return (
    <div class="column meters">
      <dl class="figures">
        <div>
          <dt>frames a second</dt>
          <dd>{times ? real(times.fps, 3) : "–"}</dd>
        </div>
        {(
          [
            ["p50", "median"],
            ["p95", "95th percentile"],
            ["p99", "99th percentile"],
            ["max", "longest"],
          ] as const
        ).map(([key, title]) => (
          <div key={key}>
            <dt>{title}</dt>
            <dd>{times ? duration(times[key]) : "–"}</dd>
          </div>
        ))}
      </dl>
      <div class="plots scroll">
        <Plot
          title="Frame time"
          look="draw"
          frames={frames}
          values={samples.map(({ ms }) => ms)}
          format={duration}
          levels={times ? { p50: times.p50, p99: times.p99 } : undefined}
        />
        <Plot
          title="Actions a frame"
          look="clear"
          frames={frames}
          values={samples.map(({ actions }) => actions)}
          format={(value) => figure(value, "")}
        />
        {process.counters.map((name) => {
          const unit = process.offered_counters.find((each) => each.name === name)?.unit ?? "";
          return (
            <Plot
              key={name}
              title={name}
              look="dispatch"
              frames={frames}
              values={samples.map(({ counters }) => counters.get(name) ?? null)}
              format={(value) => figure(value, unit)}
            />
          );
        })}
      </div>
    </div>
  );
}
