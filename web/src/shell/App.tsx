// The page's frame: header, events, tabs and slider.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useAnswer } from "../api/answer";
import type { Packed } from "../api/client";
import { usePolling } from "../api/poll";
import { enqueue } from "../api/queue";
import type { TraceLines } from "../api/types";
import { actions, actionsTask, event, glanceTask, infoTask, verifyTask } from "../model/frame";
import { notice } from "../model/notices";
import { linkTo } from "../model/place";
import { capture, plain, refreshShelf, shelf, shelfFailure, shortName } from "../model/shelf";
import { Empty, Loading } from "../parts/States";
import { EventTree } from "./EventTree";
import { Header } from "./Header";
import { Keys } from "./Keys";
import { Slider } from "./Slider";
import { currentView, views } from "./views";

// Timing more than this takes long enough that the user should ask for it.
const glanceLimit = 20000;

function useCaptureTasks(): void {
  const chosen = capture.value;
  const length = actions.value.length;
  const hasActions = chosen !== undefined && actionsTask().state.value.value !== undefined;
  useEffect(() => {
    document.title = chosen ? `${shortName(chosen)} – Drawscope` : "Drawscope";
    if (!chosen) return;
    infoTask().ensure();
    actionsTask().ensure();
  }, [chosen?.number]);
  // These wait for the first picture, which the user is waiting for.
  useEffect(() => {
    if (!hasActions) return undefined;
    const [verify, glance] = [verifyTask(), glanceTask()];
    return enqueue("idle", () => {
      verify.ensure();
      if (length && length <= glanceLimit) glance.ensure();
      return Promise.resolve();
    });
  }, [chosen?.number, hasActions]);
}

function CallLine(): JSX.Element {
  const from = (event.value ?? 0) - 1;
  const answer = useAnswer<Packed<TraceLines>>(
    from < 0 ? undefined : plain("trace", { binary: true, from, count: 1 }),
  );
  const line = answer.value?.about.lines[0];
  return (
    <div class="call" title={line && line.name + line.text}>
      {line && (
        <>
          <span class="faint">Event {line.id}</span> <b>{line.name}</b>
          {line.error && <b class="bad"> raised {line.error} </b>}
          {line.text}
        </>
      )}
    </div>
  );
}

function Notices(): JSX.Element | null {
  const shown = notice.value;
  if (shelfFailure.value)
    return (
      <div class="notice failed" role="alert">
        {shelfFailure.value.message}
      </div>
    );
  if (!shown) return null;
  return (
    <div class={shown.isBad ? "notice failed" : "notice"} role="alert">
      {shown.text}
      <button onClick={() => (notice.value = undefined)}>Dismiss</button>
    </div>
  );
}

export function App(): JSX.Element {
  const help = useRef<HTMLDialogElement>(null);
  usePolling(refreshShelf, shelfFailure.value ? 5000 : 1000);
  useCaptureTasks();
  const view = currentView();
  const number = capture.value?.number;
  const showsFrame = view !== undefined && view.name !== "live";
  return (
    <div class="app">
      <Header onHelp={() => help.current?.showModal()} />
      {showsFrame && <EventTree key={`events ${number}`} />}
      <main>
        <nav class="tabs" aria-label="Views">
          {views().map(({ name, title, key }) => (
            <a
              key={name}
              href={linkTo({ view: name })}
              aria-current={name === view?.name ? "page" : undefined}
              title={`Key: ${key.toUpperCase()}`}
            >
              {title}
            </a>
          ))}
        </nav>
        {showsFrame && <CallLine key={`call ${number}`} />}
        <div class="view" key={showsFrame ? number : 0}>
          {view ? (
            <view.Body />
          ) : shelf.value ? (
            <Empty title="No capture is open">
              <p>
                Choose Open… above, or start again with <code>drawscope open FILE</code>.
              </p>
            </Empty>
          ) : (
            <Loading what="Connecting" />
          )}
        </div>
      </main>
      {showsFrame && <Slider key={`slider ${number}`} />}
      <Notices />
      <Keys dialog={help} />
    </div>
  );
}
