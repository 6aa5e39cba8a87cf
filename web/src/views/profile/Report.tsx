// A profile as a flame chart and a table, by action, marker or state.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Request } from "../../api/client";
import type { Counter, Figures, Kind, Profile } from "../../api/types";
import { count, counted, figure, shortCall } from "../../format";
import { event } from "../../model/frame";
import { go, slide, text } from "../../model/place";
import { Link, SaveButton, Segments } from "../../parts/Controls";
import { Rows } from "../../parts/Rows";
import { Empty } from "../../parts/States";
import { Explanation } from "./Counters";
import { Flame } from "./Flame";

interface Line {
  /** An action's event, or else how many actions there are. */
  number: number;
  name: string;
  note?: string;
  kind?: Kind;
  event?: number;
  resource?: number | null;
  depth?: number;
  counters: Figures;
  spread?: Figures;
}

const groupings = [
  ["event", "Actions"],
  ["marker", "Markers"],
  ["shader", "Shaders"],
  ["target", "Targets"],
  ["texture", "Textures"],
] as const;

/** By the path of each marker, the last action under it. */
function lastEventsOf(profile: Profile): Map<string, number> {
  const last = new Map<string, number>();
  for (const { id, marker } of profile.events.toReversed())
    for (let path = marker; path && !last.has(path);) {
      last.set(path, id);
      path = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    }
  return last;
}

function linesOf(profile: Profile, by: string): Line[] {
  if (by === "marker") {
    const last = lastEventsOf(profile);
    return profile.markers.map((each) => ({
      ...each,
      number: each.actions,
      note: each.marker,
      event: last.get(each.marker),
    }));
  }
  if (by === "shader" || by === "target" || by === "texture")
    return profile.buckets[by].map((each) => ({
      ...each,
      number: each.actions,
      name: each.label || (each.resource === null ? `no ${by}` : `${by} ${each.resource}`),
    }));
  return profile.events.map((each) => ({
    ...each,
    number: each.id,
    event: each.id,
    name: shortCall(each.call),
    note: each.marker,
  }));
}

function Table(props: { profile: Profile; by: string; counters: Counter[] }): JSX.Element {
  const { profile, by } = props;
  // Another profile's counter may have been chosen.
  const orders = ["", ...profile.counters.flatMap(({ name }) => [name, `-${name}`])];
  const order =
    orders.find((each) => each === text("sort")) ??
    (by === "marker" ? "" : (profile.counters[0]?.name ?? ""));
  const sort = order.replace(/^-/, "");
  const lines = useMemo(() => {
    const sign = order === sort ? 1 : -1;
    const all = linesOf(profile, by);
    return sort
      ? all.sort((a, b) => sign * ((b.counters[sort] ?? -1) - (a.counters[sort] ?? -1)))
      : all;
  }, [profile, by, order]);
  const most = useMemo(
    () =>
      profile.counters.map(
        ({ name }) => lines.reduce((top, line) => Math.max(top, line.counters[name] ?? 0), 0) || 1,
      ),
    [lines],
  );
  if (!lines.length)
    return (
      <Empty title="Nothing to list">
        <p>
          {by === "marker"
            ? "The program opens no debug groups or labels. Try the shaders or the targets."
            : "No action has one."}
        </p>
      </Empty>
    );

  const row = (index: number): JSX.Element | undefined => {
    const line = lines[index];
    return (
      line && (
        <>
          <span class="number faint">{line.kind ? line.number : count(line.number)}</span>
          <span
            style={{ paddingLeft: `${sort ? 0 : ((line.depth ?? 1) - 1) * 12}px` }}
            title={line.note}
          >
            {line.kind && <i class={`dot ${line.kind}`} />}
            {line.resource ? (
              <Link to={{ view: "resources", item: line.resource }}>{line.name}</Link>
            ) : (
              line.name
            )}{" "}
            {line.kind && <span class="faint">{line.note}</span>}
          </span>
          {profile.counters.map(({ name, unit }, column) => (
            <span
              key={name}
              class="number meter"
              style={{ "--share": (line.counters[name] ?? 0) / (most[column] ?? 1) }}
              title={line.spread?.[name] ? `± ${figure(line.spread[name], unit)}` : undefined}
            >
              {figure(line.counters[name], unit)}
            </span>
          ))}
        </>
      )
    );
  };
  const head = (
    <>
      <button class="number" aria-pressed={!sort} onClick={() => go({ sort: "" })}>
        {by === "event" ? "Event" : "Actions"}
      </button>
      <span>Name</span>
      {profile.counters.map(({ name, source }) => (
        <button
          key={name}
          class="number"
          aria-pressed={name === sort}
          title={props.counters.find((each) => each.name === name)?.description}
          onClick={() => go({ sort: order === name ? `-${name}` : name })}
        >
          {name === sort && (order === sort ? "▾ " : "▴ ")}
          {name}
          {source === "simulated" && " (simulated)"}
        </button>
      ))}
    </>
  );
  const widths = profile.counters.map(
    ({ name, source }) =>
      `minmax(${Math.max(13, name.length + (source === "simulated" ? 15 : 4))}ch, 1fr)`,
  );
  return (
    <Rows
      key={`${by} ${order}`}
      startsAtTop
      label="Profile"
      length={lines.length}
      columns={`8ch minmax(26ch, 1fr) ${widths.join(" ")}`}
      head={head}
      row={row}
      selected={lines.findIndex((line) => line.event === event.value)}
      onSelect={(index, isRepeat) =>
        (isRepeat ? slide : go)({ event: lines[index]?.event ?? event.value })
      }
    />
  );
}

export function Report({
  profile,
  request,
  counters,
}: {
  profile: Profile;
  request: Request;
  counters: Counter[];
}): JSX.Element {
  const by = groupings.find(([name]) => name === text("by"))?.[0] ?? "event";
  const first = profile.counters[0];
  const sorted =
    profile.counters.find(({ name }) => name === text("sort")?.replace(/^-/, "")) ?? first;
  const explanation = counters.find(({ name }) => name === sorted?.name);
  const file = (words: Record<string, string>): Request => ({
    ...request,
    words: { ...request.words, fresh: false, ...words },
  });
  return (
    <div class="split narrow-side">
      <div class="column">
        {profile.total.GPUTime !== undefined && (
          <Flame key={profile.total.GPUTime} profile={profile} />
        )}
        <div class="toolbar">
          <Segments
            label="Group by"
            value={by}
            onChange={(value) => go({ by: value, sort: null })}
            options={groupings}
          />
          <span class="grow" />
          <SaveButton request={file({ csv: "profile.csv" })} name="profile.csv">
            CSV
          </SaveButton>
          <SaveButton request={file({ perfetto: "trace.json" })} name="trace.json">
            Perfetto
          </SaveButton>
        </div>
        {profile.warnings.map((warning) => (
          <p key={warning} class="banner warning">
            {warning}
          </p>
        ))}
        <Table profile={profile} by={by} counters={counters} />
        <div class="status">
          {sorted && (
            <b>
              {sorted.name} in all: {figure(profile.total[sorted.name], sorted.unit)}
            </b>
          )}
          <span class="grow" title={profile.timing}>
            {counted(profile.passes, "pass", "passes")}
            {profile.repeats > 0 && `, times are medians of ${counted(profile.repeats, "replay")}`},
            on {profile.driver.renderer}
          </span>
        </div>
      </div>
      <aside class="side">{explanation && <Explanation counter={explanation} />}</aside>
    </div>
  );
}
