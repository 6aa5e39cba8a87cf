// A buffer's contents: in its shader's layout, or as rows of plain numbers.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../../api/answer";
import type { Packed } from "../../api/client";
import type { JsonObject } from "../../api/types";
import { bytes, clamp, real } from "../../format";
import { event } from "../../model/frame";
import { edited } from "../../model/shelf";
import { Menu, SaveButton } from "../../parts/Controls";
import { Rows, usePage } from "../../parts/Rows";
import { Shown } from "../../parts/States";
import { Card, Fields } from "../../parts/Value";

interface Contents {
  from: number;
  bytes: number;
  unknown_bytes: number;
  unknown: { offset: number; bytes: number }[];
  blocks: { name: string; offset: number; values: JsonObject }[];
}

function half(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  const size =
    exponent === 31
      ? fraction
        ? NaN
        : Infinity
      : exponent
        ? (1 + fraction) * 2 ** (exponent - 15)
        : fraction * 2 ** -14;
  return bits >> 15 ? -size : size;
}

const formats = {
  float: { size: 4, read: (data: DataView, at: number) => real(data.getFloat32(at, true)) },
  half: { size: 2, read: (data: DataView, at: number) => real(half(data.getUint16(at, true)), 4) },
  double: { size: 8, read: (data: DataView, at: number) => real(data.getFloat64(at, true), 9) },
  int: { size: 4, read: (data: DataView, at: number) => String(data.getInt32(at, true)) },
  uint: { size: 4, read: (data: DataView, at: number) => String(data.getUint32(at, true)) },
  short: { size: 2, read: (data: DataView, at: number) => String(data.getInt16(at, true)) },
  ushort: { size: 2, read: (data: DataView, at: number) => String(data.getUint16(at, true)) },
  hex: {
    size: 1,
    read: (data: DataView, at: number) => data.getUint8(at).toString(16).padStart(2, "0"),
  },
};
type Format = keyof typeof formats;

function cellsOf(
  { about, buffer, offset }: Packed<Contents>,
  start: number,
  across: number,
  format: Format,
): string[] {
  const { size, read } = formats[format];
  const data = new DataView(buffer, offset);
  return Array.from({ length: across }, (_, column) => {
    const at = start + column * size;
    if (about.unknown.some((gap) => at + size > gap.offset && at < gap.offset + gap.bytes))
      return "?";
    return at >= about.from && at - about.from + size <= data.byteLength
      ? read(data, at - about.from)
      : "";
  });
}

export function BufferViewer({ id }: { id: number }): JSX.Element {
  const [chosen, setChosen] = useState<Format | undefined>(undefined);
  const [across, setAcross] = useState(4);
  const [page, onScroll] = usePage();
  const format = chosen ?? "float";
  const stride = across * formats[format].size;
  const words = { resource: id, event: event.value };
  const answer = useAnswer<Packed<Contents>>(
    edited("buffer", {
      ...words,
      binary: true,
      from: page.from * stride,
      count: page.count * stride,
    }),
    "first",
  );
  const isTyped = !chosen && Boolean(answer.value?.about.blocks.length);
  // Only the first page has whole arrays.
  useEffect(() => {
    if (isTyped) onScroll(0);
  }, [isTyped]);
  const name = `buffer-${id}.bin`;
  return (
    <div class="column contents">
      <Shown answer={answer} what="Reading the buffer">
        {(contents) => {
          const { blocks, unknown_bytes: unknown, bytes: size } = contents.about;
          return (
            <>
              <div class="toolbar">
                <Menu
                  label="Read as"
                  value={isTyped ? "" : format}
                  onChange={(value) => setChosen((value || undefined) as Format | undefined)}
                  options={[
                    ...(blocks.length ? [["", "The shader's layout"] as const] : []),
                    ...Object.keys(formats).map((each) => [each, each] as const),
                  ]}
                />
                {!isTyped && (
                  <label>
                    Across{" "}
                    <input
                      class="short"
                      type="number"
                      min={1}
                      max={32}
                      value={across}
                      onChange={(change) =>
                        setAcross(clamp(Math.round(change.currentTarget.valueAsNumber) || 4, 1, 32))
                      }
                    />
                  </label>
                )}
                <span class="faint grow">
                  {bytes(size)}
                  {unknown > 0 &&
                    `, of which ${bytes(unknown)} were not kept. Capture with --all-buffers for them.`}
                </span>
                <SaveButton request={edited("buffer", { ...words, output: name })} name={name}>
                  Save bytes
                </SaveButton>
              </div>
              {isTyped ? (
                <div class="scroll padded">
                  {blocks.map((block, index) => (
                    <Card key={index} title={`${block.name} at ${block.offset}`}>
                      <Fields entries={Object.entries(block.values)} />
                    </Card>
                  ))}
                  <p class="faint">
                    Arrays stop at 1,024 elements here. Read it as numbers for the rest.
                  </p>
                </div>
              ) : (
                <Rows
                  label="Contents"
                  length={Math.ceil(size / stride)}
                  columns={`10ch repeat(${across}, minmax(0, 14ch))`}
                  onScroll={onScroll}
                  head={
                    <>
                      <span class="number">Offset</span>
                      {Array.from({ length: across }, (_, column) => (
                        <span key={column} class="number">
                          +{column * formats[format].size}
                        </span>
                      ))}
                    </>
                  }
                  row={(index) => (
                    <>
                      <span class="number faint">{index * stride}</span>
                      {cellsOf(contents, index * stride, across, format).map((cell, column) => (
                        <span key={column} class="number mono">
                          {cell}
                        </span>
                      ))}
                    </>
                  )}
                />
              )}
            </>
          );
        }}
      </Shown>
    </div>
  );
}
