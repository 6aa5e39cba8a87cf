// The watches across the group's threads, and across the draw's pixels.
import type { JSX } from "preact";
import type { Packed } from "../../api/client";
import { taskFor } from "../../api/task";
import type { Pixels, Real } from "../../api/types";
import { count, reals } from "../../format";
import { event } from "../../model/frame";
import { go, pickedPixel, slide, text, texts } from "../../model/place";
import { edited } from "../../model/shelf";
import { Menu } from "../../parts/Controls";
import { Rows } from "../../parts/Rows";
import { Empty, Tasked } from "../../parts/States";
import { Zoomable } from "../../parts/Zoomable";
import { debugging, formWords, positioned, type Stop } from "./session";
import { Adder } from "./Variables";

interface Values {
  line: number;
  covered: number;
  reached: number;
  minimum: Real[] | null;
  maximum: Real[] | null;
  pixels: Pixels;
}

export function Threads({ stop }: { stop: Stop }): JSX.Element {
  const watches = texts("watch");
  const row = (index: number): JSX.Element | undefined => {
    const thread = stop.threads[index];
    return (
      thread && (
        <>
          <span
            class={thread.helper || thread.discarded ? "faint" : undefined}
            title={`${thread.name}: ${thread.state}${thread.helper ? ", a helper" : ""}${thread.discarded ? ", discarded" : ""}`}
          >
            {thread.name.replace(/ of .*/, "")}
          </span>
          <span class={thread.state === "active" ? "number" : "number faint"}>
            {thread.state === "ended" ? "end" : thread.line}
          </span>
          {watches.map((_, column) => (
            <span key={column} class="mono" title={thread.watches?.[column] ?? undefined}>
              {thread.watches?.[column] ?? "–"}
            </span>
          ))}
        </>
      )
    );
  };
  return (
    <>
      <div class="toolbar">
        <Adder name="watch" label="Add an expression" />
      </div>
      <Rows
        label="Threads"
        length={stop.threads.length}
        columns={`16ch 4ch ${"minmax(12ch, 1fr) ".repeat(watches.length)}`}
        row={row}
        selected={stop.thread}
        head={
          <>
            <span>Thread</span>
            <span class="number">Line</span>
            {watches.map((watch) => (
              <span key={watch} class="mono">
                {watch}
              </span>
            ))}
          </>
        }
        onSelect={(thread, isRepeat) => (isRepeat ? slide : go)(positioned(stop.position, thread))}
      />
    </>
  );
}

export function AcrossPixels({ place }: { place?: string }): JSX.Element {
  const watches = texts("watch");
  const watch = watches.find((each) => each === text("across")) ?? watches.at(-1);
  return (
    <>
      <div class="toolbar">
        {watch && (
          <Menu
            label="Value"
            value={watch}
            options={watches.map((each) => [each, each])}
            onChange={(across) => go({ across })}
          />
        )}
        <Adder name="watch" label="Add an expression" />
      </div>
      {watch ? (
        <Tasked
          task={taskFor<Packed<Values>>(
            edited("values", {
              event: event.value,
              ...formWords(),
              break: place,
              watch,
              binary: true,
            }),
          )}
          what="Running every pixel"
        >
          {(image) => {
            const { reached, covered, line, minimum, maximum } = image.about;
            return (
              <>
                <p class="heading">
                  Simulated: {count(reached)} of {count(covered)} pixels reach line {line}.
                  {minimum && maximum && ` From ${reals(minimum, 3)} to ${reals(maximum, 3)}.`}{" "}
                  Click one to debug it.
                </p>
                <Zoomable
                  image={image}
                  tone={{ channels: "rgba", range: [0, 1] }}
                  caption=""
                  picked={pickedPixel()}
                  onPick={(pixel) =>
                    go({ ...debugging(event.value, { pixel: pixel.join() }), pixel: pixel.join() })
                  }
                />
              </>
            );
          }}
        </Tasked>
      ) : (
        <Empty title="See a value as an image">
          <p>Add an expression. It is worked out at this line for every pixel of the draw.</p>
        </Empty>
      )}
    </>
  );
}
