// The texture viewer's toolbar.
import type { JSX } from "preact";
import type { Packed, Words } from "../../api/client";
import type { Picture } from "../../api/types";
import { real } from "../../format";
import { go, text } from "../../model/place";
import { edited } from "../../model/shelf";
import { Menu, SaveButton, type Options } from "../../parts/Controls";
import { extent } from "../../parts/pixels";

const overlays: Options = [
  ["highlight", "Highlight the draw"],
  ["wireframe", "Wireframe"],
  ["depth", "Depth test"],
  ["stencil", "Stencil test"],
  ["backfaces", "Back faces"],
  ["overdraw", "Overdraw"],
];

function Channels({ channels, available }: { channels: string; available: number }): JSX.Element {
  const letters = ["r", "g", "b", "a"];
  const toggle = (letter: string): string =>
    letters.filter((each) => channels.includes(each) !== (each === letter)).join("");
  return (
    <div class="segments channels" role="group" aria-label="Channels">
      {letters.map((letter, index) => (
        <button
          key={letter}
          class={letter}
          disabled={index >= available || available === 1}
          aria-pressed={index < available && channels.includes(letter)}
          title="Show or hide this channel. With Shift, show it alone."
          onClick={(event) => go({ channels: event.shiftKey ? letter : toggle(letter) || null })}
        >
          {letter.toUpperCase()}
        </button>
      ))}
    </div>
  );
}

function Range({
  range,
  image,
}: {
  range: readonly [number, number];
  image?: Packed<Picture>;
}): JSX.Element {
  const set = (end: number, input: HTMLInputElement): void => {
    const changed = range.with(end, Number(input.value));
    if (changed.every(Number.isFinite) && changed[0] !== changed[1]) go({ range: changed.join() });
    else input.value = real(range[end] ?? 0);
  };
  const isChosen = text("range") !== undefined;
  return (
    <div class="segments" role="group" aria-label="Range">
      {["Black", "White"].map((name, end) => (
        <input
          key={name}
          class="short"
          aria-label={name}
          title={`The value that is shown as ${name.toLowerCase()}`}
          value={real(range[end] ?? 0)}
          onChange={(event) => set(end, event.currentTarget)}
        />
      ))}
      <button
        aria-pressed={isChosen}
        title={isChosen ? "Go back to the usual range" : "Fit the range to the picture's values"}
        onClick={() => go({ range: isChosen || !image ? null : extent(image).join() })}
      >
        Auto
      </button>
    </div>
  );
}

const faces = ["+X", "−X", "+Y", "−Y", "+Z", "−Z"];
const faceName = (layer: number, layers: number): string =>
  `${layers > 6 ? `Cube ${Math.floor(layer / 6)},` : "Face"} ${faces[layer % 6] ?? ""}`;

function Part(props: {
  name: string;
  length: number;
  value?: number;
  whole?: string;
  isCube?: boolean;
}): JSX.Element | null {
  const { name, length, whole } = props;
  if (length < 2) return null;
  const options = Array.from(
    { length },
    (_, index) =>
      [String(index), props.isCube ? faceName(index, length) : `${name} ${index}`] as const,
  );
  return (
    <Menu
      label={name}
      value={String(props.value ?? "")}
      options={whole ? [["", whole], ...options] : options}
      onChange={(value) => go({ [name.toLowerCase()]: value || null })}
    />
  );
}

function Switch({
  name,
  title,
  children,
}: {
  name: string;
  title: string;
  children: string;
}): JSX.Element {
  const isOn = text(name) !== undefined;
  return (
    <button aria-pressed={isOn} title={title} onClick={() => go({ [name]: isOn ? null : 1 })}>
      {children}
    </button>
  );
}

interface Props {
  image?: Packed<Picture>;
  range: readonly [number, number];
  channels: string;
  takesAnyOverlay: boolean;
  words: Words;
}

export function ImageTools({ image, range, channels, takesAnyOverlay, words }: Props): JSX.Element {
  const picture = image?.about;
  const isFloat = picture && picture.pixels.type !== "uint8";
  const name = `event-${picture?.event ?? 0}.${isFloat ? "exr" : "png"}`;
  return (
    <div class="toolbar">
      <Menu
        label="Overlay"
        value={typeof words.overlay === "string" ? words.overlay : ""}
        onChange={(overlay) => go({ overlay: overlay || null })}
        options={[
          ["", "No overlay"],
          ...(takesAnyOverlay ? overlays : []),
          ["nan", "NaN and infinity"],
        ]}
      />
      <Channels channels={channels} available={picture?.pixels.channels ?? 4} />
      <Range range={range} image={image} />
      <div class="segments">
        <Switch name="gamma" title="Show linear values as sRGB">
          γ
        </Switch>
        <Switch name="flip" title="Turn it upside down">
          Flip
        </Switch>
      </div>
      {picture && (
        <>
          <Part name="Mip" length={picture.mips} value={picture.mip} />
          <Part
            name="Layer"
            length={picture.layers}
            value={picture.layer}
            isCube={picture.face !== null}
          />
          <Part
            name="Sample"
            length={picture.samples}
            value={typeof words.sample === "number" ? words.sample : undefined}
            whole="Resolved"
          />
        </>
      )}
      <span class="grow" />
      <SaveButton request={edited("image", { ...words, output: name })} name={name}>
        {isFloat ? "EXR" : "PNG"}
      </SaveButton>
    </div>
  );
}
