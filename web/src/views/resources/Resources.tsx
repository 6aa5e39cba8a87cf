// Every object in the capture, what it holds, and the events that use it.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useAnswer } from "../../api/answer";
import type { Packed } from "../../api/client";
import type { Picture, Resource } from "../../api/types";
import { bytes, counted, resourceName, shortCall } from "../../format";
import { event } from "../../model/frame";
import { go, slide, text, whole, wholePicture } from "../../model/place";
import { edited, plain } from "../../model/shelf";
import { Filter, isPicture, Link, Menu } from "../../parts/Controls";
import { Rows } from "../../parts/Rows";
import { Empty, Shown } from "../../parts/States";
import { Still } from "../../parts/Still";
import { BufferViewer } from "./Buffer";

interface Use {
  event: number;
  call: string;
  access: string;
  as: string;
}

function shapeOf({ width, height, depth = 1, levels = 1, samples = 1, format }: Resource): string {
  const size = width ? [width, height, ...(depth > 1 ? [depth] : [])].join("×") : "";
  return [size, format, levels > 1 && `${levels} mips`, samples > 1 && `${samples} samples`]
    .filter(Boolean)
    .join(" · ");
}

function Usage({ resource }: { resource: Resource }): JSX.Element {
  const answer = useAnswer<{ usage: Use[] }>(plain("usage", { resource: resource.id }), "idle");
  return (
    <div class="column usage">
      <Shown answer={answer} what="Finding its uses">
        {({ usage }) =>
          usage.length ? (
            <Rows
              label="Uses"
              length={usage.length}
              columns="7ch minmax(0, 3fr) minmax(0, 2fr) 10ch"
              head={
                <>
                  <span class="number">Event</span>
                  <span>{counted(usage.length, "use")}</span>
                  <span>As</span>
                  <span>Access</span>
                </>
              }
              row={(index) => {
                const use = usage[index];
                return (
                  use && (
                    <>
                      <span class="number faint">{use.event}</span>
                      <span>{shortCall(use.call)}</span>
                      <span>{use.as}</span>
                      <span class={use.access.includes("write") ? "warning" : "faint"}>
                        {use.access}
                      </span>
                    </>
                  )
                );
              }}
              selected={usage.findLastIndex((use) => use.event === event.value)}
              onSelect={(index) => go({ event: usage[index]?.event })}
            />
          ) : (
            <p class="padded faint">No event in this capture uses it.</p>
          )
        }
      </Shown>
    </div>
  );
}

function Preview({ resource }: { resource: Resource }): JSX.Element {
  const answer = useAnswer<Packed<Picture>>(
    edited("image", { event: event.value, resource: resource.id, binary: true, fit: 512 }),
    "first",
  );
  return (
    <div class="outcome column">
      <Shown answer={answer} what="Replaying">
        {(image) => <Still image={image} label={resourceName(resource)} />}
      </Shown>
    </div>
  );
}

function Details({ resource }: { resource: Resource }): JSX.Element {
  const { id, kind } = resource;
  return (
    <>
      <div class="toolbar">
        <b>{resourceName(resource)}</b>
        <span class="faint grow">
          {[resource.name !== id && `name ${resource.name} in the trace`, shapeOf(resource)]
            .filter(Boolean)
            .join(" · ")}
        </span>
        {isPicture(kind) && (
          <Link button to={{ ...wholePicture, view: "image", resource: id, pixel: null }}>
            Open in Image
          </Link>
        )}
      </div>
      {kind === "buffer" && <BufferViewer id={id} />}
      {isPicture(kind) && <Preview resource={resource} />}
      <Usage resource={resource} />
    </>
  );
}

function Catalogue({ resources }: { resources: Resource[] }): JSX.Element {
  const [filter, setFilter] = useState("");
  const [isBySize, setBySize] = useState(false);
  const kinds = useMemo(() => [...new Set(resources.map((each) => each.kind))].sort(), [resources]);
  const kind = kinds.find((each) => each === text("kind")) ?? "";
  const listed = useMemo(() => {
    const found = resources.filter(
      (each) =>
        (!kind || each.kind === kind) &&
        `${each.id} ${each.kind} ${each.label} ${shapeOf(each)}`
          .toLowerCase()
          .includes(filter.toLowerCase()),
    );
    return isBySize ? found.sort((a, b) => b.bytes - a.bytes) : found;
  }, [resources, kind, filter, isBySize]);
  const chosen = resources.find(({ id }) => id === whole("item"));
  return (
    <div class="split list-first">
      <div class="column">
        <div class="toolbar">
          <Filter label="Filter resources" value={filter} onChange={setFilter} />
          <Menu
            label="Kind"
            value={kind}
            options={[["", "All kinds"], ...kinds.map((each) => [each, each] as const)]}
            onChange={(value) => go({ kind: value || null })}
          />
        </div>
        <Rows
          label="Resources"
          length={listed.length}
          columns="5ch minmax(0, 1fr) 9ch"
          head={
            <>
              <button class="number" aria-pressed={!isBySize} onClick={() => setBySize(false)}>
                Id
              </button>
              <span>Resource</span>
              <button class="number" aria-pressed={isBySize} onClick={() => setBySize(true)}>
                Size
              </button>
            </>
          }
          row={(index) => {
            const each = listed[index];
            return (
              each && (
                <>
                  <span class="number faint">{each.id}</span>
                  <span>
                    {each.label || each.kind}{" "}
                    <span class="faint">
                      {each.label && each.kind} {shapeOf(each)}
                    </span>
                  </span>
                  <span class="number">{each.bytes > 0 && bytes(each.bytes)}</span>
                </>
              )
            );
          }}
          selected={listed.findIndex((each) => each === chosen)}
          onSelect={(index, isRepeat) => (isRepeat ? slide : go)({ item: listed[index]?.id })}
        />
        <div class="status">
          {counted(listed.length, "resource")},{" "}
          {bytes(listed.reduce((sum, each) => sum + each.bytes, 0))}
        </div>
      </div>
      <aside class="side">
        {chosen ? (
          <Details key={chosen.id} resource={chosen} />
        ) : (
          <Empty title="Select a resource">
            <p>See what it holds after the selected event, and which events read and write it.</p>
          </Empty>
        )}
      </aside>
    </div>
  );
}

export function ResourcesView(): JSX.Element {
  const answer = useAnswer<{ resources: Resource[] }>(plain("resources"), "first");
  return (
    <Shown answer={answer} what="Listing the resources">
      {({ resources }) => <Catalogue resources={resources} />}
    </Shown>
  );
}
