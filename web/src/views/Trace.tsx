// Every call, a page at a time.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../api/answer";
import type { Packed } from "../api/client";
import type { JsonObject, TraceLines } from "../api/types";
import { counted, duration } from "../format";
import { event, info } from "../model/frame";
import { go, slide, text } from "../model/place";
import { plain } from "../model/shelf";
import { Filter } from "../parts/Controls";
import { Rows, usePage } from "../parts/Rows";
import { Empty, Shown } from "../parts/States";
import { Fields, isObject } from "../parts/Value";

interface Stack {
  frames: {
    function: string | null;
    file: string | null;
    line: number | null;
    module: string | null;
    offset: number;
  }[];
}

const typingPause = 250;

function CallStack({ id }: { id: number }): JSX.Element | null {
  const frames = useAnswer<Stack>(plain("stack", { event: id })).value?.frames;
  if (!frames?.length) return null;
  return (
    <>
      <h3>Call stack</h3>
      {frames.map((frame, index) => (
        <p key={index} class="mono message">
          {frame.function}{" "}
          <span class="faint">
            {frame.file
              ? `${frame.file}:${frame.line ?? ""}`
              : `${frame.module ?? ""}+0x${frame.offset.toString(16)}`}
          </span>
        </p>
      ))}
    </>
  );
}

function Call({ id }: { id: number }): JSX.Element {
  const answer = useAnswer<{ calls: (JsonObject & { name: string })[] }>(
    plain("trace", { from: id - 1, count: 1 }),
  );
  return (
    <Shown answer={answer} what="Reading the call">
      {({ calls: [call] }) =>
        call && (
          <div class="scroll padded">
            <h2 class="mono message">{call.name}</h2>
            <Fields
              entries={[
                ...Object.entries(isObject(call.args) ? call.args : {}),
                ...Object.entries(call).filter(([key]) => key === "result" || key === "error"),
              ]}
            />
            <CallStack id={id} />
          </div>
        )
      }
    </Shown>
  );
}

function Calls({ grep }: { grep?: string }): JSX.Element {
  const [page, onScroll] = usePage();
  const answer = useAnswer<Packed<TraceLines>>(plain("trace", { ...page, grep, binary: true }));
  const hasThreads = (info.value?.threads ?? 1) > 1;
  return (
    <Shown answer={answer} what={grep ? "Searching" : "Reading the calls"}>
      {({ about: { from, length, lines } }) => {
        if (!length)
          return (
            <Empty title="No call has that text">
              <p>
                Case matters. Try <code>glDraw</code>, a constant's name, or <code>raised</code> for
                calls that failed.
              </p>
            </Empty>
          );
        const found = lines.findIndex(({ id }) => id === event.value);
        const row = (index: number): JSX.Element => {
          const line = lines[index - from];
          return (
            <>
              <span class="number faint">{line?.id ?? (grep ? "" : index + 1)}</span>
              {hasThreads && <span class="number faint">{line?.thread}</span>}
              <span class="number faint">{line && duration(line.cpu_ns / 1e6)}</span>
              {line && (
                <span class="mono">
                  <b class={`name ${line.kind ?? ""}`}>{line.name}</b>
                  {line.error && <b class="bad"> raised {line.error} </b>}
                  {line.text}
                </span>
              )}
            </>
          );
        };
        return (
          <>
            <Rows
              label="Calls"
              length={length}
              columns={`8ch ${hasThreads ? "7ch" : ""} 8ch minmax(0, 1fr)`}
              head={
                <>
                  <span class="number">Event</span>
                  {hasThreads && <span class="number">Thread</span>}
                  <span class="number">CPU</span>
                  <span>Call</span>
                </>
              }
              row={row}
              selected={!grep ? (event.value ?? 0) - 1 : found < 0 ? -1 : from + found}
              onSelect={(index, isRepeat) =>
                (isRepeat ? slide : go)({
                  event: grep ? (lines[index - from]?.id ?? event.value) : index + 1,
                })
              }
              onScroll={onScroll}
            />
            <div class="status">
              {counted(length, "call")}
              {grep && " match"}
            </div>
          </>
        );
      }}
    </Shown>
  );
}

export function TraceView(): JSX.Element {
  const grep = text("grep");
  const [typed, setTyped] = useState(grep ?? "");
  useEffect(() => setTyped(grep ?? ""), [grep]);
  useEffect(() => {
    if (typed === (text("grep") ?? "")) return;
    const timer = setTimeout(() => slide({ grep: typed || null }), typingPause);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <div class="split">
      <div class="column">
        <div class="toolbar">
          <Filter label="Search names and arguments" value={typed} onChange={setTyped} />
        </div>
        <Calls key={grep} grep={grep} />
      </div>
      <aside class="side">{event.value !== undefined && <Call id={event.value} />}</aside>
    </div>
  );
}
