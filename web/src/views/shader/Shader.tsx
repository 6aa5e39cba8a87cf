// The selected event's shaders, to read and to replace.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useAnswer } from "../../api/answer";
import { failureOf, send, type Packed } from "../../api/client";
import type { Picture, Shader, State } from "../../api/types";
import { edits, removeEdit, shaderNameOf, shaderText, storeShader } from "../../model/edits";
import { action, lastEvent, stageName } from "../../model/frame";
import { attempt } from "../../model/notices";
import { go, text } from "../../model/place";
import { capture, edited, plain } from "../../model/shelf";
import { Link, Segments } from "../../parts/Controls";
import { Editor, type LineMark } from "../../parts/Editor";
import { Empty, Shown } from "../../parts/States";
import { Still } from "../../parts/Still";
import { referenceOf } from "../../parts/Value";

// What has been typed and not yet applied outlasts a look at another view.
const drafts = new Map<string, string>();

function Outcome({
  title,
  event,
  chosen,
}: {
  title: string;
  event?: number;
  chosen: string[];
}): JSX.Element {
  const answer = useAnswer<Packed<Picture>>(
    edited("image", { event, binary: true, fit: 768 }, chosen),
    "usual",
  );
  return (
    <figure class="outcome column">
      <figcaption>{title}</figcaption>
      <Shown answer={answer} what="Replaying">
        {(image) => <Still image={image} label={title} />}
      </Shown>
    </figure>
  );
}

function Outcomes({ event, edit }: { event: number; edit?: string }): JSX.Element {
  const when = text("when") === "event" ? "event" : "end";
  const at = when === "end" ? lastEvent.value : event;
  return (
    <aside class="side">
      <div class="toolbar">
        <Segments
          label="Moment"
          value={when}
          options={[
            ["end", "End of the frame"],
            ["event", "After this event"],
          ]}
          onChange={(value) => go({ when: value })}
        />
      </div>
      <Outcome title="Before" event={at} chosen={edits().filter((each) => each !== edit)} />
      {edit ? (
        <Outcome title="After" event={at} chosen={edits()} />
      ) : (
        <Empty title="After">
          <p>
            Change the text and apply it. Every view then uses your shader. The capture's file stays
            as it is.
          </p>
        </Empty>
      )}
    </aside>
  );
}

function Workbench(props: {
  event: number;
  shader: Shader;
  prefix: string;
  stages: string[];
}): JSX.Element {
  const { event, shader, prefix } = props;
  const edit = edits().find((each) => shaderNameOf(each)?.startsWith(prefix));
  const name = edit && shaderNameOf(edit);
  const applied =
    (name && shaderText(name)) ?? (shader.language === "dxbc" ? "" : (shader.source ?? ""));
  const draftKey = name ?? prefix;
  const [, refresh] = useState({});
  const [problem, setProblem] = useState<string | undefined>(undefined);
  const isDirect3D = shader.language === "hlsl" || shader.language === "dxbc";
  // Bytecode cannot be edited, so it is shown until the user turns to write HLSL in its place.
  const [showsCode, setShowsCode] = useState(
    shader.language === "dxbc" && !edit && !drafts.has(draftKey),
  );
  const source = drafts.get(draftKey) ?? applied;
  const marks = useMemo(
    () =>
      [...(problem ?? "").matchAll(/edited:(\d+)/g)].map(([, line]): LineMark => ({
        line: Number(line),
        kind: "fault",
      })),
    [problem],
  );

  // It is tried first, so that a shader that does not compile never spoils the other views.
  const apply = async (): Promise<void> => {
    if (source === applied) return;
    const stored = await storeShader(prefix, source);
    const chosen = [
      ...edits().filter((each) => each !== edit),
      `shader@${event}:${shader.stage}=${stored}`,
    ];
    try {
      await send(edited("state", { event, stage: "arguments" }, chosen));
    } catch (thrown) {
      // An earlier step of the history may have this text, unless it never compiled.
      if (failureOf(thrown).code === "bad_edit") sessionStorage.removeItem(stored);
      setProblem(failureOf(thrown).message.replaceAll(stored, "edited"));
      return;
    }
    drafts.delete(draftKey);
    setProblem(undefined);
    go({ edit: chosen });
  };
  const revert = (): void => {
    drafts.delete(draftKey);
    setProblem(undefined);
    refresh({});
    if (edit) removeEdit(edit);
  };

  return (
    <div class="split">
      <div class="column">
        <div class="toolbar">
          <Segments
            label="Stage"
            value={shader.stage}
            options={props.stages.map((stage) => [stage, stageName(stage)])}
            onChange={(stage) => go({ stage })}
          />
          {isDirect3D ? (
            <Segments
              label="Form"
              value={showsCode ? "code" : "source"}
              options={[
                ["source", "HLSL"],
                ["code", "Bytecode"],
              ]}
              onChange={(form) => setShowsCode(form === "code")}
            />
          ) : (
            shader.disassembly && (
              <button aria-pressed={showsCode} onClick={() => setShowsCode(!showsCode)}>
                SPIR-V
              </button>
            )
          )}
          <span class="faint grow">
            {edit
              ? "edited"
              : shader.language === "dxbc"
                ? !showsCode && "the capture has none; write your own"
                : shader.source_origin === "decompiled" && "decompiled from SPIR-V"}
          </span>
          <button disabled={!edit && source === applied} onClick={revert}>
            Revert
          </button>
          <button
            class="primary"
            title="Ctrl+Enter"
            disabled={source === applied}
            onClick={() => attempt(apply())}
          >
            Apply
          </button>
        </div>
        {showsCode ? (
          <Editor
            key="code"
            label="Disassembly"
            language={isDirect3D ? "dxbc" : undefined}
            text={shader.disassembly ?? shader.source ?? ""}
          />
        ) : (
          <Editor
            key="source"
            label="Shader source"
            language={isDirect3D ? "hlsl" : undefined}
            text={source}
            marks={marks}
            reveal={marks[0]}
            onApply={() => attempt(apply())}
            onChange={(typed) => {
              drafts.set(draftKey, typed);
              refresh({});
            }}
          />
        )}
        {problem && (
          <pre class="banner bad" role="alert">
            {problem}
          </pre>
        )}
      </div>
      <Outcomes event={event} edit={edit} />
    </div>
  );
}

export function ShaderView(): JSX.Element {
  const { kind, id } = action.value ?? {};
  const runsShaders = kind === "draw" || kind === "dispatch";
  const answer = useAnswer<State>(runsShaders ? plain("state", { event: id }) : undefined, "first");
  if (!runsShaders)
    return (
      <Empty title="Select a draw or a dispatch">
        <p>Its shaders appear here, to read and to edit.</p>
      </Empty>
    );
  return (
    <Shown answer={answer} what="Reading the shaders">
      {({ event, shaders = [] }) => {
        const shader = shaders.find(({ stage }) => stage === text("stage")) ?? shaders.at(-1);
        if (!shader)
          return (
            <Empty title="This draw uses fixed functions">
              <p>
                It has no shader.{" "}
                <Link to={{ view: "state", stage: "fixed_function" }}>Its state</Link> has the
                matrices, lights and texture environments.
              </p>
            </Empty>
          );
        // An edit holds wherever the program, pipeline or shader is used.
        const owner = referenceOf(shader.program ?? shader.pipeline ?? shader.shader);
        const prefix = `${capture.value?.number ?? 0}-${owner?.id ?? 0}-${shader.stage}-`;
        return (
          <Workbench
            key={prefix}
            event={event}
            shader={shader}
            prefix={prefix}
            stages={shaders.map(({ stage }) => stage)}
          />
        );
      }}
    </Shown>
  );
}
