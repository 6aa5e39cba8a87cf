// The capture, its grade and the edits in force, which are always in view.
import type { JSX } from "preact";
import { apiName, counted, words } from "../format";
import { edits, lostEdits, removeEdit, shaderNameOf } from "../model/edits";
import { info, verifyTask } from "../model/frame";
import { attempt } from "../model/notices";
import { go, linkTo } from "../model/place";
import { capture, shelf, shortName, showCapture, upload } from "../model/shelf";
import { currentTheme, switchTheme } from "../model/theme";
import { FileButton, Menu } from "../parts/Controls";
import { Popover } from "../parts/Popover";
import { LiveControls } from "../views/live/Controls";

function Grade(): JSX.Element {
  const { value, failure } = verifyTask().state.value;
  const tones = { exact: "good", within_tolerance: "warning", diverged: "bad", incomplete: "bad" };
  const title =
    failure?.message ??
    value?.reasons[0] ??
    "How the replay compares with what the program itself produced";
  return (
    <a
      class={`badge grade ${value ? tones[value.grade] : failure ? "bad" : ""}`}
      href={linkTo({ view: "overview" })}
      title={title}
    >
      {value ? `Replay: ${words(value.grade)}` : failure ? "Replay: not verified" : "Verifying…"}
    </a>
  );
}

function Edits(): JSX.Element | null {
  const [all, lost] = [edits(), lostEdits()];
  if (!all.length && !lost.length) return null;
  return (
    <Popover
      look={lost.length ? "badge bad" : "badge warning"}
      hint="Every view shows the frame with these changes"
      title={counted(all.length, "edit") + (lost.length ? `, ${lost.length} lost` : "")}
    >
      {[...all, ...lost].map((edit, index) => (
        <p key={index} class={index < all.length ? undefined : "bad"}>
          <code class="grow" title={edit}>
            {shaderNameOf(edit) ? edit.replace(/=.*/, "") : edit}
          </code>
          <button aria-label={`Undo ${edit}`} onClick={() => removeEdit(edit)}>
            Undo
          </button>
        </p>
      ))}
      {lost.length > 0 && (
        <p class="faint">
          A shader's text stays with the tab in which it was typed, so a lost edit is not in force.
        </p>
      )}
      <button onClick={() => go({ edit: null })}>Undo all</button>
    </Popover>
  );
}

export function Header({ onHelp }: { onHelp: () => void }): JSX.Element {
  const chosen = capture.value;
  const all = shelf.value?.captures ?? [];
  return (
    <header class="top">
      <img src="icon.svg" alt="" width={20} height={20} />
      <h1>Drawscope</h1>
      {chosen && (
        <>
          <Menu
            label="Capture"
            value={String(chosen.number)}
            options={all.map((each) => [String(each.number), shortName(each)])}
            onChange={(number) => showCapture(Number(number))}
          />
          <span class="faint">{info.value && apiName(info.value.api)}</span>
          <Grade />
          <Edits />
        </>
      )}
      <span class="grow" />
      {shelf.value?.live && <LiveControls />}
      <FileButton onFile={(file) => attempt(upload(file).then(showCapture))}>Open…</FileButton>
      {chosen && (
        <a
          class="button"
          href={`api/captures/${chosen.number}`}
          download={shortName(chosen)}
          title="Save the capture as a file"
        >
          Save
        </a>
      )}
      <button title="Light or dark (T)" onClick={switchTheme}>
        {currentTheme() === "dark" ? "Light" : "Dark"}
      </button>
      <button title="Keys (?)" aria-label="Keys" onClick={onHelp}>
        ?
      </button>
    </header>
  );
}
