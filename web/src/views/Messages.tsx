// What the driver and the validation layer say of the frame.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { taskFor } from "../api/task";
import { counted } from "../format";
import { event } from "../model/frame";
import { edited } from "../model/shelf";
import { Filter, Link } from "../parts/Controls";
import { Empty, Tasked } from "../parts/States";

interface Messages {
  errors: number;
  warnings: number;
  notes: number;
  stopped: { message: string } | null;
  messages: {
    event: number | null;
    call: string | null;
    marker: string | null;
    severity: "error" | "warning" | "note";
    source: string;
    id: string;
    text: string;
    count: number;
    events: number[];
  }[];
}

const shownLimit = 500;
const tones = { error: "bad", warning: "warning", note: "" };

function List({ found }: { found: Messages }): JSX.Element {
  const [filter, setFilter] = useState("");
  if (!found.messages.length && !found.stopped)
    return (
      <Empty title="No messages">
        <p>
          The frame was replayed with the driver's debug output or the validation layer on, and
          neither had anything to say.
        </p>
      </Empty>
    );
  const matching = found.messages.filter((each) =>
    `${each.severity} ${each.call ?? ""} ${each.id} ${each.text}`
      .toLowerCase()
      .includes(filter.toLowerCase()),
  );
  return (
    <>
      <div class="toolbar">
        <Filter label="Filter messages" value={filter} onChange={setFilter} />
        <span class="faint">
          {counted(found.errors, "error")}, {counted(found.warnings, "warning")},{" "}
          {counted(found.notes, "note")}
        </span>
      </div>
      {found.stopped && <p class="banner bad">{found.stopped.message}</p>}
      <ol class="history scroll" aria-label="Messages">
        {matching.slice(0, shownLimit).map((each, index) => (
          <li key={index} aria-current={each.events.includes(event.value ?? 0)}>
            <p>
              <span class={`badge ${tones[each.severity]}`}>{each.severity}</span>
              {each.event === null ? (
                "Before the capture"
              ) : (
                <Link to={{ event: each.event }}>
                  {each.event} {each.call}
                </Link>
              )}
              <span class="faint grow">
                {[each.marker, `${each.source} ${each.id}`, each.count > 1 && `${each.count} times`]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </p>
            <p class="message mono">{each.text}</p>
          </li>
        ))}
        {matching.length > shownLimit && (
          <li>There are {matching.length - shownLimit} more. Filter to find them.</li>
        )}
      </ol>
    </>
  );
}

export function MessagesView(): JSX.Element {
  return (
    <Tasked task={taskFor<Messages>(edited("messages"))} what="Listening to the driver">
      {(found) => <List found={found} />}
    </Tasked>
  );
}
