// Any value that a query gives, and tables of named ones.
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Json, JsonObject, Real, Reference } from "../api/types";
import { count, counted, real } from "../format";
import { ResourceLink } from "./Controls";

export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function referenceOf(value: Json | undefined): Reference | undefined {
  if (!isObject(value)) return undefined;
  const { id, kind, label } = value;
  return typeof id === "number" && typeof kind === "string" && typeof label === "string"
    ? { id, kind, label }
    : undefined;
}

const isReal = (value: Json): value is Real =>
  typeof value === "number" || value === "nan" || value === "inf" || value === "-inf";
const isVector = (value: Json): value is (Real | boolean | null)[] =>
  Array.isArray(value) &&
  value.every((each) => isReal(each) || typeof each === "boolean" || each === null);

function Scalar({ value }: { value: Real | boolean | null }): JSX.Element {
  if (value === null) return <span class="faint">?</span>;
  if (typeof value === "boolean")
    return <span class={value ? "yes" : "faint"}>{String(value)}</span>;
  return (
    <span class={typeof value === "string" ? "bad" : undefined} title={String(value)}>
      {real(value)}
    </span>
  );
}

function Grid({
  values,
  across,
}: {
  values: (Real | boolean | null)[];
  across: number;
}): JSX.Element {
  return (
    <span class="numbers" style={{ "--across": across }}>
      {values.map((each, index) => (
        <Scalar key={index} value={each} />
      ))}
    </span>
  );
}

/** How many of a long list to show, and a button for more. Thousands would stop the browser. */
export function useLimit(length: number, first: number): [number, JSX.Element | false] {
  const [limit, setLimit] = useState(first);
  const more = length > limit && (
    <button class="more" onClick={() => setLimit(limit + Math.min(4 * limit + 48, 512))}>
      {count(length - limit)} more…
    </button>
  );
  return [limit, more];
}

function List({ values }: { values: Json[] }): JSX.Element {
  const isFlat = isVector(values);
  const [limit, more] = useLimit(values.length, isFlat ? 16 : 4);
  const first = values.slice(0, limit);
  return (
    <>
      {isVector(first) ? (
        <Grid values={first} across={Math.min(4, first.length)} />
      ) : first.every(isVector) &&
        new Set(first.map((each) => each.length)).size === 1 &&
        (first[0]?.length ?? 0) <= 4 ? (
        <Grid values={first.flat()} across={first[0]?.length ?? 1} />
      ) : (
        <Fields entries={first.map((each, index) => [`[${index}]`, each])} />
      )}
      {more}
    </>
  );
}

export function Value({ value }: { value: Json | undefined }): JSX.Element {
  const resource = referenceOf(value);
  if (resource) return <ResourceLink resource={resource} />;
  if (
    value === null ||
    value === undefined ||
    (typeof value === "object" && !Object.keys(value).length)
  )
    return <span class="faint">none</span>;
  if (Array.isArray(value)) return <List values={value} />;
  if (isObject(value)) return <Fields entries={Object.entries(value)} />;
  if (typeof value === "boolean" || isReal(value)) return <Scalar value={value} />;
  return <span>{value.length > 400 ? `${value.slice(0, 400)}…` : value}</span>;
}

type Entry = readonly [string, Json];

export interface FieldsProps {
  entries: readonly Entry[];
  /** Where the table is within a state, as in its list of changes. */
  path?: string;
  changed?: ReadonlySet<string>;
  extra?: (name: string, value: Json) => ComponentChildren;
}

const foldLeast = 48;
const rowLimit = 150;

/** An array of structs comes as an entry for each member of each element. This gathers them. */
function runsOf(entries: readonly Entry[]): [name: string, entries: Entry[]][] {
  const runs = new Map<string, Entry[]>();
  for (const entry of entries) {
    const name = entry[0].replace(/(?<=.)\[\d+\].*/s, "[]");
    if (!runs.get(name)?.push(entry)) runs.set(name, [entry]);
  }
  return [...runs].flatMap(([name, run]): [string, Entry[]][] =>
    run.length >= foldLeast ? [[name, run]] : run.map((entry) => [entry[0], [entry]]),
  );
}

function Field({ entry, path, changed, extra }: FieldsProps & { entry: Entry }): JSX.Element {
  const [name, value] = entry;
  const own = `${path ?? ""}.${name}`;
  const isGroup = isObject(value) && !referenceOf(value) && Object.keys(value).length > 0;
  return (
    <div class={isGroup ? "group" : changed?.has(own) ? "changed" : undefined}>
      <dt title={changed?.has(own) ? "Changed since the last action" : undefined}>{name}</dt>
      <dd>
        {isGroup ? (
          <Fields entries={Object.entries(value)} path={own} changed={changed} />
        ) : (
          <Value value={value} />
        )}
        {extra?.(name, value)}
      </dd>
    </div>
  );
}

function Fold(props: FieldsProps & { name: string }): JSX.Element {
  const { entries, path = "", changed } = props;
  const [isOpen, setOpen] = useState(false);
  const [limit, more] = useLimit(entries.length, foldLeast);
  return (
    <>
      <div
        class={entries.some(([name]) => changed?.has(`${path}.${name}`)) ? "changed" : undefined}
      >
        <dt>{props.name}</dt>
        <dd>
          <button class="more" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? "▾" : "▸"} {counted(entries.length, "value")}
          </button>
        </dd>
      </div>
      {isOpen &&
        entries.slice(0, limit).map((entry) => <Field key={entry[0]} {...props} entry={entry} />)}
      {isOpen && more && <div>{more}</div>}
    </>
  );
}

export function Fields(props: FieldsProps): JSX.Element {
  const runs = useMemo(() => runsOf(props.entries), [props.entries]);
  const [limit, more] = useLimit(runs.length, rowLimit);
  return (
    <dl class="fields">
      {runs
        .slice(0, limit)
        .map(([name, run]) =>
          run[0] && run.length === 1 ? (
            <Field key={name} {...props} entry={run[0]} />
          ) : (
            <Fold key={name} {...props} name={name} entries={run} />
          ),
        )}
      {more && <div>{more}</div>}
    </dl>
  );
}

export function Card(props: {
  title: ComponentChildren;
  wide?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class={props.wide ? "card wide" : "card"}>
      <h3>{props.title}</h3>
      {props.children}
    </section>
  );
}
