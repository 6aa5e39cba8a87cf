// The texture viewer: any picture after any event, with overlays and a pixel's history.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useAnswer } from "../../api/answer";
import type { Packed, Words } from "../../api/client";
import type { Picture } from "../../api/types";
import { action, event } from "../../model/frame";
import { go, pair, pickedPixel, slide, text, whole, wholePicture } from "../../model/place";
import { edited } from "../../model/shelf";
import { Link, Segments } from "../../parts/Controls";
import { usualRange } from "../../parts/pixels";
import { Shown } from "../../parts/States";
import { Zoomable } from "../../parts/Zoomable";
import { HistoryPanel } from "./History";
import { Thumbnails } from "./Thumbnails";
import { ImageTools } from "./Tools";
import { ValuesPanel } from "./Values";
import { WhyPanel } from "./Why";

function captionOf(picture: Picture): string {
  const { resource, width, height, format, aspect, face, samples } = picture;
  const parts = [
    `${width}×${height}`,
    format,
    resource !== null && `resource ${resource}`,
    aspect !== "color" && aspect,
    face && `face ${face}`,
    samples > 1 && `${samples} samples`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export function ImageView(): JSX.Element {
  const chosen: Words = {
    event: event.value,
    resource: whole("resource"),
    aspect: text("aspect"),
    mip: whole("mip"),
    layer: whole("layer"),
    sample: whole("sample"),
  };
  // The others are drawn on a draw's own target. One stays chosen while a scrub passes a clear.
  const takesAny =
    action.value?.kind === "draw" && (chosen.resource ?? chosen.mip ?? chosen.layer) === undefined;
  const overlay = takesAny || text("overlay") === "nan" ? text("overlay") : undefined;
  const answer = useAnswer<Packed<Picture>>(
    event.value === undefined ? undefined : edited("image", { ...chosen, overlay, binary: true }),
    "first",
  );
  const image = answer.value;
  const picture = image?.about;
  const usual = useMemo(
    () => (image && !image.about.overlay ? usualRange(image) : ([0, 1] as const)),
    [image],
  );
  const given = pair("range");
  const range = given && given[0] !== given[1] ? given : usual;
  const channels = /^[rgba]+$/.exec(text("channels") ?? "")?.[0] ?? "rgb";
  const panel = ["why", "values"].find((each) => each === text("panel")) ?? "pixel";
  const isNarrowed = Object.keys(wholePicture).some((name) => text(name) !== undefined);
  const tone = picture?.overlay
    ? { channels: "rgb", range: usual }
    : { channels, range, gamma: text("gamma") !== undefined };

  return (
    <div class="split">
      <div class="column">
        <ImageTools
          image={image}
          range={range}
          channels={channels}
          takesAnyOverlay={takesAny}
          words={{ ...chosen, overlay }}
        />
        <div class="column">
          <Shown
            answer={answer}
            what="Replaying"
            escape={
              isNarrowed && (
                <Link button to={wholePicture}>
                  Show the event's own image
                </Link>
              )
            }
          >
            {(shown) => (
              <Zoomable
                image={shown}
                tone={tone}
                caption={captionOf(shown.about)}
                picked={pickedPixel()}
                onPick={(pixel, isRepeat) =>
                  (isRepeat ? slide : go)({ pixel: pixel.join(), panel: null })
                }
                flipped={text("flip") !== undefined}
                hidesValues={shown.about.overlay !== undefined}
              />
            )}
          </Shown>
          {picture?.legend && <p class="overlay-legend">{picture.legend}</p>}
        </div>
        <Thumbnails shown={picture} />
      </div>
      <aside class="side">
        <div class="toolbar">
          <Segments
            label="Panel"
            value={panel}
            onChange={(name) => go({ panel: name })}
            options={[
              ["pixel", "Pixel history"],
              ["why", "Why not visible?"],
              ["values", "Values"],
            ]}
          />
        </div>
        {panel === "why" ? (
          <WhyPanel />
        ) : panel === "values" ? (
          <ValuesPanel words={chosen} />
        ) : (
          <HistoryPanel picture={picture} />
        )}
      </aside>
    </div>
  );
}
