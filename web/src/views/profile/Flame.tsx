// The frame's markers and actions along a line of time, to zoom and pan.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { kinds, type Profile } from "../../api/types";
import { clamp, duration, shortCall } from "../../format";
import { actions, event, markerPath, markers } from "../../model/frame";
import { go } from "../../model/place";
import { colour, currentTheme } from "../../model/theme";
import { beginPainting, pointerPlace, useSize, type Size } from "../../parts/size";

interface Bar {
  name: string;
  look: string;
  level: number;
  start: number;
  end: number;
  event: number;
}

type Stretch = readonly [start: number, length: number];
const barHeight = 20;
const levelLimit = 7;

function barsOf(profile: Profile): Bar[] {
  const markerOf = new Map(actions.value.map(({ id, marker }) => [id, marker]));
  const frame = { name: "Frame", look: "marker", level: 0, start: 0, end: 0, event: 0 };
  const bars = [frame];
  const open: (Bar & { marker: number })[] = [];
  for (const { id, call, kind, counters } of profile.events) {
    const start = frame.end;
    const end = start + (counters.GPUTime ?? 0);
    const path = markerPath(markerOf.get(id) ?? 0).slice(0, levelLimit);
    const shared = open.findIndex(({ marker }, depth) => marker !== path[depth]);
    if (shared >= 0) open.length = shared;
    for (const marker of path.slice(open.length)) {
      const bar = {
        marker,
        name: markers.value[marker]?.name ?? "",
        look: "marker",
        level: open.length + 1,
        start,
        end,
        event: id,
      };
      open.push(bar);
      bars.push(bar);
    }
    for (const bar of [frame, ...open]) Object.assign(bar, { end, event: id });
    bars.push({
      name: `${id} ${shortCall(call)}`,
      look: kind,
      level: open.length + 1,
      start,
      end,
      event: id,
    });
  }
  return bars;
}

function paintBars(
  canvas: HTMLCanvasElement | null,
  size: Size,
  bars: Bar[],
  [from, length]: Stretch,
): void {
  const context = beginPainting(canvas, size);
  if (!context) return;
  const colours = Object.fromEntries(
    [...kinds, "marker", "text", "on-kind"].map((name) => [name, colour(name)]),
  );
  const reached: number[] = [];
  context.font = `11px ${colour("sans")}`;
  context.textBaseline = "middle";
  for (const { name, look, level, start, end, event: id } of bars) {
    const left = Math.max(0, Math.round(((start - from) / length) * size.width));
    const width = Math.min(size.width, Math.round(((end - from) / length) * size.width)) - left;
    const isSelected = look !== "marker" && id === event.value;
    if (width < 0 || (!width && !isSelected && left < (reached[level] ?? 0))) continue;
    reached[level] = left + Math.max(1, width);
    context.fillStyle = colours[isSelected ? "text" : look] ?? "";
    context.fillRect(
      left,
      level * barHeight,
      Math.max(1, width - (width > 2 ? 1 : 0)),
      barHeight - 1,
    );
    const label = [`${name}  ${duration(end - start)}`, name, name.split(" ")[0] ?? ""].find(
      (each) => width > 24 && context.measureText(each).width < width - 8,
    );
    context.fillStyle = colours[look === "marker" ? "text" : "on-kind"] ?? "";
    if (label) context.fillText(label, left + 4, (level + 0.5) * barHeight);
  }
}

export function Flame({ profile }: { profile: Profile }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const bars = useMemo(() => barsOf(profile), [profile, actions.value]);
  const total = bars[0]?.end || 1;
  const [[from, length], setStretch] = useState<Stretch>([0, total]);
  const [hovered, setHovered] = useState<Bar | undefined>(undefined);
  const dragged = useRef(0);
  const levels = useMemo(
    () => bars.reduce((most, { level }) => Math.max(most, level + 1), 0),
    [bars],
  );
  useLayoutEffect(
    () => paintBars(canvas.current, size, bars, [from, length]),
    [bars, size, from, length, event.value, currentTheme()],
  );

  const show = (start: number, wanted: number): void => {
    const kept = clamp(wanted, total / 1e5, total);
    setStretch([clamp(start, 0, total - kept), kept]);
  };
  const zoom = (factor: number, along: number): void =>
    show(from + length * along * (1 - factor), length * factor);
  const barAt = (pointer: MouseEvent): Bar | undefined => {
    const [x, y] = pointerPlace(pointer);
    const time = from + (x / size.width) * length;
    return bars.find(
      ({ level, start, end }) => level === Math.floor(y / barHeight) && start <= time && time < end,
    );
  };
  const onKeyDown = (key: KeyboardEvent): void => {
    const pan = { ArrowLeft: -0.2, ArrowRight: 0.2 }[key.key];
    const factor = { "+": 0.5, "=": 0.5, "-": 2, f: Infinity }[key.key];
    if (pan) show(from + pan * length, length);
    if (factor) zoom(Math.min(factor, total / length), 0.5);
  };

  return (
    <div class="flame">
      <canvas
        ref={canvas}
        tabIndex={0}
        role="img"
        aria-label="Flame chart"
        style={{ height: `${levels * barHeight}px` }}
        onKeyDown={onKeyDown}
        onWheel={(wheel) => {
          wheel.preventDefault();
          zoom(wheel.deltaY > 0 ? 1.4 : 1 / 1.4, pointerPlace(wheel)[0] / size.width);
        }}
        onPointerDown={() => (dragged.current = 0)}
        onPointerMove={(pointer) => {
          setHovered(barAt(pointer));
          if (!pointer.buttons) return;
          dragged.current += Math.abs(pointer.movementX);
          show(from - (pointer.movementX / size.width) * length, length);
        }}
        onPointerLeave={() => setHovered(undefined)}
        onClick={(pointer) => {
          if (dragged.current < 4) go({ event: barAt(pointer)?.event ?? event.value });
        }}
        onDblClick={(pointer) => {
          const bar = barAt(pointer);
          if (bar) show(bar.start, bar.end - bar.start);
        }}
      />
      <p class="faint">
        {hovered
          ? `${hovered.name}: ${duration(hovered.end - hovered.start)}, ${((100 * (hovered.end - hovered.start)) / total).toFixed(1)}%`
          : "Scroll to zoom, drag to pan, and double-click a bar to fit it."}
      </p>
    </div>
  );
}
