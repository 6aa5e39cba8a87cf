// Choosing a pixel, a vertex or a thread to debug.
import type { JSX, TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../../api/answer";
import { taskFor } from "../../api/task";
import { event, stageName } from "../../model/frame";
import { go, pickedPixel } from "../../model/place";
import { edited } from "../../model/shelf";
import { Link, Menu } from "../../parts/Controls";
import { Empty, Tasked } from "../../parts/States";
import { CheckReport, type Check } from "./Findings";
import { debugging, selection, type Selection } from "./session";

// What each stage is chosen by, with the usual values.
const stages: Readonly<Record<string, Record<string, string>>> = {
  fragment: { pixel: "0,0", primitive: "", instance: "" },
  vertex: { vertex: "0", instance: "" },
  tess_control: { primitive: "0", vertex: "0", instance: "" },
  tess_evaluation: { primitive: "0", vertex: "0", instance: "" },
  geometry: { primitive: "0", vertex: "0", instance: "" },
  compute: { group: "0,0,0", thread: "0,0,0" },
};

export function Chooser({ isCompute }: { isCompute: boolean }): JSX.Element {
  const chosen = selection();
  const offered = Object.entries(stages).filter(([name]) => (name === "compute") === isCompute);
  const wanted = chosen.stage ?? ("vertex" in chosen ? "vertex" : "fragment");
  const [first = ""] = offered.find(([name]) => name === wanted) ?? offered[0] ?? [];
  const [stage, setStage] = useState(first);
  const fields = {
    ...stages[stage],
    ...(stage === "fragment" && { pixel: pickedPixel()?.join() ?? "0,0" }),
  };
  const submit = (submission: TargetedSubmitEvent<HTMLFormElement>): void => {
    submission.preventDefault();
    const values = [...submission.currentTarget.querySelectorAll("input")].map(
      ({ name, value }) => [name, value.replaceAll(" ", "") || null] as const,
    );
    go(
      debugging(event.value, {
        ...(stage === first && { sample: chosen.sample, layer: chosen.layer }),
        stage: stage.startsWith("tess") || stage === "geometry" ? stage : null,
        ...Object.fromEntries(values),
      }),
    );
  };
  return (
    <form class="toolbar" onSubmit={submit}>
      <Menu
        label="Stage"
        value={stage}
        onChange={setStage}
        options={offered.map(([name]) => [name, stageName(name)])}
      />
      {Object.entries(fields).map(([name, usual]) => (
        <label key={`${stage} ${name}`}>
          {name}{" "}
          <input
            class="medium"
            name={name}
            required={usual !== ""}
            placeholder="any"
            pattern={usual.replaceAll(/\d+/g, " *\\d{1,9} *") || "\\d{1,9}"}
            title={`Such as ${usual || "0"}`}
            defaultValue={String((stage === first ? chosen[name] : undefined) ?? usual)}
          />
        </label>
      ))}
      <button>Debug</button>
      <span class="grow" />
      {Object.keys(chosen).length > 0 && (
        <Link button to={{ debug: null }}>
          Check the frame…
        </Link>
      )}
    </form>
  );
}

interface Invocations {
  stages: { stage: string; select: Selection[]; error?: { message: string } }[];
}

// Which stages a draw has, and which pixels it covers, can hardly be guessed.
function Suggestions(): JSX.Element {
  const { value, failure, loading } = useAnswer<Invocations>(
    edited("invocations", { event: event.value, top: 1 }),
    "idle",
  );
  if (loading) return <div class="suggestions" />;
  return (
    <div class="suggestions">
      {failure && <p class="message">{failure.message}</p>}
      {value?.stages.map(({ stage, select: [select], error }) => {
        const title = stageName(stage);
        if (!select)
          return (
            <p key={stage}>
              {title}: {error?.message ?? "it never runs."}
            </p>
          );
        const named = Object.entries(select).filter(([name]) => name in (stages[stage] ?? {}));
        return (
          <Link key={stage} button to={debugging(event.value, select)}>
            {title}: {named.map(([name, each]) => `${name} ${each ?? ""}`).join(", ")}
          </Link>
        );
      })}
    </div>
  );
}

export function Start({ runsShaders }: { runsShaders: boolean }): JSX.Element {
  const task = taskFor<Check>(edited("check"));
  return (
    <Tasked
      task={task}
      what="Checking every shader"
      until={
        <Empty title="Step through a shader">
          <p>
            {runsShaders ? "Choose what to debug above" : "Select a draw or a dispatch"}, or choose
            Debug in a pixel's history or on a vertex of the mesh.
          </p>
          {runsShaders && <Suggestions />}
          <p>
            Or look through the whole frame for races, NaNs, out-of-bounds accesses and
            uninitialised values.
          </p>
          <button onClick={() => void task.start()}>Check the frame</button>
        </Empty>
      }
    >
      {(check) => <CheckReport check={check} />}
    </Tasked>
  );
}
