// What the capture holds, and how far its replay can be trusted.
import type { JSX } from "preact";
import { kinds, type Info, type Verification } from "../api/types";
import { apiName, bytes, count, counted, duration, sentence } from "../format";
import { infoTask, verifyTask } from "../model/frame";
import { attempt } from "../model/notices";
import { go, only } from "../model/place";
import { capture, closeCapture } from "../model/shelf";
import { Link } from "../parts/Controls";
import { Loading, Tasked } from "../parts/States";
import { Card, Fields } from "../parts/Value";

const meanings = {
  exact: "The replay gives just what the program produced.",
  within_tolerance: "This is another driver than the program had, and its replay comes close.",
  diverged: "The replay differs from what the program produced, so any view may mislead.",
  incomplete: "Something could not be recorded, so any view may mislead.",
};

function Grade({ found }: { found: Verification }): JSX.Element {
  return (
    <>
      <h2
        class={
          found.grade === "exact" ? "good" : found.grade === "within_tolerance" ? "warning" : "bad"
        }
      >
        {sentence(found.grade)}
      </h2>
      <p>
        {found.compared || found.grade !== "exact"
          ? meanings[found.grade]
          : "The replay met no problem, but the capture has nothing to compare it with."}
      </p>
      {found.reasons.map((reason, index) => (
        <p key={index} class="message">
          {reason}
        </p>
      ))}
      <Fields
        entries={[
          ["compared", counted(found.compared, "result")],
          ["differing", found.differing],
          ["replayed on", found.driver.renderer],
          ["version", found.driver.version],
        ]}
      />
    </>
  );
}

function close(): void {
  const { number = 0, cause } = capture.value ?? {};
  if (
    cause === "file" ||
    cause === "upload" ||
    confirm("Unless you have saved this capture, it will be lost. Close it?")
  )
    attempt(closeCapture(number).then(() => go(only({}))));
}

function Facts({ info }: { info: Info }): JSX.Element {
  const { presented, hidden_extensions: hidden } = info;
  return (
    <>
      <Card title="Capture">
        <Fields
          entries={[
            ["program", info.program],
            ["API", [apiName(info.api), info.window_system].filter(Boolean).join(" on ")],
            [
              "frame",
              info.frames > 1
                ? `${info.first_frame} to ${info.first_frame + info.frames - 1}`
                : info.first_frame,
            ],
            ["presented", presented ? `${presented.width}×${presented.height}` : "nothing"],
            ["driver", info.driver.renderer],
            ["version", info.driver.version],
            ["made", new Date(info.created).toLocaleString()],
            ["size", bytes(info.bytes)],
          ]}
        />
        <div class="buttons">
          <button onClick={close}>Close this capture</button>
        </div>
      </Card>
      <Card title="Calls">
        <Fields
          entries={[
            ["calls", count(info.calls)],
            ["CPU time in them", duration(info.cpu_ns / 1e6)],
            ["threads", info.threads],
            ...kinds.map((kind) => [kind, count(info.actions[kind])] as const),
          ]}
        />
        {info.errors > 0 && (
          <p class="bad">
            <Link to={{ view: "trace", grep: "raised" }}>{counted(info.errors, "call")}</Link>{" "}
            raised an error.
          </p>
        )}
      </Card>
      {hidden.length > 0 && (
        <Card title="Hidden from the program">
          <p>These extensions cannot be recorded, so the program was not offered them.</p>
          <p class="mono message faint">{hidden.join(" ")}</p>
        </Card>
      )}
    </>
  );
}

export function OverviewView(): JSX.Element {
  return (
    <div class="scroll">
      <div class="cards">
        <Card title="Replay">
          <Tasked task={verifyTask()} what="Verifying" until={<Loading what="Verifying" />}>
            {(found) => <Grade found={found} />}
          </Tasked>
        </Card>
        <Tasked
          task={infoTask()}
          what="Reading the capture"
          until={<Loading what="Reading the capture" />}
        >
          {(info) => <Facts info={info} />}
        </Tasked>
      </div>
    </div>
  );
}
