// What limits the frame, and advice.
import type { JSX } from "preact";
import { counted, duration, sentence } from "../../format";
import { EventLink, Link } from "../../parts/Controls";

export interface Analysis {
  frame: { bound: "cpu" | "gpu" | "balanced"; cpu_ms: number; gpu_ms: number; evidence: string };
  bottlenecks: {
    event: number | null;
    bound: string;
    evidence: string;
    ms: number;
    actions: number;
    marker: string | null;
    shares: Record<string, number | null> | null;
  }[];
  advice: {
    kind: string;
    message: string;
    ms: number;
    resource: number | null;
    events: number[];
  }[];
  warnings: string[];
}

const verdicts = {
  cpu: "The frame is CPU-bound",
  gpu: "The frame is GPU-bound",
  balanced: "The CPU and the GPU take about as long",
};
const parts = ["driver", "vertex", "fragment", "texture", "fill"];

function Shares({ shares }: { shares: Record<string, number | null> }): JSX.Element {
  return (
    <div class="shares">
      {parts.map((name) => {
        const share = Math.round(shares[name] ?? 0);
        return (
          share > 0 && (
            <span key={name} class={name} style={{ flexGrow: share }} title={`${name} ${share}%`}>
              {share >= 18 && `${name} ${share}%`}
            </span>
          )
        );
      })}
    </div>
  );
}

export function AnalysisReport({ analysis }: { analysis: Analysis }): JSX.Element {
  const { frame, bottlenecks, advice, warnings } = analysis;
  return (
    <div class="scroll padded">
      <h2>
        {verdicts[frame.bound]}: {duration(frame.cpu_ms)} on the CPU, {duration(frame.gpu_ms)} on
        the GPU
      </h2>
      <p class="faint">{frame.evidence}</p>
      {warnings.map((warning) => (
        <p key={warning} class="banner warning">
          {warning}
        </p>
      ))}
      <div class="pair">
        <section aria-label="Bottlenecks">
          <h3>Bottlenecks</h3>
          {bottlenecks.map((each, index) => (
            <article key={index} class="card">
              <header>
                <b class="grow">{each.bound === "cpu" ? "CPU" : sentence(each.bound)}-bound</b>
                <span>
                  {each.actions > 1 && `${counted(each.actions, "action")}, such as `}
                  {each.event ? <EventLink event={each.event} view="image" /> : null}
                </span>
                <b>{duration(each.ms)}</b>
              </header>
              {each.shares && <Shares shares={each.shares} />}
              <p>
                {each.marker && <span class="faint">{each.marker}: </span>}
                {each.evidence}
              </p>
            </article>
          ))}
          {!bottlenecks.length && <p class="faint">No action stands out.</p>}
        </section>
        <section aria-label="Advice">
          <h3>Advice</h3>
          {advice.map((each, index) => (
            <article key={index} class="card">
              <header>
                <b class="grow">{sentence(each.kind)}</b>
                <span title="The time that its events take">
                  saves at most <b>{duration(each.ms)}</b>
                </span>
              </header>
              <p>{each.message}</p>
              <p class="links">
                Events{" "}
                {each.events.map((event) => (
                  <Link
                    key={event}
                    to={{
                      event,
                      view:
                        each.kind === "redundant_state" || each.kind === "stall"
                          ? "trace"
                          : "image",
                    }}
                  >
                    {event}
                  </Link>
                ))}
              </p>
            </article>
          ))}
          {!advice.length && <p class="faint">None of the usual wastes was found.</p>}
        </section>
      </div>
    </div>
  );
}
