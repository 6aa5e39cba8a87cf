// Choosing a pixel, a vertex or a thread to debug.
import type { JSX, TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import { taskFor } from "../../api/task";
import { event } from "../../model/frame";
import { go, text } from "../../model/place";
import { edited } from "../../model/shelf";
import { Link, Menu } from "../../parts/Controls";
import { Empty, Tasked } from "../../parts/States";
import { CheckReport, type Check } from "./Findings";
import { debugging, selection } from "./session";

// What each stage is chosen by, with the usual values.
const stages: Readonly<Record<string, { title: string; fields: Record<string, string> }>> = {
  fragment: { title: "Fragment", fields: { pixel: "0,0", primitive: "" } },
  vertex: { title: "Vertex", fields: { vertex: "0", instance: "" } },
  tess_control: { title: "Tessellation control", fields: { primitive: "0", vertex: "0" } },
  tess_evaluation: { title: "Tessellation evaluation", fields: { primitive: "0", vertex: "0" } },
  geometry: { title: "Geometry", fields: { primitive: "0", vertex: "0" } },
  compute: { title: "Compute", fields: { group: "0,0,0", thread: "0,0,0" } },
};

export function Chooser({ isCompute }: { isCompute: boolean }): JSX.Element {
  const chosen = selection();
  const first = isCompute
    ? "compute"
    : "group" in chosen
      ? "fragment"
      : String(chosen.stage ?? ("vertex" in chosen ? "vertex" : "fragment"));
  const [stage, setStage] = useState(first);
  const fields = {
    ...stages[stage]?.fields,
    ...(stage === "fragment" && { pixel: text("pixel") ?? "0,0" }),
  };
  const submit = (submission: TargetedSubmitEvent<HTMLFormElement>): void => {
    submission.preventDefault();
    const values = [...submission.currentTarget.querySelectorAll("input")].map(
      ({ name, value }) => [name, value.replaceAll(" ", "") || null] as const,
    );
    go(
      debugging(event.value, {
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
        options={Object.entries(stages)
          .filter(([name]) => (name === "compute") === isCompute)
          .map(([name, { title }]) => [name, title])}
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
