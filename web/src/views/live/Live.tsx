// The running program: its processes, a preview, its figures, and the captures taken of it.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { send, type Packed } from "../../api/client";
import { usePolling } from "../../api/poll";
import { apiName, bytes, count, counted } from "../../format";
import { command, pauseMode, process, status, type Process, type Status } from "../../model/live";
import { go, only } from "../../model/place";
import { shelf } from "../../model/shelf";
import { Link, Menu, SaveButton } from "../../parts/Controls";
import type { Pixelated } from "../../parts/pixels";
import { Popover } from "../../parts/Popover";
import { Empty, Loading } from "../../parts/States";
import { Still } from "../../parts/Still";
import { Meters } from "./Meters";

const speeds = [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8];
const causes: Readonly<Record<string, string>> = {
  key: "by key",
  spike: "after a spike",
  pause: "at a pause",
  whole_run: "the whole run",
};

function Preview({ pid, state }: Process): JSX.Element {
  const [image, setImage] = useState<Pixelated | undefined>(undefined);
  const serial = useRef(0);
  usePolling(
    async () => {
      const found = await send<Packed<{ serial: number; width: number; height: number }>>({
        path: "live/preview",
        words: { pid, since: serial.current },
      });
      const { width, height } = found.about;
      if (!width) return;
      serial.current = found.about.serial;
      setImage({
        ...found,
        about: { pixels: { width, height, channels: 3, components: 4, type: "uint8" } },
      });
    },
    state === "ended" ? 60000 : 250,
  );
  return (
    <div class="outcome column preview">
      {image ? (
        <Still image={image} label="Preview" />
      ) : (
        <Empty title="No preview">
          <p>It appears when the program presents a frame.</p>
        </Empty>
      )}
    </div>
  );
}

function Settings({ shown }: { shown: Process }): JSX.Element {
  const { pid, state, speed, counters, offered_counters: offered } = shown;
  const toggle = (name: string): string =>
    (counters.includes(name)
      ? counters.filter((each) => each !== name)
      : [...counters, name]
    ).join();
  return (
    <div class="toolbar">
      <fieldset disabled={state === "ended"}>
        <Menu
          label="How to pause"
          value={shown.mode ?? pauseMode.value}
          options={[
            ["clock", "Pause stops its clock"],
            ["replay", "Pause holds and captures it"],
          ]}
          onChange={(mode) => {
            pauseMode.value = mode;
            if (state === "paused") command("pause", { mode });
          }}
        />
        <Menu
          label="Speed"
          value={String(speed)}
          onChange={(value) => command("speed", { speed: value })}
          options={[...new Set([...speeds, speed])]
            .sort((a, b) => a - b)
            .map((each) => [String(each), `Speed ${each}×`])}
        />
        <button
          aria-pressed={shown.hud}
          title="Show the frame time and the counters in the program's window"
          onClick={() => command("hud", { hud: shown.hud ? "off" : "on" })}
        >
          HUD
        </button>
        <Popover look="button" title={`Counters${counters.length ? ` (${counters.length})` : ""}`}>
          <div class="choices">
            {offered.map(({ name, description }) => (
              <label key={name} title={description}>
                <input
                  type="checkbox"
                  aria-label={name}
                  checked={counters.includes(name)}
                  onChange={() => command("counters", { counters: toggle(name) })}
                />
                <b>{name}</b>
                <span class="faint grow">{description}</span>
              </label>
            ))}
            {!offered.length && (
              <p>
                This device gives no counters while the program runs. Capture a frame and profile
                that.
              </p>
            )}
          </div>
        </Popover>
        <label>
          Capture after a frame over <Threshold key={shown.spike_ms} value={shown.spike_ms} /> ms
        </label>
        {shown.spike_ms !== null && <span class="faint">{shown.spikes_left} left</span>}
      </fieldset>
      <span class="grow" />
      <SaveButton request={{ path: "live/csv", words: { pid } }} name="frames.csv">
        CSV
      </SaveButton>
    </div>
  );
}

// It keeps its own text, which each new status would else replace.
function Threshold({ value }: { value: number | null }): JSX.Element {
  return (
    <input
      class="short"
      type="number"
      min={0}
      placeholder="off"
      defaultValue={String(value ?? "")}
      onChange={(change) => command("spike", { ms: change.currentTarget.value || 0 })}
    />
  );
}

function endingOf({ program, signal, exception, exit_status: code, message }: Status): string {
  let ending = `exited with status ${code ?? 0}`;
  if (signal !== null) ending = `was ended by signal ${signal}`;
  if (exception) ending = `crashed with exception ${exception}`;
  return `${program} ${ending}. ${message ?? "Its captures stay open until you stop drawscope."}`;
}

function Lists({ found, shown }: { found: Status; shown: Process }): JSX.Element {
  const captures = found.captures.filter(({ id }) =>
    shelf.value?.captures.some(({ number }) => number === id),
  );
  return (
    <div class="scroll padded lists">
      <h3>Processes</h3>
      {found.processes.map((each) => (
        <button
          key={each.pid}
          class="process"
          aria-pressed={each === shown}
          onClick={() => go({ pid: each.pid })}
        >
          <span>
            <b>{each.name}</b> {each.pid} · {apiName(each.api)} · {each.state}, frame{" "}
            {count(each.frame)}
          </span>
          <span class="faint">
            {each.driver}
            {each.width > 0 && ` · ${each.width}×${each.height}`}
          </span>
        </button>
      ))}
      <h3>Captures</h3>
      {captures.toReversed().map((each) => (
        <p key={each.id}>
          <Link to={only({ capture: each.id, view: "image" })}>{each.name}</Link>{" "}
          <span class="faint">
            {[counted(each.draws, "draw"), bytes(each.bytes), causes[each.cause]]
              .filter(Boolean)
              .join(" · ")}
          </span>
        </p>
      ))}
      {!captures.length && (
        <p class="faint">
          None yet.
          {!found.ended &&
            ` Choose Capture above${found.capture_key ? `, or press ${found.capture_key} in the program's window` : ""}.`}
        </p>
      )}
      {shown.log.length > 0 && <h3>Log</h3>}
      {shown.log.map((line, index) => (
        <p key={index} class="message">
          {line}
        </p>
      ))}
    </div>
  );
}

export function LiveView(): JSX.Element {
  const found = status.value;
  const shown = process.value;
  if (!found) return <Loading what="Connecting" />;
  if (!shown && found.ended)
    return (
      <Empty title="The program has ended">
        <p class="message">{endingOf(found)}</p>
      </Empty>
    );
  if (!shown)
    return <Loading what={`Waiting for ${found.program} to use OpenGL, Vulkan or Direct3D`} />;
  return (
    <>
      <Settings shown={shown} />
      {found.ended && (
        <p
          class={found.signal === null && !found.exit_status ? "banner" : "banner bad"}
          role="status"
        >
          {endingOf(found)}
        </p>
      )}
      <div class="split halves" key={shown.pid}>
        <div class="column">
          <Preview {...shown} />
          <Lists found={found} shown={shown} />
        </div>
        <aside class="side">
          <Meters process={shown} />
        </aside>
      </div>
    </>
  );
}
