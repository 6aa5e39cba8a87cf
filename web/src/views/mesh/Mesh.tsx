// A draw's vertices before and after its vertex stages, in 3D and as a table.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useAnswer } from "../../api/answer";
import type { Packed, Words } from "../../api/client";
import type { Real } from "../../api/types";
import { counted, real, words as spaced } from "../../format";
import { action, info, stageName } from "../../model/frame";
import { go, slide, text, whole } from "../../model/place";
import { edited } from "../../model/shelf";
import { Link, Menu, SaveButton, Segments } from "../../parts/Controls";
import { Rows, usePage } from "../../parts/Rows";
import { Empty, Shown } from "../../parts/States";
import { debugging } from "../debug/session";
import { sceneOf, type MeshData, type Space } from "./scene";
import { Viewport } from "./Viewport";

type Values = Record<string, Real | Real[] | null | undefined>;

interface Vertex {
  index: number | null;
  instance: number | null;
  position?: Real[] | null;
  attributes?: Values;
  varyings?: Values;
}

interface Facts {
  stage: string;
  stages: string[];
  instances: number;
  draws: number;
  topology: string;
  output_topology: string;
  attributes: { name: string; components: number }[];
  varyings: { name: string; components: number }[];
}

interface Page extends Facts {
  from: number;
  lengths: { inputs: number; outputs: number };
  inputs: Vertex[];
  outputs: Vertex[];
}

const componentLimit = 16;

function Vertices({ words, side }: { words: Words; side: "inputs" | "outputs" }): JSX.Element {
  const [stretch, onScroll] = usePage();
  const answer = useAnswer<Page>(edited("mesh", { ...words, ...stretch }), "usual");
  return (
    <Shown answer={answer} what="Reading the vertices">
      {(page) => {
        const columns =
          side === "inputs"
            ? page.attributes
            : [{ name: "position", components: 4 }, ...page.varyings];
        const row = (index: number): JSX.Element => {
          const vertex = page[side][index - page.from];
          const named = vertex?.attributes ?? vertex?.varyings;
          return (
            <>
              <span class="number faint">{index}</span>
              <span class="number faint">{vertex?.index}</span>
              <span class="number faint">{vertex?.instance}</span>
              {columns.map(({ name }, column) => (
                <span key={column} class="components mono">
                  {[(side === "outputs" && !column ? vertex?.position : named?.[name]) ?? []]
                    .flat()
                    .slice(0, componentLimit)
                    .map((value, place) => (
                      <span key={place} class={typeof value === "string" ? "bad" : undefined}>
                        {real(value, real(value, 4).length > 8 ? 2 : 4)}
                      </span>
                    ))}
                </span>
              ))}
            </>
          );
        };
        return (
          <Rows
            label="Vertices"
            length={page.lengths[side]}
            row={row}
            onScroll={onScroll}
            selected={whole("vertex")}
            columns={`7ch 6ch 8ch ${columns.map(({ name, components }) => `${Math.max(7 * name.length + 14, 66 * Math.min(components, componentLimit) + 8)}px`).join(" ")}`}
            head={
              <>
                {["Vertex", "Index", "Instance"].map((name) => (
                  <span key={name} class="number">
                    {name}
                  </span>
                ))}
                {columns.map(({ name }, column) => (
                  <span key={column} class="components">
                    {name}
                  </span>
                ))}
              </>
            }
            onSelect={(vertex, isRepeat) => (isRepeat ? slide : go)({ vertex })}
          />
        );
      }}
    </Shown>
  );
}

function Mesh({ data, words }: { data: Packed<MeshData & Facts>; words: Words }): JSX.Element {
  const { stage, stages, instances, inputs, outputs } = data.about;
  const space =
    (["inputs", "outputs", "screen"] as const).find((each: Space) => each === text("space")) ??
    (inputs.positions === null ? "outputs" : "inputs");
  const [isSolid, setSolid] = useState(true);
  const scene = useMemo(() => sceneOf(data, space, info.value?.api === "vulkan"), [data, space]);
  const side = space === "inputs" ? space : "outputs";
  const { vertices } = side === "inputs" ? inputs : outputs;
  const vertex = whole("vertex");
  const each = words.instance === undefined ? vertices / instances : vertices;
  // The draws of a multi-draw may have any number of vertices and of instances.
  const isEven = words.instance !== undefined || instances < 2 || data.about.draws < 2;
  return (
    <>
      <div class="toolbar">
        <Segments
          label="Side"
          value={space}
          options={[
            ["inputs", "Inputs"],
            ["outputs", "Outputs"],
            ["screen", "On screen"],
          ]}
          onChange={(value) => go({ space: value })}
        />
        {stages.length > 1 && (
          <Menu
            label="Stage"
            value={stage}
            options={stages.map((each) => [each, stageName(each)])}
            onChange={(value) => go({ after: value })}
          />
        )}
        <button aria-pressed={isSolid} onClick={() => setSolid(!isSolid)}>
          Solid
        </button>
        {instances > 1 && (
          <label>
            Instance{" "}
            <input
              class="short"
              type="number"
              min={0}
              max={instances - 1}
              placeholder="all"
              value={whole("instance") ?? ""}
              onChange={(change) =>
                go({ instance: change.currentTarget.value || null, vertex: null })
              }
            />
          </label>
        )}
        <span class="faint grow">
          {counted(vertices, "vertex", "vertices")} as{" "}
          {spaced(side === "inputs" ? data.about.topology : data.about.output_topology)}
          {instances > 1 && `, ${counted(instances, "instance")}`}
        </span>
        {vertex !== undefined &&
          vertex < vertices &&
          (side === "inputs" || stage === "vertex") &&
          (!isEven ? (
            <button disabled title="Choose an instance first">
              Debug vertex {vertex}
            </button>
          ) : (
            <Link
              button
              to={debugging(action.value?.id, {
                vertex: vertex % each,
                instance: whole("instance") ?? (Math.floor(vertex / each) || null),
              })}
            >
              Debug vertex {vertex}
            </Link>
          ))}
        <SaveButton request={edited("mesh", { ...words, output: "mesh.glb" })} name="mesh.glb">
          glTF
        </SaveButton>
      </div>
      {scene ? (
        <Viewport
          scene={scene}
          isSolid={isSolid}
          vertex={vertex}
          onPick={(picked) => go({ vertex: picked })}
        />
      ) : (
        <Empty title={vertices ? "No positions here" : "No vertices"}>
          <p>
            {!vertices
              ? "This draw has none on this side."
              : side === "inputs"
                ? "No attribute looks like a position. Choose Outputs."
                : "This stage writes no position."}
          </p>
        </Empty>
      )}
      <div class="column vertices">
        <Vertices words={words} side={side} />
      </div>
    </>
  );
}

export function MeshView(): JSX.Element {
  const draw = action.value?.kind === "draw" ? action.value.id : undefined;
  const words = { event: draw, instance: whole("instance"), stage: text("after") };
  const answer = useAnswer<Packed<MeshData & Facts>>(
    draw === undefined ? undefined : edited("mesh", { ...words, binary: true, count: 0 }),
    "first",
  );
  if (draw === undefined)
    return (
      <Empty title="Select a draw">
        <p>Its vertices appear here, before and after its vertex stages.</p>
      </Empty>
    );
  const isNarrowed = (words.instance ?? words.stage) !== undefined;
  const escape = isNarrowed ? (
    <Link button to={{ instance: null, after: null }}>
      Show the whole draw
    </Link>
  ) : (
    /limit|unsupported/.test(answer.failure?.code ?? "") && (
      <Link button to={{ instance: 0, after: "vertex" }}>
        Try one instance's vertex stage
      </Link>
    )
  );
  return (
    <Shown answer={answer} what="Reading the mesh" escape={escape}>
      {(data) => <Mesh data={data} words={words} />}
    </Shown>
  );
}
