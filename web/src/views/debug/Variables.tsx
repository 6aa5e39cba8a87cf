// Watches, the call stack, variables by scope, and breakpoints.
import type { JSX, TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../../api/answer";
import { count } from "../../format";
import { go, texts } from "../../model/place";
import { edited } from "../../model/shelf";
import { Link } from "../../parts/Controls";
import { useLimit } from "../../parts/Value";
import { positioned, stopWords, type Stop, type Variable } from "./session";

const stretch = 100;

function Children({ variable }: { variable: Variable }): JSX.Element {
  const { path = "", count: length = 0, children = [], type = "" } = variable;
  const [from, setFrom] = useState(0);
  const isArray = type.endsWith("]");
  const watch = isArray ? `${path}[${from}:${Math.min(length, from + stretch)}]` : path;
  const asked = useAnswer<Stop>(
    children.length < length ? edited("step", { ...stopWords(), watch: [watch] }) : undefined,
    "usual",
  );
  const shown = asked.value?.watches[0]?.children ?? children;
  return (
    <div class="children">
      {from > 0 && (
        <button class="more" onClick={() => setFrom(from - stretch)}>
          {count(from)} before…
        </button>
      )}
      {shown.map((child) => (
        <Node key={child.name} variable={child} />
      ))}
      {isArray && from + stretch < length && (
        <button class="more" onClick={() => setFrom(from + stretch)}>
          {count(length - from - stretch)} more…
        </button>
      )}
    </div>
  );
}

function Node({ variable, onRemove }: { variable: Variable; onRemove?: () => void }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const { name, type, text, problem, count: length } = variable;
  return (
    <>
      <div class="variable">
        {length ? (
          <button
            class="twisty"
            aria-label={`Expand ${name}`}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          />
        ) : (
          <span />
        )}
        <span title={type}>{name}</span>
        <span class={problem ? "faint grow" : "grow"} title={problem ?? text}>
          {problem ?? text}
        </span>
        {onRemove && (
          <button aria-label={`Remove ${name}`} onClick={onRemove}>
            ×
          </button>
        )}
      </div>
      {isOpen && Boolean(length) && <Children variable={variable} />}
    </>
  );
}

function Nodes({ variables }: { variables: Variable[] }): JSX.Element {
  const [limit, more] = useLimit(variables.length, 200);
  return (
    <>
      {variables.slice(0, limit).map((variable, index) => (
        <Node key={`${index} ${variable.name}`} variable={variable} />
      ))}
      {more}
    </>
  );
}

export function Adder({ name, label }: { name: string; label: string }): JSX.Element {
  const onKeyDown = (key: TargetedKeyboardEvent<HTMLInputElement>): void => {
    const typed = key.currentTarget.value.trim();
    if (key.key !== "Enter" || !typed) return;
    go({ [name]: [...texts(name).filter((each) => each !== typed), typed] });
    key.currentTarget.value = "";
  };
  return (
    <input
      class="adder mono"
      aria-label={label}
      placeholder={label}
      spellcheck={false}
      maxLength={1024}
      onKeyDown={onKeyDown}
    />
  );
}

const remove = (name: string, index: number): void =>
  go({ [name]: texts(name).filter((_, other) => other !== index) });

export function Variables({
  stop,
  returned,
}: {
  stop: Stop;
  returned: Variable | null;
}): JSX.Element {
  return (
    <div class="scroll variables">
      <details open>
        <summary>Watches</summary>
        {stop.watches.map((watch, index) => (
          <Node key={watch.name} variable={watch} onRemove={() => remove("watch", index)} />
        ))}
        <Adder name="watch" label="Add an expression" />
      </details>
      {returned && <Node variable={{ ...returned, name: "returned" }} />}
      {stop.scopes.map(({ name, variables }) => (
        <details key={name} open={name !== "Uniforms" && name !== "Globals"}>
          <summary>{name}</summary>
          <Nodes variables={variables} />
        </details>
      ))}
      <details open>
        <summary>Call stack</summary>
        {stop.stack.map((frame, index) => (
          <p key={index} class={index === stop.frame ? "strong" : undefined}>
            <Link to={positioned(stop.position, stop.thread, index)}>{frame.function}</Link>{" "}
            <span class="faint">line {frame.line}</span>
          </p>
        ))}
      </details>
      <details open>
        <summary>Breakpoints</summary>
        {texts("break").map((place, index) => (
          <Node
            key={place}
            variable={{ name: place, problem: stop.breakpoints[index]?.problem ?? undefined }}
            onRemove={() => remove("break", index)}
          />
        ))}
        <Adder name="break" label="Add one, such as 14 if i == 2" />
      </details>
    </div>
  );
}
