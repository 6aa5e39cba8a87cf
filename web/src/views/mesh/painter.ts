// Draws a scene with WebGL.
import { colour } from "../../model/theme";
import type { Scene } from "./scene";

export interface Camera {
  yaw: number;
  pitch: number;
  zoom: number;
  shift: [number, number];
}

const vertexShader = `#version 300 es
layout(location = 0) in vec4 point;
uniform vec2 turn, shift, scale;
uniform bool isScreen;
uniform float lift;
out vec3 seen;
void main() {
  vec2 c = cos(turn), s = sin(turn);
  vec3 p = vec3(c.x * point.x + s.x * point.z, point.y, c.x * point.z - s.x * point.x);
  seen = isScreen ? point.xyw : vec3(p.x, c.y * p.y - s.y * p.z, s.y * p.y + c.y * p.z);
  vec4 clip = isScreen ? vec4(point.xy, point.z * 0.5, point.w) : vec4(seen.xy, -(seen.z + lift) * 0.01, 1.0);
  gl_Position = vec4(clip.xy * scale + shift * clip.w, clip.zw);
  gl_PointSize = 7.0;
}`;

const fragmentShader = `#version 300 es
precision highp float;
uniform vec4 tint;
uniform bool isLit;
in vec3 seen;
out vec4 colour;
void main() {
  vec3 across = cross(normalize(dFdx(seen)), normalize(dFdy(seen)));
  float light = isLit ? 0.35 + 0.65 * abs(dot(normalize(across), normalize(vec3(-0.3, 0.5, 0.8)))) : 1.0;
  colour = vec4(tint.rgb * light, 1.0) * tint.a;
}`;

function tintOf(name: string, alpha: number): number[] {
  const bits = parseInt(colour(name).trim().slice(1), 16);
  return [(bits >> 16) / 255, ((bits >> 8) & 255) / 255, (bits & 255) / 255, alpha];
}

/** Where a vertex is drawn, from -1 to 1. It is what the vertex shader works out. */
export function project(
  scene: Scene,
  vertex: number,
  camera: Camera,
  scale: readonly number[],
): [number, number] {
  const [x = 0, y = 0, z = 0, w = 1] = scene.points.subarray(4 * vertex, 4 * vertex + 4);
  const { yaw, pitch, shift } = camera;
  const depth = Math.cos(yaw) * z - Math.sin(yaw) * x;
  const [across, up] = scene.isScreen
    ? [w > 0 ? x / w : NaN, y / w]
    : [Math.cos(yaw) * x + Math.sin(yaw) * z, Math.cos(pitch) * y - Math.sin(pitch) * depth];
  return [across * (scale[0] ?? 1) + shift[0], up * (scale[1] ?? 1) + shift[1]];
}

export class Painter {
  private readonly program: WebGLProgram;
  private readonly buffers = new Map<string, WebGLBuffer>();
  private scene?: Scene;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.program = gl.createProgram();
    for (const [kind, source] of [
      [gl.VERTEX_SHADER, vertexShader],
      [gl.FRAGMENT_SHADER, fragmentShader],
    ] as const) {
      const shader = gl.createShader(kind);
      if (!shader) continue;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    gl.useProgram(this.program);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1, 1);
    gl.enableVertexAttribArray(0);
  }

  /** A browser allows few contexts, and would else wait for the garbage collector. */
  release(): void {
    this.gl.getExtension("WEBGL_lose_context")?.loseContext();
  }

  paint(
    scene: Scene,
    camera: Camera,
    scale: readonly number[],
    isSolid: boolean,
    vertex?: number,
  ): void {
    const { gl } = this;
    if (scene !== this.scene) this.load(scene);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniform2f(this.place("turn"), camera.yaw, camera.pitch);
    gl.uniform2fv(this.place("shift"), camera.shift);
    gl.uniform2fv(this.place("scale"), [...scale]);
    gl.uniform1i(this.place("isScreen"), Number(scene.isScreen));
    // Many edges would hide the faces.
    const edgeAlpha = Math.max(
      0.12,
      Math.min(0.8, (40 * camera.zoom) / Math.sqrt(scene.edges.length || 1)),
    );
    gl.uniform1f(this.place("lift"), 0);
    if (isSolid) this.draw(scene, "triangles", gl.TRIANGLES, tintOf("mesh", 1));
    // A line's depth is not its triangle's, and some drivers' polygon offset is too small for that.
    gl.uniform1f(this.place("lift"), 0.008 / camera.zoom);
    this.draw(
      scene,
      "edges",
      gl.LINES,
      isSolid && scene.triangles.length
        ? tintOf("mesh-edge", edgeAlpha)
        : tintOf("accent", Math.max(0.4, edgeAlpha)),
    );
    this.draw(scene, "dots", gl.POINTS, tintOf("accent", 1));
    this.draw(scene, "guide", gl.LINES, tintOf("faint", 0.7));
    if (vertex === undefined || vertex >= scene.points.length / 4 - 8) return;
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.uniform4fv(this.place("tint"), tintOf("bad", 1));
    gl.drawArrays(gl.POINTS, vertex, 1);
  }

  private place(name: string): WebGLUniformLocation | null {
    return this.gl.getUniformLocation(this.program, name);
  }

  private bind(name: string): number {
    const target = name === "points" ? this.gl.ARRAY_BUFFER : this.gl.ELEMENT_ARRAY_BUFFER;
    const buffer = this.buffers.get(name) ?? this.gl.createBuffer();
    this.buffers.set(name, buffer);
    this.gl.bindBuffer(target, buffer);
    return target;
  }

  private load(scene: Scene): void {
    this.scene = scene;
    for (const name of ["points", "triangles", "edges", "dots", "guide"] as const)
      this.gl.bufferData(this.bind(name), scene[name], this.gl.STATIC_DRAW);
    this.gl.vertexAttribPointer(0, 4, this.gl.FLOAT, false, 0, 0);
  }

  private draw(
    scene: Scene,
    name: "triangles" | "edges" | "dots" | "guide",
    mode: number,
    tint: number[],
  ): void {
    if (!scene[name].length) return;
    this.bind(name);
    this.gl.uniform4fv(this.place("tint"), tint);
    this.gl.uniform1i(this.place("isLit"), Number(name === "triangles"));
    this.gl.drawElements(mode, scene[name].length, this.gl.UNSIGNED_INT, 0);
  }
}
