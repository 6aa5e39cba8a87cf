// The shader debugger.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useAnswer } from "../../api/answer";
import { addressOf, send } from "../../api/client";
import { enqueue } from "../../api/queue";
import { taskFor } from "../../api/task";
import { count } from "../../format";
import { action } from "../../model/frame";
import { attempt } from "../../model/notices";
import { go, slide, text, texts, whole } from "../../model/place";
import { edited } from "../../model/shelf";
import { Link, Menu, Segments } from "../../parts/Controls";
import { Editor, type LineMark } from "../../parts/Editor";
import { Shown, useTask } from "../../parts/States";
import { Chooser, Start } from "./Chooser";
import { Results } from "./Findings";
import {
  formWords,
  invocationWords,
  positioned,
  selection,
  stopWords,
  type SourceFile,
  type Stop,
} from "./session";
import { AcrossPixels, Threads } from "./Threads";
import { Variables } from "./Variables";

interface Heat {
  sampled: boolean;
  total: { instructions: number; alu: number; texture: number; memory: number };
  lines: { file: number; line: number; runs: number; instructions: number; divergent: number }[];
}

// Each with its key. Shift turns a motion round.
const motions = [
  ["reverse", "⇤", "Back to a breakpoint", "G"],
  ["back_over", "Back", "Step back", "N"],
  ["over", "Over", "Step over", "n"],
  ["in", "In", "Step in", "j"],
  ["out", "Out", "Step out", "o"],
  ["continue", "⇥", "Continue", "g"],
] as const;
const moreKeys: Readonly<Record<string, string>> = { J: "back", O: "back_out" };

function useHeat(stage: string, file: number): { marks: LineMark[]; summary?: string } {
  const { event } = invocationWords();
  const task =
    text("heat") === undefined
      ? undefined
      : taskFor<Heat>(edited("heat", { event, ...formWords(), stage }));
  useTask(task);
  const { value, failure } = task?.state.value ?? {};
  const most = value?.lines.reduce((top, { instructions }) => Math.max(top, instructions), 1) ?? 1;
  const marks = (value?.lines ?? [])
    .filter((each) => each.file === file)
    .map(({ line, runs, instructions, divergent }): LineMark => ({
      line,
      kind: "heat",
      strength: Math.sqrt(instructions / most),
      title: `Simulated: ${count(runs)} runs, ${count(instructions)} instructions, ${count(divergent)} divergent branches`,
    }));
  if (!value) return { marks, summary: task && (failure?.message ?? "Running the whole event…") };
  const { instructions, alu, texture, memory } = value.total;
  return {
    marks,
    summary: `Simulated${value.sampled ? " from a sample" : ""}: ${count(instructions)} instructions; ${count(alu)} ALU, ${count(texture)} texture, ${count(memory)} memory`,
  };
}

// A position is of one invocation of one version of a shader.
const subjectOf = (): string => addressOf(edited("step", invocationWords()));

// A shader of Direct3D's can be stepped in up to three forms.
function Forms({ stop }: { stop: Stop }): JSX.Element {
  return (
    <Segments
      label="Form"
      value={stop.origin}
      options={[
        ...(stop.has_hlsl ? [["source", "HLSL"] as const] : []),
        ["disassembly", "Bytecode"],
        ["listing", "SPIR-V"],
      ]}
      onChange={(form) =>
        go({
          bytecode: form === "disassembly" ? 1 : null,
          listing: form === "listing" ? 1 : null,
          position: null,
          break: null,
        })
      }
    />
  );
}

function Session({ files, stop }: { files: SourceFile[]; stop: Stop }): JSX.Element {
  const [moved, setMoved] = useState<Stop | undefined>(undefined);
  const [chosenFile, setChosenFile] = useState<number | undefined>(undefined);
  const cursor = useRef(1);
  const waiting = useRef(0);
  const here = stop.stack[stop.frame];
  const file = chosenFile ?? here?.file ?? 0;
  const placeOf = (line: number): string =>
    files.length > 1 ? `${files[file]?.name ?? ""}:${line}` : String(line);
  const heat = useHeat(stop.stage, file);
  const arrival = moved?.position === stop.position ? moved : stop;

  // Each waits its turn before it reads the position, so that quick presses add up.
  const move = (motion: string, extra: string[] = []): void => {
    const subject = subjectOf();
    waiting.current++;
    enqueue("first", async () => {
      waiting.current--;
      if (subject !== subjectOf()) return;
      const work = send<Stop>(
        edited("step", { ...stopWords(), motion, watch: [], break: [...texts("break"), ...extra] }),
      ).then((next) => {
        if (subject !== subjectOf()) return;
        setMoved(next);
        setChosenFile(undefined);
        slide(positioned(next.position, next.thread));
      });
      attempt(work);
      await Promise.allSettled([work]);
    });
  };
  const toggle = (line: number): void => {
    const all = texts("break");
    const kept = all.filter(
      (each, index) =>
        each !== placeOf(line) &&
        !(stop.breakpoints[index]?.line === line && stop.breakpoints[index].file === file),
    );
    go({ break: kept.length < all.length ? kept : [...all, placeOf(line)] });
  };
  useLayoutEffect(() => {
    const listen = (key: KeyboardEvent): void => {
      const [target] = key.composedPath();
      if (
        key.ctrlKey ||
        key.metaKey ||
        key.altKey ||
        // A key that is held down must not run ahead of the answers.
        (key.repeat && waiting.current > 0) ||
        document.querySelector("dialog[open]") ||
        target instanceof HTMLInputElement ||
        target instanceof HTMLSelectElement
      )
        return;
      const motion = motions.find((each) => each[3] === key.key)?.[0] ?? moreKeys[key.key];
      if (motion) move(motion);
      if (key.key === "b") toggle(cursor.current);
      if (key.key === "u") move("continue", [placeOf(cursor.current)]);
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });

  // A check of the frame knows a finding's line, and only this run knows its position.
  const sought = whole("finding");
  useLayoutEffect(() => {
    if (sought === undefined) return;
    const found = stop.findings.find(({ line }) => line === sought);
    slide({ ...(found && positioned(found.position, found.thread)), finding: null });
  }, [sought]);

  const marks = useMemo(
    (): LineMark[] => [
      ...heat.marks,
      ...stop.breakpoints.flatMap(({ file: at, line }) =>
        at === file && line ? { line, kind: "breakpoint" as const } : [],
      ),
      ...stop.findings
        .filter((each) => each.file === file)
        .map(({ line, message }) => ({ line, kind: "fault" as const, title: message })),
      ...(here?.file === file ? [{ line: here.line, kind: "current" as const }] : []),
    ],
    [stop, file, heat.summary],
  );
  const reveal = useMemo(
    () => (here?.file === file ? { line: here.line } : undefined),
    [stop.position, stop.frame, file],
  );
  const panes = [
    ["variables", "Variables"],
    ["threads", "Threads"],
    ...(stop.stage === "fragment" ? [["pixels", "Pixels"] as const] : []),
    ["results", stop.findings.length ? `Findings (${stop.findings.length})` : "Results"],
  ] as const;
  const panel = panes.find(([name]) => name === text("pane"))?.[0] ?? "variables";
  const flag = (name: string, title: string, label: string): JSX.Element => (
    <button
      aria-pressed={text(name) !== undefined}
      title={title}
      onClick={() =>
        go({
          [name]: text(name) === undefined ? 1 : null,
          ...(name === "listing" && { position: null, break: null }),
        })
      }
    >
      {label}
    </button>
  );

  return (
    <div class="split wide-side">
      <div class="column">
        <div class="toolbar">
          <div class="segments">
            {motions.map(([motion, label, title, key]) => (
              <button
                key={motion}
                aria-label={title}
                title={`${title} (${key === key.toLowerCase() ? "" : "Shift+"}${key.toUpperCase()})`}
                onClick={() => move(motion)}
              >
                {label}
              </button>
            ))}
          </div>
          <button
            title="Run to the cursor's line (U)"
            onClick={() => move("continue", [placeOf(cursor.current)])}
          >
            To cursor
          </button>
          <span class="grow" />
          {files.length > 1 && (
            <Menu
              label="File"
              value={String(file)}
              options={files.map(({ name }, index) => [String(index), name])}
              onChange={(index) => setChosenFile(Number(index))}
            />
          )}
          {flag(
            "heat",
            "Shade each line by the instructions that it runs over the whole event",
            "Heat",
          )}
          {stop.has_bytecode ? (
            <Forms stop={stop} />
          ) : stop.origin === "listing" && text("listing") === undefined ? (
            <button aria-pressed disabled title="The shader holds no source. Compile it with -g.">
              SPIR-V
            </button>
          ) : (
            flag("listing", "Step an instruction at a time", "SPIR-V")
          )}
        </div>
        {arrival.message && (
          <p class="banner bad" role="alert">
            {arrival.message}
          </p>
        )}
        {stop.note && !stop.recompiled && <p class="banner">{stop.note}</p>}
        <Editor
          label="Shader"
          language={stop.recompiled ? "hlsl" : stop.origin === "disassembly" ? "dxbc" : undefined}
          text={files[file]?.text ?? ""}
          marks={marks}
          reveal={reveal}
          onGutter={toggle}
          onCursor={(line) => (cursor.current = line)}
        />
        <div class="status">
          <span class="grow" title={heat.summary}>
            {heat.summary ??
              (arrival.reason === "finished" || !here
                ? "Finished"
                : `Before line ${here.line}. Click a line's number for a breakpoint.`)}
          </span>
          {stop.recompiled && (
            <span class="badge" title={stop.note ?? undefined}>
              Recompiled
            </span>
          )}
          <span
            class={`badge ${stop.matches_driver ? "good" : stop.matches_driver === false ? "bad" : ""}`}
            title={stop.comparison.message}
          >
            {stop.matches_driver
              ? "Matches the driver"
              : stop.matches_driver === false
                ? "Differs from the driver"
                : "Not compared"}
          </span>
        </div>
      </div>
      <aside class="side">
        <div class="toolbar">
          <Segments label="Pane" value={panel} onChange={(pane) => go({ pane })} options={panes} />
        </div>
        {panel === "threads" ? (
          <Threads stop={stop} />
        ) : panel === "results" ? (
          <Results stop={stop} />
        ) : panel === "pixels" ? (
          <AcrossPixels place={here && placeOf(here.line)} />
        ) : (
          <Variables stop={stop} returned={arrival.returned} />
        )}
      </aside>
    </div>
  );
}

function Invocation(): JSX.Element {
  const first = useAnswer<Stop>(edited("step", invocationWords()), "first");
  const current = useAnswer<Stop>(
    first.value && !first.loading
      ? edited("step", { ...stopWords(), all: text("pane") === "threads" })
      : undefined,
    "first",
  );
  return (
    <Shown
      answer={first.loading ? { ...first, value: undefined } : first}
      what="Running the shader"
      escape={
        <Link button to={{ debug: null }}>
          Choose another
        </Link>
      }
    >
      {(start) => (
        <Shown
          answer={{ ...current, value: current.value ?? start }}
          escape={
            <Link button to={{ position: null, focus: null, break: null, watch: null }}>
              Start again
            </Link>
          }
          what="Stepping"
        >
          {(stop) => <Session files={start.files ?? []} stop={stop} />}
        </Shown>
      )}
    </Shown>
  );
}

export function DebugView(): JSX.Element {
  const kind = action.value?.kind;
  const runsShaders = kind === "draw" || kind === "dispatch";
  const isChosen =
    Object.keys(selection()).length > 0 && "group" in selection() === (kind === "dispatch");
  return (
    <>
      {runsShaders && (
        <Chooser key={`${kind} ${text("debug") ?? ""}`} isCompute={kind === "dispatch"} />
      )}
      {runsShaders && isChosen ? <Invocation /> : <Start runsShaders={runsShaders} />}
    </>
  );
}
