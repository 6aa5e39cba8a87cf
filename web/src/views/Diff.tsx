// The first action at which this capture and another differ.
import type { JSX } from "preact";
import { useAnswer } from "../api/answer";
import type { Packed, Request } from "../api/client";
import { taskFor } from "../api/task";
import type { Json, Picture, Pixels, Shelved } from "../api/types";
import { count, counted, real } from "../format";
import { attempt } from "../model/notices";
import { go, only, whole, wholePicture } from "../model/place";
import { capture, edited, shelf, shortName, upload } from "../model/shelf";
import { Comparison } from "../parts/Comparison";
import { FileButton, Link, Menu } from "../parts/Controls";
import { Empty, Shown, Tasked } from "../parts/States";
import { Still } from "../parts/Still";

interface Difference {
  same: boolean;
  first_difference: { a: number | null; b: number | null } | null;
  action?: {
    call: string;
    output?: {
      path: string;
      aspect?: string;
      pixels?: number;
      differing?: number;
      largest?: number;
      first_pixel?: [number, number];
    } | null;
  } | null;
  changes: { kind: string; name: string; path?: string; a?: Json; b?: Json }[];
  compared: number;
  pixels: Pixels;
}

function Side({ title, request }: { title: string; request: Request }): JSX.Element {
  const answer = useAnswer<Packed<Picture>>(request, "usual");
  return (
    <figure class="outcome column">
      <figcaption>{title}</figcaption>
      <Shown answer={answer} what="Replaying">
        {(image) => <Still image={image} label={title} />}
      </Shown>
    </figure>
  );
}

function Report({ found, other }: { found: Packed<Difference>; other: Shelved }): JSX.Element {
  const { same, first_difference: first, action, changes, compared } = found.about;
  if (same || !first)
    return (
      <Empty title="They are the same">
        <p>{counted(compared, "action")} gave the same output in both.</p>
      </Empty>
    );
  const output = action?.output;
  const pixel = output?.first_pixel?.join();
  const words = { binary: true, fit: 768, aspect: output?.aspect };
  return (
    <div class="scroll padded">
      <h2>They first differ at {action?.call}</h2>
      <p>
        {first.a === null ? (
          "This capture lacks it. "
        ) : (
          <>
            It is{" "}
            <Link to={{ ...wholePicture, view: "image", event: first.a, pixel }}>
              event {first.a} here
            </Link>
            .{" "}
          </>
        )}
        {first.b === null ? (
          "The other lacks it. "
        ) : (
          <>
            It is{" "}
            <Link to={only({ capture: other.number, view: "image", event: first.b, pixel })}>
              event {first.b} in the other
            </Link>
            .{" "}
          </>
        )}
        {output?.pixels !== undefined &&
          `In ${output.path}, ${count(output.differing ?? 0)} of ${count(output.pixels)} pixels differ, by up to ${real(output.largest ?? 0, 3)}.`}
      </p>
      <div class="trio">
        {first.a !== null && (
          <Side title="This capture" request={edited("image", { ...words, event: first.a })} />
        )}
        {first.b !== null && (
          <Side
            title={shortName(other)}
            request={{
              path: `captures/${other.number}/image`,
              words: { ...words, event: first.b },
            }}
          />
        )}
        <figure class="outcome column">
          <figcaption>Difference, from red to yellow as it grows</figcaption>
          <Still image={found} label="Difference" />
        </figure>
      </div>
      <Comparison
        titles={["This capture", shortName(other)]}
        rows={changes.map(({ kind, name, path, a, b }) => ({
          path: `${kind}: ${path || name}`,
          first: a,
          second: b,
        }))}
      />
    </div>
  );
}

export function DiffView(): JSX.Element {
  const others = (shelf.value?.captures ?? []).filter((each) => each !== capture.value);
  const other =
    others.find(({ number }) => number === whole("baseline")) ??
    (others.length === 1 ? others[0] : undefined);
  return (
    <>
      <div class="toolbar">
        Compare with
        {others.length > 0 && (
          <Menu
            label="Other capture"
            value={String(other?.number ?? "")}
            onChange={(baseline) => go({ baseline })}
            options={[
              ...(other ? [] : [["", "Choose…"] as const]),
              ...others.map((each) => [String(each.number), shortName(each)] as const),
            ]}
          />
        )}
        <FileButton
          onFile={(file) => {
            attempt(upload(file).then((baseline) => go({ baseline })));
          }}
        >
          A file…
        </FileButton>
      </div>
      {other ? (
        <Tasked
          task={taskFor<Packed<Difference>>(
            edited("diff", { baseline: other.number, binary: true, fit: 768 }),
          )}
          what="Comparing"
        >
          {(found) => <Report found={found} other={other} />}
        </Tasked>
      ) : (
        <Empty title="Choose a second capture">
          <p>
            Drawscope finds the first action whose output differs, and the uniforms, state and
            resources that differ there.
          </p>
        </Empty>
      )}
    </>
  );
}
