// A picture that fits its box.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { paint, plainTone, usualRange, type Pixelated } from "./pixels";

export function Still({ image, label }: { image: Pixelated; label: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => paint(canvas.current, image, { ...plainTone, range: usualRange(image) }),
    [image],
  );
  return (
    <canvas
      class={image.about.pixels.width <= 64 ? "still crisp" : "still"}
      ref={canvas}
      role="img"
      aria-label={label}
    />
  );
}
