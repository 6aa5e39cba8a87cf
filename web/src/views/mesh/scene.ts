// A mesh as points and indices that fit the unit sphere, ready to draw.
import type { Packed } from "../../api/client";

interface Side {
  vertices: number;
  /** Where its x, y, z and w start in the data, or null if it has no positions. */
  positions: number | null;
  primitives: number;
  words: number;
}

export interface MeshData {
  inputs: Side;
  outputs: Side;
  depth_starts_at_zero: boolean;
}

export type Space = "inputs" | "outputs" | "screen";

export interface Scene {
  /** x, y, z and w for each vertex, and then for each corner of the guide. */
  points: Float32Array;
  triangles: Uint32Array;
  edges: Uint32Array;
  dots: Uint32Array;
  /** Lines: the view's frustum, or the mesh's bounds. */
  guide: Uint32Array;
  isScreen: boolean;
}

const boxEdges = [0, 1, 1, 3, 3, 2, 2, 0, 4, 5, 5, 7, 7, 6, 6, 4, 0, 4, 1, 5, 2, 6, 3, 7];

function indicesOf(words: Uint32Array): Pick<Scene, "triangles" | "edges" | "dots"> {
  const triangles: number[] = [];
  const edges: number[] = [];
  const dots: number[] = [];
  for (let at = 0; at < words.length; at += 1 + (words[at] ?? 0)) {
    const corners = words.subarray(at + 1, at + 1 + (words[at] ?? 0));
    if (corners.length === 3) triangles.push(...corners);
    if (corners.length === 1) dots.push(...corners);
    for (let corner = corners.length > 2 ? 0 : 1; corner < corners.length; corner++)
      edges.push(corners.at(corner - 1) ?? 0, corners[corner] ?? 0);
  }
  return {
    triangles: Uint32Array.from(triangles),
    edges: Uint32Array.from(edges),
    dots: Uint32Array.from(dots),
  };
}

function spanOf(points: Float32Array, axis: number): [number, number] {
  let least = Infinity;
  let most = -Infinity;
  for (let at = axis; at < points.length; at += 4) {
    const value = points[at] ?? NaN;
    if (!Number.isFinite(value)) continue;
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  return least <= most ? [least, most] : [0, 0];
}

const spansOf = (points: Float32Array): [number, number][] =>
  [0, 1, 2].map((axis) => spanOf(points, axis));
const radiusOf = (spans: [number, number][]): number =>
  Math.hypot(...spans.map(([least, most]) => most - least)) / 2;

/** The mesh goes in the middle, at a size that leaves some of its frustum in view. */
function fit(points: Float32Array, mesh: Float32Array): void {
  const spans = spansOf(mesh);
  const whole = radiusOf(spansOf(points)) || 1;
  const radius = Math.max(whole / 20, Math.sqrt(radiusOf(spans) * whole));
  const middles = spans.map(([least, most]) => (least + most) / 2);
  points.forEach(
    (value, at) => (points[at] = at % 4 === 3 ? 1 : (value - (middles[at % 4] ?? 0)) / radius),
  );
}

/** `isFlipped` is for an API whose clip space has y pointing down. */
export function sceneOf(
  { about, buffer, offset }: Packed<MeshData>,
  space: Space,
  isFlipped: boolean,
): Scene | undefined {
  const { vertices, positions, primitives, words } =
    space === "inputs" ? about.inputs : about.outputs;
  if (positions === null || !vertices) return undefined;
  const points = new Float32Array(4 * (vertices + 8));
  const mesh = points.subarray(0, 4 * vertices);
  mesh.set(new Float32Array(buffer, offset + positions, 4 * vertices));
  const [nearest, farthest] = spanOf(mesh, 3);
  // Under a perspective, w is the distance from the eye, and shows the shape better than z does.
  const isPerspective = space === "outputs" && !(nearest === 1 && farthest === 1);
  for (let at = 0; space !== "inputs" && at < mesh.length; at += 4) {
    if (isFlipped) mesh[at + 1] = -(mesh[at + 1] ?? 0);
    if (space === "outputs") mesh[at + 2] = -(mesh[at + (isPerspective ? 3 : 2)] ?? 0);
  }
  const reach = Math.max(farthest, -nearest) * 1.1;
  const bounds = spansOf(mesh);
  for (let corner = 0; corner < 8; corner++) {
    const [right = 0, up = 0, far = 0] = [1, 2, 4].map((bit) => (corner & bit ? 1 : 0));
    const [x, y] = [2 * right - 1, 2 * up - 1];
    const place =
      space === "inputs"
        ? [right, up, far].map((end, axis) => bounds[axis]?.[end] ?? 0)
        : isPerspective
          ? [x * far * reach, y * far * reach, -far * reach]
          : [x, y, space === "screen" ? 0 : far ? -1 : about.depth_starts_at_zero ? 0 : 1];
    points.set([...place, 1], 4 * (vertices + corner));
  }
  if (space !== "screen") fit(points, mesh);
  const guide = Uint32Array.from(boxEdges, (corner) => vertices + corner);
  return {
    points,
    guide,
    isScreen: space === "screen",
    ...indicesOf(new Uint32Array(buffer, offset + primitives, words)),
  };
}
