// Numbers and names as people read them.
import type { Real, Reference } from "./api/types";

export const count = (value: number): string => value.toLocaleString("en");
export const counted = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

export function duration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  if (milliseconds >= 1)
    return `${milliseconds.toFixed(milliseconds >= 100 ? 0 : milliseconds >= 10 ? 1 : 2)} ms`;
  const micro = milliseconds * 1000;
  if (micro > 0 && micro < 1) return `${Math.round(micro * 1000)} ns`;
  return `${micro.toFixed(micro >= 10 || micro === 0 ? 0 : 1)} µs`;
}

export function bytes(size: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, size)) / 10));
  return `${Number((size / 1024 ** power).toPrecision(power ? 3 : 4))} ${["B", "KiB", "MiB", "GiB"][power] ?? ""}`;
}

export function numberOf(value: Real): number {
  return typeof value === "number" ? value : { nan: NaN, inf: Infinity, "-inf": -Infinity }[value];
}

/** Whole numbers are exact, and others have this many digits. */
export function real(value: Real, digits = 5): string {
  const number = numberOf(value);
  if (Number.isInteger(number) && Math.abs(number) < 2 ** 53) return String(number);
  const rounded = Number(number.toPrecision(digits));
  const size = Math.abs(rounded);
  return Number.isFinite(size) && (size < 1e-4 || size >= 1e9)
    ? rounded.toExponential()
    : String(rounded);
}

export const reals = (values: readonly Real[], digits = 4): string =>
  values.map((each) => real(each, digits)).join(", ");

export function figure(value: number | null | undefined, unit: string): string {
  if (value === null || value === undefined) return "–";
  if (unit === "ms") return duration(value);
  if (unit === "%") return `${value.toFixed(1)}%`;
  return Number.isInteger(value) || value >= 1000 ? count(Math.round(value)) : real(value, 3);
}

export const words = (key: string): string => key.replaceAll("_", " ");
export const sentence = (key: string): string =>
  words(key).replace(/^./, (letter) => letter.toUpperCase());
/** Without its interface, which would fill a narrow place. */
export const shortCall = (call: string): string => call.replace(/^.*::/, "");
export const resourceName = ({ id, kind, label }: Reference): string => label || `${kind} ${id}`;
export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

export function apiName(api: string): string {
  const names: Readonly<Record<string, string>> = {
    opengl: "OpenGL",
    gles: "OpenGL ES",
    vulkan: "Vulkan",
    d3d10: "Direct3D 10",
    d3d11: "Direct3D 11",
  };
  return names[api] ?? api;
}
