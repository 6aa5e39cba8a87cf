// Small controls that several views have.
import type { ComponentChildren, JSX } from "preact";
import { save, type Request } from "../api/client";
import type { Real, Reference } from "../api/types";
import { numberOf, resourceName } from "../format";
import { attempt } from "../model/notices";
import { linkTo, wholePicture, type Changes } from "../model/place";

export type Options = readonly (readonly [value: string, title: string])[];

interface ChoiceProps {
  label: string;
  value: string;
  options: Options;
  onChange: (value: string) => void;
}

export function Segments({ label, value, options, onChange }: ChoiceProps): JSX.Element {
  return (
    <div class="segments" role="group" aria-label={label}>
      {options.map(([each, title]) => (
        <button key={each} aria-pressed={each === value} onClick={() => onChange(each)}>
          {title}
        </button>
      ))}
    </div>
  );
}

export function Menu({ label, value, options, onChange }: ChoiceProps): JSX.Element {
  return (
    <select
      aria-label={label}
      title={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {options.map(([each, title]) => (
        <option key={each} value={each}>
          {title}
        </option>
      ))}
    </select>
  );
}

export function Filter(props: {
  label: string;
  value: string;
  onChange: (value: string) => void;
}): JSX.Element {
  return (
    <input
      type="search"
      aria-label={props.label}
      placeholder={props.label}
      value={props.value}
      spellcheck={false}
      onInput={(event) => props.onChange(event.currentTarget.value)}
    />
  );
}

export function Link(props: {
  to: Changes;
  title?: string;
  button?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <a
      href={linkTo(props.to)}
      class={props.button ? "button" : undefined}
      title={props.title}
      onClick={(event) => event.stopPropagation()}
    >
      {props.children}
    </a>
  );
}

export function EventLink({ event, view }: { event: number; view?: string }): JSX.Element {
  return <Link to={view ? { event, view } : { event }}>event {event}</Link>;
}

export const isPicture = (kind: string): boolean => /texture|image|surface|renderbuffer/.test(kind);

export function ResourceLink({ resource }: { resource: Reference }): JSX.Element {
  const { id, kind } = resource;
  const to = isPicture(kind)
    ? { ...wholePicture, view: "image", resource: id, pixel: null }
    : { view: "resources", item: id };
  return (
    <Link to={to} title={`${kind} ${id}`}>
      {resourceName(resource)}
    </Link>
  );
}

export function SaveButton(props: {
  request: Request;
  name: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <button
      title={`Save as ${props.name}`}
      onClick={() => attempt(save(props.request, props.name))}
    >
      {props.children}
    </button>
  );
}

export function Swatch({ values }: { values: readonly Real[] | null }): JSX.Element {
  if (!values) return <span class="swatch unknown" />;
  const [red = 0, green = 0, blue = 0] = values.map((each) => (numberOf(each) || 0) * 255);
  const rgb = values.length === 1 ? [red, red, red] : [red, green, blue];
  return (
    <span
      class="swatch"
      style={{ background: `rgb(${rgb.map((each) => Math.min(each, 255)).join(" ")})` }}
    />
  );
}

export function FileButton(props: {
  onFile: (file: File) => void;
  children: ComponentChildren;
}): JSX.Element {
  const choose = (): void => {
    const input = Object.assign(document.createElement("input"), {
      type: "file",
      accept: ".dscap",
    });
    input.onchange = () => {
      for (const file of input.files ?? []) props.onFile(file);
    };
    input.click();
  };
  return <button onClick={choose}>{props.children}</button>;
}
