// Controls that change a draw's uniforms and state for the replay.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Json } from "../../api/types";
import { addEdit } from "../../model/edits";
import { stageName } from "../../model/frame";

const onOff = ["off", "on"];
const compares = [
  "never",
  "less",
  "equal",
  "less_or_equal",
  "greater",
  "not_equal",
  "greater_or_equal",
  "always",
];
// By a state's path: what an edit calls it, and its values.
const overrides: Readonly<Record<string, readonly [string, readonly string[]]>> = {
  "rasterizer.cull": ["cull", ["none", "front", "back", "both"]],
  "rasterizer.front_face": ["front_face", ["ccw", "cw"]],
  "rasterizer.polygon_mode": ["polygon_mode", ["fill", "line", "point"]],
  "viewports.0.scissor_test": ["scissor", ["off"]],
  "depth.test": ["depth_test", onOff],
  "depth.write": ["depth_write", onOff],
  "depth.compare": ["depth_compare", compares],
  "stencil.test": ["stencil_test", onOff],
  "blend.color0.enabled": ["blend", onOff],
  "blend.color0.color_mask": ["color_mask", ["none", "rgb", "a", "rgba"]],
};
const numberLimit = 64;

function UniformEditor({
  event,
  name,
  value,
}: {
  event: number;
  name: string;
  value: Json;
}): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  const numbers = JSON.stringify(value)
    .replace(/[[\]"]/g, "")
    .split(",");
  if (numbers.length > numberLimit) return null;
  if (!isOpen)
    return (
      <button class="override" aria-label={`Change ${name}`} onClick={() => setOpen(true)}>
        change
      </button>
    );
  return (
    <input
      class="uniform"
      ref={(input) => input?.focus()}
      aria-label={`New value of ${name}`}
      defaultValue={numbers.join(", ")}
      onBlur={() => setOpen(false)}
      onKeyDown={(key) => {
        if (key.key !== "Enter") return;
        addEdit(`uniform@${event}:${name}=${key.currentTarget.value}`);
        setOpen(false);
      }}
    />
  );
}

export function Override(props: {
  event: number;
  path: string;
  name: string;
  value: Json;
}): JSX.Element | null {
  const { event, path, name } = props;
  if (path.endsWith(".uniforms")) {
    // Each of Direct3D's stages has constant registers of its own.
    const stage = /^cb\d+\[/.test(name) && stageName(path.split(".")[1] ?? "").toLowerCase();
    return <UniformEditor {...props} name={stage ? `${stage}.${name}` : name} />;
  }
  const [subject, values] = overrides[`${path}.${name}`] ?? [];
  if (!subject || !values) return null;
  return (
    <select
      class="override"
      aria-label={`Change ${name}`}
      value=""
      onChange={(choice) => addEdit(`state@${event}:${subject}=${choice.currentTarget.value}`)}
    >
      <option value="" hidden>
        change
      </option>
      {values.map((each) => (
        <option key={each}>{each}</option>
      ))}
    </select>
  );
}
