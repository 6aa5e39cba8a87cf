// Turns the pixels of an answer into colours for the screen.
import type { Packed } from "../api/client";
import type { Pixels } from "../api/types";

export type Pixelated = Packed<{ pixels: Pixels }>;

export interface Tone {
  /** Some of "rgba". */
  channels: string;
  range: readonly [black: number, white: number];
  /** Encodes linear values as sRGB. */
  gamma?: boolean;
}

export const plainTone: Tone = { channels: "rgb", range: [0, 1] };

function valuesOf({
  about,
  buffer,
  offset,
}: Pixelated): Uint8Array | Float32Array | Int32Array | Uint32Array {
  const Values = {
    uint8: Uint8Array,
    float32: Float32Array,
    int32: Int32Array,
    uint32: Uint32Array,
  }[about.pixels.type];
  return new Values(buffer, offset);
}

export function texel(image: Pixelated, x: number, y: number): number[] | undefined {
  const { width, height, components, channels, type } = image.about.pixels;
  if (x < 0 || y < 0 || x >= width || y >= height) return undefined;
  const start = (y * width + x) * components;
  return [...valuesOf(image).subarray(start, start + channels)].map((each) =>
    type === "uint8" ? each / 255 : each,
  );
}

/** The least and the greatest finite value, alpha apart. */
export function extent(image: Pixelated): [number, number] {
  const { components, channels, type } = image.about.pixels;
  const values = valuesOf(image);
  let least = Infinity;
  let most = -Infinity;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? 0;
    if (index % components >= Math.min(3, channels) || !Number.isFinite(value)) continue;
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  const scale = type === "uint8" ? 255 : 1;
  return least < most ? [least / scale, most / scale] : [0, 1];
}

/** Depth and integers would be all one shade from 0 to 1. */
export function usualRange(
  image: Packed<{ pixels: Pixels; aspect?: string }>,
): readonly [number, number] {
  const { aspect, pixels } = image.about;
  return aspect === "depth" || pixels.type.endsWith("int32") ? extent(image) : [0, 1];
}

const encode = (value: number): number =>
  value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055;

export function colours(image: Pixelated, tone: Tone): ImageData {
  const { width, height, components, channels, type } = image.about.pixels;
  const values = valuesOf(image);
  const result = new ImageData(width, height);
  const out = result.data;
  const unit = type === "uint8" ? 255 : 1;
  const black = tone.range[0] * unit;
  const gain = 1 / ((tone.range[1] - tone.range[0]) * unit);
  const alone =
    channels === 1 ? 0 : tone.channels.length === 1 ? "rgba".indexOf(tone.channels) : -1;
  for (const [target, letter] of ["r", "g", "b"].entries()) {
    const source = alone >= 0 ? alone : target;
    if (alone < 0 && !tone.channels.includes(letter)) continue;
    for (let from = source, to = target; to < out.length; from += components, to += 4) {
      const value = ((values[from] ?? 0) - black) * gain;
      out[to] = 255 * (tone.gamma ? encode(value) : value);
    }
  }
  const showsAlpha = alone < 0 && channels === 4 && tone.channels.includes("a");
  for (let at = 3; at < out.length; at += 4)
    out[at] = showsAlpha ? ((values[at] ?? 0) * 255) / unit : 255;
  return result;
}

export function paint(canvas: HTMLCanvasElement | null, image: Pixelated, tone: Tone): void {
  if (!canvas) return;
  canvas.width = image.about.pixels.width;
  canvas.height = image.about.pixels.height;
  if (canvas.width && canvas.height)
    canvas.getContext("2d")?.putImageData(colours(image, tone), 0, 0);
}
