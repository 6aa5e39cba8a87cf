// A state's sections, gathered into the stages of the pipeline.
import type { Json, JsonObject, Shader, State } from "../../api/types";
import { sentence } from "../../format";
import { isObject, referenceOf } from "../../parts/Value";

export interface Section {
  title: string;
  /** As in the state's list of changes. */
  path: string;
  entries: [string, Json][];
}

export interface Stage {
  name: string;
  title: string;
  paths: string[];
  sections: Section[];
  shader?: Shader;
}

const before = { input: ["arguments", "inputs"] };
const middle = { raster: ["feedback", "rasterizer", "viewports", "multisample"] };
const after = { tests: ["depth", "stencil"], blend: ["blend"], targets: ["targets"] };
const titles: Readonly<Record<string, string>> = { raster: "Rasteriser", tests: "Depth, stencil" };
const texts = new Set(["stage", "source", "disassembly", "includes", "source_origin"]);

const isGroup = (value: Json): value is JsonObject => isObject(value) && !referenceOf(value);

function titleOf(state: State, path: string): string | undefined {
  const title = state.titles?.[path];
  return title && sentence(title);
}

/** Its plain values are one section, and each group within it is another. */
function sectionsOf(state: State, title: string, path: string, value: Json | undefined): Section[] {
  if (Array.isArray(value))
    return value.flatMap((each, index) =>
      sectionsOf(state, `${title} ${index}`, `${path}.${index}`, each),
    );
  const entries = Object.entries(isObject(value) ? value : {}).filter(
    ([name]) => !path.startsWith("shaders.") || !texts.has(name),
  );
  const own = { title, path, entries: entries.filter(([, each]) => !isGroup(each)) };
  const groups = entries.flatMap(([name, each]) =>
    isGroup(each)
      ? {
          title: titleOf(state, `${path}.${name}`) ?? sentence(name),
          path: `${path}.${name}`,
          entries: Object.entries(each),
        }
      : [],
  );
  return (path.startsWith("shaders.") ? [...groups, own] : [own, ...groups]).filter(
    (section) => section.entries.length,
  );
}

export function stagesOf(state: State): Stage[] {
  const fixed = (table: Readonly<Record<string, string[]>>): Stage[] =>
    Object.entries(table).map(([name, paths]) => ({
      name,
      title: titles[name] ?? sentence(name),
      paths,
      sections: paths.flatMap((path) =>
        sectionsOf(
          state,
          titleOf(state, path) ?? sentence(path).replace("Viewports", "Viewport"),
          path,
          state[path],
        ),
      ),
    }));
  const shaders = (state.shaders ?? []).map((shader): Stage => {
    const path = `shaders.${shader.stage}`;
    return {
      name: shader.stage,
      title: titleOf(state, path) ?? `${sentence(shader.stage)} shader`,
      paths: [path],
      sections: sectionsOf(state, "Shader", path, shader),
      shader,
    };
  });
  return [
    ...fixed(before),
    ...shaders.filter(({ name }) => name !== "fragment"),
    ...fixed({ fixed_function: ["fixed_function"] }),
    ...fixed(middle),
    ...shaders.filter(({ name }) => name === "fragment"),
    ...fixed(after),
  ].filter(({ sections }) => sections.length);
}
