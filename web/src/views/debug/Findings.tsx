// What a shader gave, and the faults that the interpreter found on the way.
import type { JSX } from "preact";
import type { Json } from "../../api/types";
import { counted, words } from "../../format";
import type { Changes } from "../../model/place";
import { Comparison } from "../../parts/Comparison";
import { Link } from "../../parts/Controls";
import { Fields } from "../../parts/Value";
import { debugging, positioned, type Finding, type Stop } from "./session";

export interface Check {
  findings: Finding[];
  actions: number;
  unvisited: number;
  sampled: number | boolean;
  omissions: { event: number; message: string }[];
}

function Findings({
  findings,
  to,
}: {
  findings: Finding[];
  to: (finding: Finding) => Changes;
}): JSX.Element {
  return (
    <ol class="history" aria-label="Findings">
      {findings.map((finding, index) => (
        <li key={index}>
          <p>
            <span class="badge bad">{words(finding.kind)}</span>
            <Link to={to(finding)}>
              {finding.event ? `event ${finding.event}, ` : ""}line {finding.line}
            </Link>
          </p>
          <p class="message">{finding.message}</p>
          {[finding.other, finding].map(
            (place, which) =>
              place && (
                <p key={which} class="mono faint">
                  <span class="grow">
                    {place.line}: {place.text}
                  </span>
                </p>
              ),
          )}
        </li>
      ))}
    </ol>
  );
}

function emittedOf({ emitted = [] }: Stop): [string, Json][] {
  let [strip, vertex] = [0, 0];
  return emitted.flatMap((outputs): [string, Json][] => {
    if (outputs) return [[`strip ${strip}, vertex ${vertex++}`, outputs]];
    [strip, vertex] = [strip + 1, 0];
    return [];
  });
}

export function Results({ stop }: { stop: Stop }): JSX.Element {
  return (
    <div class="scroll">
      <Findings
        findings={stop.findings}
        to={({ position, thread }) => ({ ...positioned(position, thread), pane: null })}
      />
      <div class="padded">
        {!stop.findings.length && (
          <p class="faint">
            No race, NaN, out-of-bounds access, uninitialised read or divergent barrier was found in
            this group.
          </p>
        )}
        <h3>{stop.emitted ? "Emitted" : "Outputs"}</h3>
        {stop.discarded && <p class="warning">The fragment is discarded.</p>}
        <Fields entries={[...emittedOf(stop), ...Object.entries(stop.outputs)]} />
        <p class={stop.matches_driver === false ? "bad message" : "faint message"}>
          {stop.comparison.message}
        </p>
        <Comparison
          titles={["Here", "The driver"]}
          rows={stop.comparison.differences.map(({ name, interpreter, driver }) => ({
            path: name,
            first: interpreter,
            second: driver,
          }))}
        />
      </div>
    </div>
  );
}

export function CheckReport({ check }: { check: Check }): JSX.Element {
  const { findings, actions, unvisited, sampled, omissions } = check;
  return (
    <div class="scroll">
      <div class="padded">
        <h2>
          {findings.length ? counted(findings.length, "finding") : "Nothing found"} in{" "}
          {counted(actions, "action")}
        </h2>
        {Boolean(sampled) && (
          <p class="faint">Only a sample of the threads of large events was run.</p>
        )}
        {unvisited > 0 && (
          <p class="warning">
            Time ran out before {counted(unvisited, "action")}. <code>drawscope check --all</code>{" "}
            runs everything.
          </p>
        )}
        {omissions.map(({ event, message }, index) => (
          <p key={index} class="warning message">
            Event {event}: {message}
          </p>
        ))}
      </div>
      <Findings
        findings={findings}
        to={({ event, select, line }) => ({
          ...debugging(event, select),
          pane: "results",
          finding: line,
        })}
      />
    </div>
  );
}
