// How the editor colours each language of shaders.
import type { StreamParser } from "@codemirror/language";
import { clike, shader } from "@codemirror/legacy-modes/mode/clike";

const setOf = (words: string): Record<string, boolean> =>
  Object.fromEntries(words.split(" ").map((word) => [word, true]));

const sides = ["", "2", "3", "4", "2x2", "2x3", "2x4", "3x2", "3x3", "3x4", "4x2", "4x3", "4x4"];
const numbers = ["bool", "int", "uint", "half", "float", "double"].flatMap((name) =>
  sides.map((side) => name + side),
);

const hlsl = clike({
  name: "hlsl",
  keywords: setOf(
    "break case cbuffer centroid column_major const continue default discard do else for groupshared if in inout line lineadj linear nointerpolation noperspective out packoffset point precise register return row_major static struct switch tbuffer triangle triangleadj typedef uniform while",
  ),
  types: setOf(
    `${numbers.join(" ")} void matrix vector SamplerState SamplerComparisonState Texture1D Texture1DArray Texture2D Texture2DArray Texture2DMS Texture3D TextureCube TextureCubeArray Buffer StructuredBuffer ByteAddressBuffer RWBuffer RWStructuredBuffer RWByteAddressBuffer RWTexture1D RWTexture2D RWTexture2DArray RWTexture3D AppendStructuredBuffer ConsumeStructuredBuffer InputPatch OutputPatch PointStream LineStream TriangleStream`,
  ),
  atoms: setOf("true false"),
  hooks: { "#": (stream: { skipToEnd: () => void }) => (stream.skipToEnd(), "meta") },
});

const dxbc: StreamParser<unknown> = {
  name: "dxbc",
  token(stream) {
    if (stream.eatSpace()) return null;
    const isFirst = stream.column() === stream.indentation();
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^\d[\w.]*([+-]\d+)?/)) return "number";
    if (!stream.match(/^\w+/)) return (stream.next(), null);
    return !isFirst ? null : /^(dcl|[a-z]s)_/.test(stream.current()) ? "meta" : "keyword";
  },
};

export const grammarOf = (language: string | undefined): StreamParser<unknown> =>
  language === "hlsl" ? hlsl : language === "dxbc" ? dxbc : shader;
