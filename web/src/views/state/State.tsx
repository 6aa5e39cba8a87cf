// The pipeline at the selected event, stage by stage.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useAnswer } from "../../api/answer";
import type { Change, State } from "../../api/types";
import { count } from "../../format";
import { addEdit } from "../../model/edits";
import { event } from "../../model/frame";
import { linkTo, text } from "../../model/place";
import { edited } from "../../model/shelf";
import { Comparison } from "../../parts/Comparison";
import { EventLink, Filter, Link } from "../../parts/Controls";
import { Empty, Shown } from "../../parts/States";
import { Card, Fields } from "../../parts/Value";
import { Override } from "./Overrides";
import { stagesOf, type Section, type Stage } from "./stages";

const changesOf = (state: State): Change[] => (state.changed ?? []) as unknown as Change[];

function Sections({ state, sections }: { state: State; sections: Section[] }): JSX.Element {
  const changed = new Set(changesOf(state).map(({ path }) => path));
  const canChange = state.kind === "draw" || state.kind === "dispatch";
  return (
    <div class="scroll">
      <div class="cards">
        {sections.map(({ title, path, entries }) => (
          <Card key={path} title={title} wide={entries.length > 30}>
            <Fields
              entries={entries}
              path={path}
              changed={changed}
              extra={(name, value) =>
                canChange && <Override event={state.event} path={path} name={name} value={value} />
              }
            />
          </Card>
        ))}
      </div>
    </div>
  );
}

function matching(stages: Stage[], filter: string): Section[] {
  const has = (words: string): boolean => words.toLowerCase().includes(filter.toLowerCase());
  return stages
    .flatMap((stage) =>
      stage.sections.map((section) => ({
        ...section,
        title: stage.title === section.title ? stage.title : `${stage.title}: ${section.title}`,
        entries: section.entries.filter((entry) => has(section.path) || has(JSON.stringify(entry))),
      })),
    )
    .filter(({ entries }) => entries.length);
}

function Changes({ state }: { state: State }): JSX.Element {
  const changes = changesOf(state);
  if (state.previous_event === null)
    return (
      <Empty title="This is the first action">
        <p>Select a later one to see what changed before it.</p>
      </Empty>
    );
  return (
    <div class="scroll padded">
      <p>
        {changes.length ? "Since" : "Nothing has changed since"}{" "}
        <EventLink event={state.previous_event} />.
      </p>
      <Comparison
        titles={["Before", "Now"]}
        rows={changes.map(({ path, old, new: now }) => ({ path, first: old, second: now }))}
      />
    </div>
  );
}

function Pipeline({ state }: { state: State }): JSX.Element {
  const [filter, setFilter] = useState("");
  const stages = useMemo(() => stagesOf(state), [state]);
  const changes = changesOf(state);
  const wanted = text("stage");
  const stage =
    wanted === "changes" ? undefined : (stages.find(({ name }) => name === wanted) ?? stages[0]);
  const hasChanged = ({ paths }: Stage): boolean =>
    changes.some((change) => paths.some((path) => `${change.path}.`.startsWith(`${path}.`)));
  const found = useMemo(() => (filter ? matching(stages, filter) : undefined), [stages, filter]);
  return (
    <>
      <nav class="pipeline" aria-label="Stages" onClick={() => setFilter("")}>
        {stages.map((each) => (
          <a
            key={each.name}
            href={linkTo({ stage: each.name })}
            aria-current={!found && each === stage}
            class={hasChanged(each) ? "changed" : undefined}
          >
            {each.title}
          </a>
        ))}
      </nav>
      <div class="toolbar">
        <Filter label="Search all stages" value={filter} onChange={setFilter} />
        <a class="button" href={linkTo({ stage: "changes" })} aria-current={!found && !stage}>
          <i class="dot changed" />
          {count(changes.length)} changed
        </a>
        <span class="grow" />
        {stage?.shader && (
          <Link button to={{ view: "shader", stage: stage.name }}>
            See the source
          </Link>
        )}
        {state.kind && state.kind !== "present" && (
          <button onClick={() => addEdit(`skip@${state.event}`)}>Skip this {state.kind}</button>
        )}
      </div>
      {Object.entries(state.faults ?? {}).map(([name, message]) => (
        <p key={name} class="banner bad">
          {message}
        </p>
      ))}
      {found?.length === 0 ? (
        <Empty title="Nothing matches">
          <p>Try part of a name or of a value.</p>
        </Empty>
      ) : found || stage ? (
        <Sections state={state} sections={found ?? stage?.sections ?? []} />
      ) : wanted === "changes" ? (
        <Changes state={state} />
      ) : (
        <Empty title="No pipeline is in use here">
          <p>Select a draw or a dispatch.</p>
        </Empty>
      )}
    </>
  );
}

export function StateView(): JSX.Element {
  const answer = useAnswer<State>(
    event.value === undefined ? undefined : edited("state", { event: event.value }),
    "first",
  );
  return (
    <Shown answer={answer} what="Reading the state">
      {(state) => <Pipeline state={state} />}
    </Shown>
  );
}
