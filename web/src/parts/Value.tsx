// Any value that a query gives, and tables of named ones.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Json, JsonObject, Real, Reference } from "../api/types";
import { count, real } from "../format";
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

function List({ values }: { values: Json[] }): JSX.Element {
  const isFlat = isVector(values);
  const [limit, setLimit] = useState(isFlat ? 16 : 4);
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
      {values.length > limit && (
        <button class="more" onClick={() => setLimit(limit + Math.min(4 * limit + 48, 1024))}>
          {count(values.length - limit)} more…
        </button>
      )}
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

export interface FieldsProps {
  entries: readonly (readonly [string, Json])[];
  /** Where the table is within a state, as in its list of changes. */
  path?: string;
  changed?: ReadonlySet<string>;
  extra?: (name: string, value: Json) => ComponentChildren;
}

export function Fields({ entries, path, changed, extra }: FieldsProps): JSX.Element {
  return (
    <dl class="fields">
      {entries.map(([name, value]) => {
        const own = `${path ?? ""}.${name}`;
        const isGroup = isObject(value) && !referenceOf(value) && Object.keys(value).length > 0;
        return (
          <div key={name} class={isGroup ? "group" : changed?.has(own) ? "changed" : undefined}>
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
      })}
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
