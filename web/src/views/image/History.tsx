// Every event that touched the picked pixel.
import type { JSX } from "preact";
import { useAnswer } from "../../api/answer";
import type { Fragment, History, Picture, Touch } from "../../api/types";
import { counted, real, reals, shortCall, words } from "../../format";
import { event } from "../../model/frame";
import { go, pickedPixel, whole } from "../../model/place";
import { edited } from "../../model/shelf";
import { Link, Swatch } from "../../parts/Controls";
import { Empty, Shown } from "../../parts/States";
import { useLimit } from "../../parts/Value";
import { debugging, type Selection } from "../debug/session";

const rejections: Readonly<Record<string, string>> = {
  cull: "culled",
  clip: "clipped",
  scissor: "scissored",
  discard: "discarded",
};

function Verdict({ failed, masked }: { failed: string | null; masked?: boolean }): JSX.Element {
  if (failed)
    return <span class="badge bad">{rejections[failed] ?? `failed ${words(failed)}`}</span>;
  return (
    <span class={masked ? "badge warning" : "badge good"}>{masked ? "masked" : "passed"}</span>
  );
}

function FragmentLine(props: { fragment: Fragment; touch: Touch; where: Selection }): JSX.Element {
  const { fragment, touch, where } = props;
  const { primitive, depth, output, back, failed } = fragment;
  return (
    <div class="fragment">
      <p>
        <span class="grow">
          {primitive === null ? "Fragment" : `Primitive ${primitive}`}
          {back && ", back face"}
          {depth !== null && `, z ${real(depth, 7)}`}
        </span>
        {failed !== touch.failed && <Verdict failed={failed} />}
        {(touch.fragments?.length ?? 0) > 1 && touch.part === undefined && (
          <Link to={debugging(touch.event, { ...where, primitive })}>Debug</Link>
        )}
      </p>
      {output && (
        <p class="mono">
          <Swatch values={output} />
          <span class="grow">{reals(output, 3)}</span>
        </p>
      )}
    </div>
  );
}

function Entry({ touch, where }: { touch: Touch; where: Selection }): JSX.Element {
  const isSelected = touch.event === event.value;
  return (
    <li
      aria-current={isSelected}
      class={touch.event > (event.value ?? 0) ? "later" : undefined}
      onClick={() => go({ event: touch.event })}
    >
      <p>
        <span class="grow">
          <Link to={{ event: touch.event }}>
            {touch.event} {shortCall(touch.call)}
          </Link>
          {touch.part !== undefined && <span class="faint"> part {touch.part}</span>}
        </span>
        {Boolean(touch.fragments?.length) && touch.part === undefined && (
          <Link
            to={debugging(touch.event, where)}
            title="Step through its fragment shader at this pixel"
          >
            Debug
          </Link>
        )}
        <Verdict failed={touch.failed} masked={touch.masked} />
      </p>
      {touch.marker && (
        <p class="faint" title={touch.marker}>
          <span class="grow">{touch.marker.split("/").slice(-2).join("/")}</span>
        </p>
      )}
      {(touch.passed || isSelected) && (
        <p class="mono">
          <Swatch values={touch.before} />→<Swatch values={touch.after} />
          <span class="grow">{touch.after ? reals(touch.after, 3) : "undefined"}</span>
        </p>
      )}
      {isSelected && (
        <>
          {(["depth", "stencil"] as const).map((name) => {
            const values = touch[name];
            return (
              values && (
                <p key={name} class="faint">
                  {name} buffer: {real(values.before, 7)} → {real(values.after, 7)}
                </p>
              )
            );
          })}
          {touch.fragments?.map((fragment, index) => (
            <FragmentLine key={index} fragment={fragment} touch={touch} where={where} />
          ))}
        </>
      )}
    </li>
  );
}

export function HistoryPanel({ picture }: { picture?: Picture }): JSX.Element {
  const picked = pickedPixel();
  const pixel =
    picked && picture && picked[0] < picture.width && picked[1] < picture.height
      ? picked
      : undefined;
  const part = picture && {
    resource: picture.resource,
    aspect: picture.aspect,
    mip: picture.mips > 1 ? picture.mip : undefined,
    layer: picture.layers > 1 ? picture.layer : undefined,
    sample: whole("sample"),
  };
  const answer = useAnswer<History>(
    pixel && part && edited("history", { ...part, pixel: pixel.join() }),
    "idle",
  );
  const [limit, more] = useLimit(answer.value?.history.length ?? 0, 300);
  if (!pixel || !picture)
    return (
      <Empty title="Pick a pixel">
        {picked && picture && <p>Pixel {picked.join(", ")} is outside this picture.</p>}
        <p>
          Click the picture to see each event that touched that pixel, and which test rejected it.
        </p>
      </Empty>
    );
  return (
    <Shown answer={answer} what="Finding the pixel's history">
      {({ history, pixel: asked }) => (
        <div class="scroll">
          <p class="heading">
            {counted(new Set(history.map((touch) => touch.event)).size, "event")} touched pixel{" "}
            {asked.join(", ")}
          </p>
          {!history.length && <p class="heading">It has been so since before the capture.</p>}
          {more && <div class="heading">{more}</div>}
          <ol class="history" aria-label="Pixel history">
            {history.slice(-limit).map((touch) => (
              <Entry
                key={`${touch.event} ${touch.part ?? 0}`}
                touch={touch}
                where={{ pixel: asked.join(), sample: whole("sample") }}
              />
            ))}
          </ol>
        </div>
      )}
    </Shown>
  );
}
