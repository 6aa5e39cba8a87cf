// A picture to zoom, pan and pick pixels from.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp, reals } from "../format";
import { Swatch } from "./Controls";
import { paint, texel, type Pixelated, type Tone } from "./pixels";
import { pointerPlace, useSize } from "./size";

type Point = [number, number];

interface Props {
  image: Pixelated;
  tone: Tone;
  caption: string;
  picked?: Point;
  onPick: (pixel: Point, isRepeat: boolean) => void;
  flipped?: boolean;
  /** The pixels are an overlay's, and not values to read. */
  hidesValues?: boolean;
}

interface Camera {
  size: string;
  zoom: number;
  /** Where the picture's middle is, from the box's. */
  shift: Point;
}

const clickSlack = 4;
const arrows: Readonly<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function Zoomable({
  image,
  tone,
  caption,
  picked,
  onPick,
  flipped,
  hidesValues,
}: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const drag = useRef<{ from: Point; shift: Point; hasMoved: boolean } | undefined>(undefined);
  const room = useSize(box);
  const [chosen, setChosen] = useState<Camera | undefined>(undefined);
  const [hovered, setHovered] = useState<Point | undefined>(undefined);
  useLayoutEffect(() => paint(canvas.current, image, tone), [image, JSON.stringify(tone)]);

  const { width, height } = image.about.pixels;
  const size = `${width}x${height}`;
  const fit = Math.max(0.01, Math.min((room.width - 16) / width, (room.height - 16) / height));
  const camera: Camera = chosen?.size === size ? chosen : { size, zoom: fit, shift: [0, 0] };
  const { zoom, shift } = camera;
  const left = room.width / 2 + shift[0] - (zoom * width) / 2;
  const top = room.height / 2 + shift[1] - (zoom * height) / 2;
  const turn = (row: number): number => (flipped ? height - 1 - row : row);
  const pixelAt = ([x, y]: Point): Point => [
    Math.floor((x - left) / zoom),
    turn(Math.floor((y - top) / zoom)),
  ];
  const placeOf = ([x, y]: Point): Point => [left + (x + 0.5) * zoom, top + (turn(y) + 0.5) * zoom];

  const zoomTo = (
    wanted: number,
    [x, y]: Point = picked ? placeOf(picked) : [room.width / 2, room.height / 2],
  ): void => {
    const factor = clamp(wanted, Math.min(fit, 1) / 4, Math.max(fit, 128)) / zoom;
    const from = [x - room.width / 2, y - room.height / 2] as const;
    setChosen({
      size,
      zoom: zoom * factor,
      shift: [from[0] + (shift[0] - from[0]) * factor, from[1] + (shift[1] - from[1]) * factor],
    });
  };

  const onPointerMove = (event: PointerEvent): void => {
    const [x, y] = pointerPlace(event);
    setHovered(pixelAt([x, y]));
    const held = drag.current;
    if (!held) return;
    held.hasMoved ||= Math.hypot(x - held.from[0], y - held.from[1]) > clickSlack;
    if (held.hasMoved)
      setChosen({
        ...camera,
        shift: [held.shift[0] + x - held.from[0], held.shift[1] + y - held.from[1]],
      });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = arrows[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow) {
      const [x, y] = picked ?? [width >> 1, height >> 1];
      const step = event.shiftKey ? 10 : 1;
      onPick(
        [
          clamp(x + step * arrow[0], 0, width - 1),
          clamp(y + step * arrow[1] * (flipped ? -1 : 1), 0, height - 1),
        ],
        event.repeat,
      );
    } else if (event.key === "+" || event.key === "=") zoomTo(zoom * 2);
    else if (event.key === "-") zoomTo(zoom / 2);
    else if (event.key === "f") setChosen(undefined);
    else return;
    event.preventDefault();
  };

  const read = hovered && texel(image, ...hovered) ? hovered : picked;
  const values = read && !hidesValues ? texel(image, ...read) : undefined;
  const mark = picked && texel(image, ...picked) && placeOf(picked);
  return (
    <div class="zoomable">
      <div
        class="stage"
        ref={box}
        tabIndex={0}
        role="application"
        aria-label="Picture. Click or use the arrow keys to pick a pixel."
        onWheel={(event) => {
          event.preventDefault();
          zoomTo(zoom * 2 ** (-Math.sign(event.deltaY) / 3), pointerPlace(event));
        }}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          drag.current = { from: pointerPlace(event), shift, hasMoved: false };
        }}
        onPointerMove={onPointerMove}
        onPointerUp={(event) => {
          const pixel = pixelAt(pointerPlace(event));
          if (drag.current?.hasMoved === false && !event.button && texel(image, ...pixel))
            onPick(pixel, false);
          drag.current = undefined;
        }}
        onPointerCancel={() => (drag.current = undefined)}
        onPointerLeave={() => setHovered(undefined)}
        onKeyDown={onKeyDown}
      >
        <canvas
          ref={canvas}
          class={zoom >= 1.5 ? "crisp" : undefined}
          style={{
            left: `${left}px`,
            top: `${top}px`,
            width: `${width * zoom}px`,
            height: `${height * zoom}px`,
            scale: flipped ? "1 -1" : "none",
          }}
        />
        {mark && (
          <div
            class="mark"
            style={{
              left: `${mark[0]}px`,
              top: `${mark[1]}px`,
              "--side": `${Math.max(9, zoom)}px`,
            }}
          />
        )}
      </div>
      <div class="status">
        <span class="grow" title={caption}>
          {caption}
        </span>
        {read && <span class="mono">{read.join(", ")}</span>}
        {values && (
          <span class="mono readout">
            <Swatch values={values} /> {reals(values, values.length === 1 ? 7 : 4)}
          </span>
        )}
        <div class="segments">
          <button aria-pressed={zoom === fit} title="Fit (F)" onClick={() => setChosen(undefined)}>
            Fit
          </button>
          <button title="Actual size" onClick={() => zoomTo(1)}>
            {Math.round(zoom * 100)}%
          </button>
        </div>
      </div>
    </div>
  );
}
