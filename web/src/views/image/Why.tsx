// Why the selected draw shows nothing.
import type { JSX } from "preact";
import { useAnswer } from "../../api/answer";
import type { Why } from "../../api/types";
import { sentence } from "../../format";
import { addEdit } from "../../model/edits";
import { action } from "../../model/frame";
import { wholePicture } from "../../model/place";
import { edited } from "../../model/shelf";
import { Link } from "../../parts/Controls";
import { Empty, Shown } from "../../parts/States";

// The override that would show whether a cause is the only one.
const trials: Readonly<Record<string, string>> = {
  culled: "cull=none",
  scissored: "scissor=off",
  depth: "depth_test=off",
  stencil: "stencil_test=off",
  masked: "color_mask=rgba",
  blended_away: "blend=off",
};

function Finding({ why }: { why: Why }): JSX.Element {
  const { event, cause, pixel, other_event: other } = why;
  const trial = trials[cause ?? ""];
  return (
    <div class="scroll padded">
      <h2 class={why.visible ? "good" : "bad"}>
        {why.visible
          ? `Event ${event} is visible`
          : `Not visible: ${sentence(cause ?? "").toLowerCase()}`}
      </h2>
      <p class="message">{why.message}</p>
      <div class="buttons">
        <Link button to={{ ...wholePicture, overlay: "highlight" }}>
          Highlight it
        </Link>
        {pixel && (
          <Link button to={{ ...wholePicture, pixel: pixel.join(), panel: null }}>
            History of {pixel.join(", ")}
          </Link>
        )}
        {other !== null && (
          <Link button to={{ event: other }}>
            Go to event {other}
          </Link>
        )}
        {!why.visible && (
          <Link button to={{ view: "mesh" }}>
            See its mesh
          </Link>
        )}
        {trial && <button onClick={() => addEdit(`state@${event}:${trial}`)}>Try {trial}</button>}
      </div>
    </div>
  );
}

export function WhyPanel(): JSX.Element {
  const draw = action.value?.kind === "draw" ? action.value.id : undefined;
  const answer = useAnswer<Why>(
    draw === undefined ? undefined : edited("why", { event: draw }),
    "idle",
  );
  if (draw === undefined)
    return (
      <Empty title="Select a draw">
        <p>
          Drawscope follows it down the pipeline, and names the first thing that keeps it from
          showing.
        </p>
      </Empty>
    );
  return (
    <Shown
      answer={answer.loading ? { ...answer, value: undefined } : answer}
      what="Following the draw"
    >
      {(why) => <Finding why={why} />}
    </Shown>
  );
}
