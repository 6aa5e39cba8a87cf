// Scrubs through the frame. Each action is coloured by its kind and as wide as it is costly.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { kinds } from "../api/types";
import { clamp, duration, shortCall } from "../format";
import {
  actionIndex,
  actions,
  between,
  countWhile,
  elapsed,
  event,
  neighbour,
} from "../model/frame";
import { go, slide } from "../model/place";
import { colour, currentTheme } from "../model/theme";
import { beginPainting, pointerPlace, useSize, type Size } from "../parts/size";

// This much of the width is shared equally, so that a free action can still be reached.
const evenShare = 0.25;

function edgesOf(length: number, sums: Float64Array | undefined): Float64Array {
  const total = sums?.at(-1);
  return Float64Array.from({ length: length + 1 }, (_, index) =>
    sums && total
      ? (evenShare * index) / length + ((1 - evenShare) * (sums[index] ?? 0)) / total
      : index / length,
  );
}

function paintBars(canvas: HTMLCanvasElement | null, size: Size, edges: Float64Array): void {
  const context = beginPainting(canvas, size);
  if (!context) return;
  const colours = Object.fromEntries(kinds.map((kind) => [kind, colour(kind)]));
  // Draws go first, so that a rarer kind shows even where it is thinner than a pixel.
  for (const wantsDraws of [true, false]) {
    let painted = 0;
    for (const [index, { kind }] of actions.value.entries()) {
      const left = Math.round((edges[index] ?? 0) * size.width);
      const width = Math.round((edges[index + 1] ?? 0) * size.width) - left;
      if ((kind === "draw") !== wantsDraws || (!width && left < painted)) continue;
      context.fillStyle = colours[kind] ?? "";
      const drawn = width > 2 ? width - 1 : Math.max(width, wantsDraws ? 1 : 2);
      context.globalAlpha = wantsDraws && width <= 2 && index % 2 ? 0.7 : 1;
      context.fillRect(Math.min(left, size.width - drawn), 0, drawn, size.height);
      painted = left + drawn;
    }
  }
}

export function Slider(): JSX.Element {
  const track = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(track);
  const [hovered, setHovered] = useState<number | undefined>(undefined);
  // Times that arrive during a drag must not move the bars under the hand.
  const [held, setHeld] = useState<Float64Array | undefined>(undefined);
  const all = actions.value;
  const sums = elapsed.value;
  const fresh = useMemo(() => edgesOf(all.length, sums), [all, sums]);
  const present = useMemo(
    () => kinds.filter((kind) => all.some((each) => each.kind === kind)),
    [all],
  );
  const edges = held ?? fresh;
  useLayoutEffect(() => paintBars(canvas.current, size, edges), [edges, size, currentTheme()]);

  const indexAt = (pointer: PointerEvent): number => {
    const along = pointerPlace(pointer)[0] / size.width;
    return clamp(
      countWhile(all.length, (index) => (edges[index] ?? 0) <= along) - 1,
      0,
      all.length - 1,
    );
  };
  const onKeyDown = (key: KeyboardEvent): void => {
    const step = {
      ArrowLeft: -1,
      ArrowRight: 1,
      PageUp: -10,
      PageDown: 10,
      Home: -all.length,
      End: all.length,
    }[key.key];
    if (step === undefined || key.altKey) return;
    key.preventDefault();
    (key.repeat ? slide : go)({ event: neighbour(step) });
  };

  const percent = (index: number): string => `${100 * (edges[index] ?? 0)}%`;
  const pointed = hovered === undefined ? undefined : all[hovered];
  return (
    <footer class="slider">
      <button
        aria-label="Previous action"
        title="Previous action ([)"
        onClick={() => go({ event: neighbour(-1) })}
      >
        ‹
      </button>
      <button
        aria-label="Next action"
        title="Next action (])"
        onClick={() => go({ event: neighbour(1) })}
      >
        ›
      </button>
      <div
        class="track"
        ref={track}
        tabIndex={0}
        role="slider"
        aria-label="Event"
        aria-valuemin={all[0]?.id}
        aria-valuemax={all.at(-1)?.id}
        aria-valuenow={event.value}
        onKeyDown={onKeyDown}
        onPointerDown={(pointer) => {
          if (pointer.button) return;
          pointer.currentTarget.setPointerCapture(pointer.pointerId);
          setHeld(edges);
          go({ event: all[indexAt(pointer)]?.id });
        }}
        onPointerMove={(pointer) => {
          setHovered(indexAt(pointer));
          if (held) slide({ event: all[indexAt(pointer)]?.id });
        }}
        onLostPointerCapture={() => setHeld(undefined)}
        onPointerLeave={() => setHovered(undefined)}
      >
        <canvas ref={canvas} />
        <div class="later" style={{ left: percent(actionIndex.value + 1) }} />
        {hovered !== undefined && pointed && (
          <div class="tip" style={{ left: percent(hovered), translate: `-${percent(hovered)}` }}>
            {pointed.id} {shortCall(pointed.call)}
            {sums &&
              pointed.kind !== "present" &&
              ` · ${duration(between(sums, hovered, hovered + 1))}`}
          </div>
        )}
      </div>
      <div class="legend">
        {present.map((kind) => (
          <span key={kind}>
            <i class={`dot ${kind}`} />
            {kind}
          </span>
        ))}
      </div>
    </footer>
  );
}
