// The profiler: Analyze, Timing Pass, Full Profile and Custom.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../../api/answer";
import { taskFor, type Task } from "../../api/task";
import type { Counter, Profile } from "../../api/types";
import { glanceTask, profileWords } from "../../model/frame";
import { go, text } from "../../model/place";
import { edited, plain } from "../../model/shelf";
import { Segments } from "../../parts/Controls";
import { Empty, Shown, Tasked } from "../../parts/States";
import { AnalysisReport, type Analysis } from "./Analysis";
import { CounterChoice } from "./Counters";
import { Report } from "./Report";

const modes = {
  analyze: ["Analyze", "Says what limits the frame and its costly draws, and gives advice."],
  timing: ["Timing Pass", "Times each action over several replays."],
  full: ["Full Profile", "Measures every counter that this device has. It takes many replays."],
  custom: ["Custom", "Measures the counters that you choose."],
} as const;
type Mode = keyof typeof modes;

function taskOf(mode: Mode, counters: string | undefined): Task<Profile | Analysis> {
  if (mode === "analyze") return taskFor(edited("analyze"));
  return taskFor(
    edited("profile", {
      ...profileWords,
      all: mode === "full",
      counters: mode === "custom" ? counters : undefined,
    }),
  );
}

function run(task: Task<unknown>): void {
  if (glanceTask().state.value.running) glanceTask().cancel();
  void task.start();
}

export function ProfileView(): JSX.Element {
  const mode = Object.keys(modes).find((each): each is Mode => each === text("mode")) ?? "timing";
  const chosen = text("counters");
  const [isChoosing, setChoosing] = useState(false);
  const catalogue = useAnswer<{ counters: Counter[] }>(plain("counters"), "usual");
  const task = taskOf(mode, chosen);
  const [title, purpose] = modes[mode];
  const showsChoice = mode === "custom" && (isChoosing || !chosen);

  const choose = (next: Mode): void => {
    go({ mode: next });
    setChoosing(false);
    const { value, running } = taskOf(next, chosen).state.value;
    if (next !== "custom" && !value && !running) run(taskOf(next, chosen));
  };
  const measure = (counters: string): void => {
    go({ counters });
    setChoosing(false);
    run(taskOf("custom", counters));
  };

  return (
    <>
      <div class="toolbar">
        <Segments
          label="Kind of profile"
          value={mode}
          options={Object.entries(modes).map(([name, [each]]) => [name, each])}
          onChange={(next) => choose(next as Mode)}
        />
        <span class="faint grow">{purpose}</span>
        {mode === "custom" && !showsChoice && (
          <button onClick={() => setChoosing(true)}>Choose counters</button>
        )}
        {task.state.value.value && !showsChoice && (
          <button onClick={() => run(task)}>Run again</button>
        )}
      </div>
      {showsChoice ? (
        <Shown answer={catalogue} what="Listing the counters">
          {({ counters }) => (
            <CounterChoice counters={counters} initial={chosen ?? "GPUTime"} onMeasure={measure} />
          )}
        </Shown>
      ) : (
        <Tasked
          task={task}
          what={title}
          until={
            <Empty title="Find where the time goes">
              <p>
                Other work on the GPU disturbs the figures, so pause a running program in replay
                mode first.
              </p>
              <button class="primary" onClick={() => run(task)}>
                Run {title}
              </button>
            </Empty>
          }
        >
          {(found) =>
            "bottlenecks" in found ? (
              <AnalysisReport analysis={found} />
            ) : (
              <Report
                profile={found}
                request={task.request}
                counters={catalogue.value?.counters ?? []}
              />
            )
          }
        </Tasked>
      )}
    </>
  );
}
