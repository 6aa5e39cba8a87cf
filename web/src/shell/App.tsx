// The page's frame: header, events, tabs and slider.
import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { useAnswer } from "../api/answer";
import type { Packed } from "../api/client";
import { usePolling } from "../api/poll";
import { enqueue } from "../api/queue";
import type { TraceLines } from "../api/types";
import { actions, actionsTask, event, glanceTask, infoTask, verifyTask } from "../model/frame";
import { notice } from "../model/notices";
import { go, linkTo, only, text, whole } from "../model/place";
import { capture, plain, refreshShelf, shelf, shelfFailure, shortName } from "../model/shelf";
import { Link } from "../parts/Controls";
import { Empty, Loading } from "../parts/States";
import { EventTree } from "./EventTree";
import { Header } from "./Header";
import { Keys } from "./Keys";
import { Slider } from "./Slider";
import { currentView, views, type View } from "./views";

// Timing more than this takes long enough that the user should ask for it.
const glanceLimit = 20000;

function useCaptureTasks(): void {
  const chosen = capture.value;
  const length = actions.value.length;
  const { value, failure } = actionsTask().state.value;
  const isRead = (value ?? failure) !== undefined;
  useEffect(() => {
    document.title = chosen ? `${shortName(chosen)} – Drawscope` : "Drawscope";
    if (!chosen) return;
    infoTask().ensure();
    actionsTask().ensure();
  }, [chosen?.number]);
  // These wait for the first picture, which the user is waiting for.
  useEffect(() => {
    if (!isRead) return undefined;
    const [verify, glance] = [verifyTask(), glanceTask()];
    const drop = enqueue("idle", () => {
      verify.ensure();
      if (length && length <= glanceLimit) glance.ensure();
      return Promise.resolve();
    });
    return () => {
      drop();
      verify.abandon();
      glance.abandon();
    };
  }, [chosen?.number, isRead, length]);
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

function NoCapture(): JSX.Element {
  const others = shelf.value?.captures ?? [];
  return (
    <Empty
      title={text("capture") === undefined ? "No capture is open" : "That capture is not open"}
    >
      <p>
        Choose Open… above, or start again with <code>drawscope open FILE</code>.
      </p>
      {others.map((each) => (
        <Link key={each.number} to={only({ capture: each.number, view: "image" })}>
          Go to {shortName(each)}
        </Link>
      ))}
    </Empty>
  );
}

// A fault in one view leaves the others in use.
function Guarded({ view }: { view: View }): JSX.Element {
  const [fault, reset] = useErrorBoundary(reportError) as [unknown, () => void];
  if (!fault) return <view.Body />;
  const restart = (): void => {
    go(only({ capture: whole("capture"), event: whole("event"), view: view.name }));
    reset();
  };
  return (
    <Empty title="This view has failed">
      <p class="message">{fault instanceof Error && fault.message}</p>
      <button onClick={restart}>Start it again</button>
    </Empty>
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
            <Guarded key={view.name} view={view} />
          ) : shelf.value ? (
            <NoCapture />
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
