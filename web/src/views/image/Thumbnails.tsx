// Small pictures of what the selected event draws to and reads.
import type { JSX } from "preact";
import { useAnswer } from "../../api/answer";
import type { Packed } from "../../api/client";
import type { Json, Picture, Reference, State } from "../../api/types";
import { resourceName } from "../../format";
import { event } from "../../model/frame";
import { linkTo, whole, wholePicture } from "../../model/place";
import { edited } from "../../model/shelf";
import { isPicture } from "../../parts/Controls";
import { Still } from "../../parts/Still";
import { isObject, referenceOf } from "../../parts/Value";

interface Slot {
  name: string;
  resource: Reference;
  aspect?: string;
  mip?: number;
  layer?: number;
}

const slotLimit = 48;

function slotsOf(group: Json | undefined): Slot[] {
  return Object.entries(isObject(group) ? group : {}).flatMap(([name, entry]) => {
    if (!isObject(entry)) return [];
    const resource = referenceOf(entry.resource ?? entry.texture ?? entry.image);
    const place = (value: Json | undefined): number | undefined =>
      typeof value === "number" && value ? value : undefined;
    return resource && isPicture(resource.kind)
      ? { name, resource, mip: place(entry.level), layer: place(entry.layer) }
      : [];
  });
}

function buffersOf(group: Json | undefined): Slot[] {
  return Object.entries(isObject(group) ? group : {}).flatMap(([name, entry]) => {
    const resource = isObject(entry) && referenceOf(entry.buffer);
    return resource ? { name, resource } : [];
  });
}

function Thumbnail(props: {
  slot: Slot;
  at: number;
  follows?: boolean;
  shown?: Picture;
}): JSX.Element {
  const { slot, follows, shown } = props;
  const { name, resource, aspect, mip, layer } = slot;
  const part = { resource: resource.id, aspect, mip, layer };
  const { value, failure } = useAnswer<Packed<Picture>>(
    edited("image", { ...part, event: props.at, binary: true, fit: 128 }),
    "idle",
  );
  // The first target is whatever each event draws to, and any other picture stays put.
  const to = follows ? { ...wholePicture, aspect } : { ...wholePicture, ...part };
  const isShown =
    shown?.resource === resource.id && shown.aspect === (value?.about.aspect ?? aspect ?? "color");
  return (
    <a
      class="thumbnail"
      href={linkTo(to)}
      aria-current={isShown}
      title={`${name}: ${resourceName(resource)}${failure ? `\n${failure.message}` : ""}`}
    >
      <span class="frame">
        {value?.about.resource === resource.id && <Still image={value} label={name} />}
      </span>
      <span>{name}</span>
    </a>
  );
}

export function Thumbnails({ shown }: { shown?: Picture }): JSX.Element {
  const state = useAnswer<State>(
    event.value === undefined ? undefined : edited("state", { event: event.value }),
    "idle",
  ).value;
  const outputs = slotsOf(state?.targets).map((slot) =>
    slot.name === "depth" || slot.name === "stencil" ? { ...slot, aspect: slot.name } : slot,
  );
  const groups = [
    state?.fixed_function,
    ...(state?.shaders ?? []).flatMap((shader) => shader.textures),
  ];
  const inputs = groups.flatMap(slotsOf).slice(0, slotLimit);
  const shaders = state?.shaders ?? [];
  const images = shaders.flatMap((shader) => slotsOf(shader.images)).slice(0, slotLimit);
  const buffers = shaders.flatMap((shader) => buffersOf(shader.storage)).slice(0, slotLimit);
  const at = state?.event ?? 0;
  return (
    <div class="thumbnails">
      <h3>Outputs</h3>
      {outputs.map((slot, index) => (
        <Thumbnail
          key={slot.name}
          slot={slot}
          at={at}
          follows={!index || slot.aspect !== undefined}
          shown={shown}
        />
      ))}
      {state &&
        !outputs.length &&
        (whole("resource") === undefined ? (
          <span class="faint">none</span>
        ) : (
          <a href={linkTo(wholePicture)}>Show the event's own image</a>
        ))}
      <h3>Inputs</h3>
      {inputs.map((slot, index) => (
        <Thumbnail key={`${index} ${slot.name}`} slot={slot} at={at} shown={shown} />
      ))}
      {state && !inputs.length && <span class="faint">no textures</span>}
      {images.length + buffers.length > 0 && <h3>Storage</h3>}
      {images.map((slot, index) => (
        <Thumbnail key={`storage ${index} ${slot.name}`} slot={slot} at={at} shown={shown} />
      ))}
      {buffers.map(({ name, resource }, index) => (
        <a
          key={index}
          class="thumbnail"
          href={linkTo({ view: "resources", item: resource.id })}
          title={`${name}: ${resourceName(resource)}`}
        >
          <span class="frame buffer">buffer</span>
          <span>{name}</span>
        </a>
      ))}
    </div>
  );
}
