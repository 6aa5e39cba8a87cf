// The frame's actions under their markers, with their times.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { counted, duration, shortCall } from "../format";
import {
  actionIndex,
  actions,
  actionsTask,
  between,
  countWhile,
  elapsed,
  glanceTask,
  markers,
} from "../model/frame";
import { go, slide } from "../model/place";
import { Filter } from "../parts/Controls";
import { Rows } from "../parts/Rows";
import { Empty, Failed, Loading } from "../parts/States";
import { outline, type Line } from "./outline";

function Time({ line }: { line: Line }): JSX.Element | null {
  const sums = elapsed.value;
  if (!sums || (!line.group && actions.value[line.first]?.kind === "present")) return null;
  const time = between(sums, line.first, line.end);
  const share = time / (sums.at(-1) || 1);
  return (
    <span
      class="number meter"
      style={{ "--share": Math.sqrt(share) }}
      title={`${(100 * share).toFixed(1)}% of the frame`}
    >
      {duration(time)}
    </span>
  );
}

function Summary(): JSX.Element {
  const task = glanceTask();
  const { running, failure } = task.state.value;
  const total = elapsed.value?.at(-1);
  return (
    <div class="status">
      <span class="grow">{counted(actions.value.length, "action")}</span>
      {total !== undefined ? (
        <span title="The sum of the actions' times in replays. The profiler measures them more closely.">
          {duration(total)} in replay
        </span>
      ) : running ? (
        <span>Timing…</span>
      ) : (
        <button title={failure?.message} onClick={() => void task.start()}>
          Time them
        </button>
      )}
    </div>
  );
}

export function EventTree(): JSX.Element {
  const [filter, setFilter] = useState("");
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  // A group and its last action select the same event.
  const [chosenGroup, setChosenGroup] = useState<string | undefined>(undefined);
  const all = actions.value;
  const lines = useMemo(() => outline(all, markers.value, closed, filter), [all, closed, filter]);
  const task = actionsTask();
  const { value, failure } = task.state.value;

  const current = actionIndex.value;
  const asGroup = chosenGroup
    ? lines.findIndex((line) => line.group?.key === chosenGroup && line.end === current + 1)
    : -1;
  const nearest = countWhile(lines.length, (index) => (lines[index]?.first ?? 0) <= current) - 1;
  const selected = asGroup >= 0 ? asGroup : nearest;

  const setOpen = (key: string, isOpen: boolean): void => {
    setClosed(new Set(isOpen ? [...closed].filter((each) => each !== key) : [...closed, key]));
  };
  const select = (index: number, isRepeat: boolean): void => {
    const line = lines[index];
    setChosenGroup(line?.group?.key);
    if (line) (isRepeat ? slide : go)({ event: all[line.end - 1]?.id });
  };
  const onKey = (event: KeyboardEvent): void => {
    const line = lines[selected];
    if (!line || (event.key !== "ArrowLeft" && event.key !== "ArrowRight")) return;
    event.preventDefault();
    if (line.group && line.group.isOpen === (event.key === "ArrowLeft"))
      setOpen(line.group.key, !line.group.isOpen);
    else if (event.key === "ArrowLeft" && line.depth)
      select(
        lines.findLastIndex((other, index) => index < selected && other.depth < line.depth),
        false,
      );
  };

  const row = (index: number): JSX.Element | undefined => {
    const line = lines[index];
    const action = line && all[line.first];
    if (!line || !action) return undefined;
    const { group } = line;
    const name = group ? (markers.value[group.marker]?.name ?? "") : shortCall(action.call);
    return (
      <>
        <span class="number faint">{group ? "" : action.id}</span>
        <span
          class={group ? "strong" : action.failed ? "bad" : undefined}
          style={{ paddingLeft: `${Math.min(line.depth, 8) * 12}px` }}
          title={action.failed && !group ? `${name} raised an error` : name}
        >
          {group ? (
            <button
              class="twisty"
              tabIndex={-1}
              aria-label={`Fold ${name}`}
              aria-expanded={group.isOpen}
              onClick={(event) => {
                event.stopPropagation();
                setOpen(group.key, !group.isOpen);
              }}
            />
          ) : (
            <i class={`dot ${action.kind}`} />
          )}
          {name}
        </span>
        <Time line={line} />
      </>
    );
  };

  return (
    <aside class="events">
      <div class="toolbar">
        <Filter label="Filter events" value={filter} onChange={setFilter} />
      </div>
      {failure ? (
        <Failed failure={failure} retry={() => void task.start()} />
      ) : !value ? (
        <Loading what="Reading the capture" />
      ) : lines.length ? (
        <Rows
          label="Events"
          length={lines.length}
          columns={`${String(all.at(-1)?.id).length}ch minmax(0, 1fr) 58px`}
          row={row}
          selected={selected}
          onSelect={select}
          onKey={onKey}
        />
      ) : (
        <Empty title={filter ? "No action matches" : "No actions"}>
          <p>
            {filter
              ? "Try a call's name, a marker, a kind or an event's number."
              : "This capture draws nothing. The trace has its calls."}
          </p>
        </Empty>
      )}
      <Summary />
    </aside>
  );
}
