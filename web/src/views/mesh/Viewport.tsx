// A mesh to turn, zoom and pick vertices from.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../../format";
import { info } from "../../model/frame";
import { currentTheme } from "../../model/theme";
import { pointerPlace, useSize } from "../../parts/size";
import { Empty } from "../../parts/States";
import { Painter, project, type Camera } from "./painter";
import type { Scene } from "./scene";

const home: Camera = { yaw: -0.6, pitch: 0.4, zoom: 1, shift: [0, 0] };
const pickRadius = 14;

export function Viewport(props: {
  scene: Scene;
  isSolid: boolean;
  vertex?: number;
  onPick: (vertex: number) => void;
}): JSX.Element {
  const { scene, isSolid, vertex } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const dragged = useRef(0);
  const { width, height } = useSize(canvas);
  const [painter, setPainter] = useState<Painter | null | undefined>(undefined);
  const [camera, setCamera] = useState(home);
  const presented = info.value?.presented;
  const aspect = scene.isScreen && presented ? presented.width / presented.height : 1;
  const side = camera.zoom * Math.min(width / aspect, height) * (scene.isScreen ? 0.85 : 0.95);
  const scale = [(side * aspect) / width, side / height];

  useLayoutEffect(() => {
    const gl = canvas.current?.getContext("webgl2");
    const made = gl ? new Painter(gl) : null;
    setPainter(made);
    return () => made?.release();
  }, []);
  useLayoutEffect(() => {
    if (width) painter?.paint(scene, camera, scale, isSolid, vertex);
  }, [painter, scene, camera, width, height, isSolid, vertex, currentTheme()]);
  if (painter === null)
    return (
      <Empty title="This browser has no WebGL 2">
        <p>The table below still has every vertex, and glTF exports the mesh.</p>
      </Empty>
    );

  const toClip = (pointer: MouseEvent): [number, number] => {
    const [x, y] = pointerPlace(pointer);
    return [(2 * x) / width - 1, 1 - (2 * y) / height];
  };
  const zoom = (factor: number, [x, y]: [number, number] = [0, 0]): void => {
    const { shift } = camera;
    setCamera({
      ...camera,
      zoom: camera.zoom * factor,
      shift: [x + (shift[0] - x) * factor, y + (shift[1] - y) * factor],
    });
  };
  const move = (across: number, down: number, pans: boolean): void => {
    const { yaw, pitch, shift } = camera;
    if (pans || scene.isScreen)
      setCamera({
        ...camera,
        shift: [shift[0] + (2 * across) / width, shift[1] - (2 * down) / height],
      });
    else
      setCamera({
        ...camera,
        yaw: yaw + across / 120,
        pitch: clamp(pitch + down / 120, -Math.PI / 2, Math.PI / 2),
      });
  };
  const pick = (pointer: MouseEvent): void => {
    const [x, y] = toClip(pointer);
    let best = { vertex: -1, distance: pickRadius };
    for (let each = 0; each < scene.points.length / 4 - 8; each++) {
      const [across, up] = project(scene, each, camera, scale);
      const distance = Math.hypot((across - x) * width, (up - y) * height) / 2;
      if (distance < best.distance) best = { vertex: each, distance };
    }
    if (best.vertex >= 0) props.onPick(best.vertex);
  };
  const onKeyDown = (key: KeyboardEvent): void => {
    const [across = 0, down = 0] =
      { ArrowLeft: [-20, 0], ArrowRight: [20, 0], ArrowUp: [0, -20], ArrowDown: [0, 20] }[
        key.key
      ] ?? [];
    const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[key.key];
    if (across || down) move(across, down, key.shiftKey);
    if (factor) zoom(factor);
    if (key.key === "f") setCamera(home);
  };

  return (
    <div class="column viewport">
      <canvas
        class="stage"
        ref={canvas}
        tabIndex={0}
        role="img"
        aria-label="Mesh"
        width={Math.round(width * devicePixelRatio)}
        height={Math.round(height * devicePixelRatio)}
        onKeyDown={onKeyDown}
        onWheel={(wheel) => {
          wheel.preventDefault();
          zoom(wheel.deltaY > 0 ? 0.8 : 1.25, toClip(wheel));
        }}
        onPointerDown={(pointer) => {
          pointer.currentTarget.setPointerCapture(pointer.pointerId);
          dragged.current = 0;
        }}
        onPointerMove={(pointer) => {
          if (!pointer.buttons) return;
          dragged.current += Math.hypot(pointer.movementX, pointer.movementY);
          move(pointer.movementX, pointer.movementY, pointer.shiftKey || pointer.buttons > 1);
        }}
        onClick={(pointer) => {
          if (dragged.current < 4) pick(pointer);
        }}
        onDblClick={() => setCamera(home)}
      />
      <p class="hint">
        {scene.isScreen ? "Drag to pan" : "Drag to turn, with Shift to pan"}. Scroll to zoom. Click
        to pick a vertex.
      </p>
    </div>
  );
}
