// Each channel's range and histogram.
import type { JSX } from "preact";
import { useAnswer } from "../../api/answer";
import type { Words } from "../../api/client";
import type { Statistics } from "../../api/types";
import { count, real } from "../../format";
import { edited } from "../../model/shelf";
import { Shown } from "../../parts/States";

const bins = 64;

function Histogram({
  channel,
  min,
  max,
  nan,
  histogram,
}: Statistics["statistics"][number]): JSX.Element {
  const tallest = Math.log1p(Math.max(1, ...histogram));
  return (
    <figure class={`histogram channel-${channel}`}>
      <figcaption>
        <b class="grow">{channel.toUpperCase()}</b>
        {nan > 0 && <span class="bad">{count(nan)} NaN</span>}
        <span class="mono">
          {min === null || max === null
            ? "no finite value"
            : min === max
              ? `all ${real(min)}`
              : `${real(min)} to ${real(max)}`}
        </span>
      </figcaption>
      {min !== max && (
        <svg
          viewBox={`0 0 ${bins} 1`}
          preserveAspectRatio="none"
          role="img"
          aria-label={`Histogram of ${channel}`}
        >
          {histogram.map((pixels, index) => {
            const height = Math.log1p(pixels) / tallest;
            return (
              <rect key={index} x={index} y={1 - height} width={0.85} height={height}>
                <title>{count(pixels)} pixels</title>
              </rect>
            );
          })}
        </svg>
      )}
    </figure>
  );
}

export function ValuesPanel({ words }: { words: Words }): JSX.Element {
  const answer = useAnswer<Statistics>(edited("texels", { ...words, bins }), "idle");
  return (
    <Shown answer={answer} what="Counting">
      {({ statistics }) => (
        <div class="scroll padded">
          {statistics.map((each) => (
            <Histogram key={each.channel} {...each} />
          ))}
          <p class="faint">The heights are logarithmic.</p>
        </div>
      )}
    </Shown>
  );
}
