// One figure of each frame, as a line.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import { count } from "../../format";
import { colour, currentTheme } from "../../model/theme";
import { useSize } from "../../parts/size";

interface Props {
  title: string;
  frames: number[];
  values: (number | null)[];
  format: (value: number) => string;
  look: string;
  /** Levels to rule across it, by name. */
  levels?: Record<string, number>;
}

function ruleLevels(plot: uPlot, levels: Record<string, number>): void {
  const { ctx: context, bbox: box } = plot;
  context.save();
  context.strokeStyle = context.fillStyle = colour("faint");
  context.setLineDash([4, 4]);
  context.textAlign = "left";
  context.textBaseline = "bottom";
  for (const [index, [name, value]] of Object.entries(levels).entries()) {
    const y = plot.valToPos(value, "y", true);
    if (y < box.top) continue;
    context.strokeRect(box.left, y, box.width, 0);
    context.fillText(name, box.left + (4 + 30 * index) * devicePixelRatio, y);
  }
  context.restore();
}

export function Plot(props: Props): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;
  const size = useSize(host);
  const [pointed, setPointed] = useState<number | undefined>(undefined);

  useLayoutEffect(() => {
    if (!host.current || !size.width) return undefined;
    const axis = {
      stroke: colour("faint"),
      font: `11px ${colour("sans")}`,
      grid: { stroke: colour("line"), width: 1 },
      ticks: { show: false },
    };
    const made = (plot.current = new uPlot(
      {
        ...size,
        legend: { show: false },
        cursor: { y: false, drag: { x: false }, points: { show: false } },
        scales: { x: { time: false }, y: { range: (_, __, most) => [0, (most || 1) * 1.15] } },
        axes: [
          { ...axis, size: 22, space: 90 },
          { ...axis, size: 58, space: 26, values: (_, ticks) => ticks.map(latest.current.format) },
        ],
        series: [
          {},
          { stroke: colour(props.look), fill: `${colour(props.look)}30`, points: { show: false } },
        ],
        hooks: {
          draw: [(drawn) => ruleLevels(drawn, latest.current.levels ?? {})],
          setCursor: [({ cursor }) => setPointed(cursor.idx ?? undefined)],
        },
      },
      [props.frames, props.values],
      host.current,
    ));
    return () => made.destroy();
  }, [size, currentTheme()]);
  useLayoutEffect(() => plot.current?.setData([props.frames, props.values]), [props.frames]);

  const index = pointed ?? props.values.findLastIndex((each) => each !== null);
  const value = props.values[index];
  return (
    <figure class="plot">
      <figcaption>
        <b class="grow">{props.title}</b>
        {typeof value === "number" && (
          <span>
            {pointed !== undefined && `frame ${count(props.frames[index] ?? 0)}: `}
            {props.format(value)}
          </span>
        )}
      </figcaption>
      <div>
        <div ref={host} />
      </div>
    </figure>
  );
}
