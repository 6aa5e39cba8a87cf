// The keys that work everywhere, and the list of all keys.
import type { JSX, RefObject } from "preact";
import { useEffect } from "preact/hooks";
import { neighbour } from "../model/frame";
import { captureFrame, stepFrame, togglePause } from "../model/live";
import { go, slide } from "../model/place";
import { switchTheme } from "../model/theme";
import { views } from "./views";

const listed = [
  ["1 to 9, 0, V", "Go to a view"],
  ["[  ]", "Previous or next action"],
  ["E", "Focus the events. Arrow keys then move, and fold markers."],
  ["/", "Filter the view, or else the events"],
  ["I", "Focus the picture or the mesh"],
  ["Arrows", "On a picture, pick a pixel (with Shift, by ten). On a mesh, turn it."],
  ["+  −  F", "Zoom in, zoom out, fit"],
  ["Ctrl+Enter", "Apply an edited shader"],
  ["L  P  S  C", "Live: go to it, pause or resume, step, capture"],
  ["N  J  O  G", "Debug: step over, in, out, or go on. With Shift, backwards."],
  ["B  U", "Debug: a breakpoint at the cursor, or run until it"],
  ["T", "Light or dark"],
  ["Alt+←  Alt+→", "Back and forward"],
  ["Esc", "Leave a text field or a menu"],
] as const;

function focus(...selectors: string[]): void {
  selectors
    .map((each) => document.querySelector<HTMLElement>(each))
    .find((found) => found)
    ?.focus();
}

function actionOf(event: KeyboardEvent, showHelp: () => void): (() => void) | undefined {
  const key = event.key.toLowerCase();
  const view = views().find((each) => each.key === key);
  const move = event.repeat ? slide : go;
  if (event.repeat && key !== "[" && key !== "]") return undefined;
  if (view) return () => go({ view: view.name });
  return {
    "[": () => move({ event: neighbour(-1) }),
    "]": () => move({ event: neighbour(1) }),
    e: () => focus(".events .rows"),
    i: () => focus("main .stage"),
    "/": () => focus("main input[type=search]", "input[type=search]"),
    "?": showHelp,
    t: switchTheme,
    p: togglePause,
    s: stepFrame,
    c: captureFrame,
  }[key];
}

export function Keys({ dialog }: { dialog: RefObject<HTMLDialogElement | null> }): JSX.Element {
  useEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      if (dialog.current?.open) return;
      const [target] = event.composedPath();
      if (
        target instanceof HTMLElement &&
        ((target.isContentEditable && !target.ariaReadOnly) ||
          target.matches("input:not([type=checkbox], [type=range])") ||
          // A menu takes letters and digits, to find its options by.
          (target.matches("select") && !"[]/?".includes(event.key)))
      ) {
        if (event.key === "Escape" && !event.defaultPrevented) target.blur();
        return;
      }
      // AltGr, which types the brackets on many keyboards, reads as Ctrl and Alt together.
      if (event.metaKey || event.ctrlKey !== event.altKey || event.defaultPrevented) return;
      const action = actionOf(event, () => dialog.current?.showModal());
      if (action) event.preventDefault();
      action?.();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [dialog]);

  return (
    <dialog ref={dialog} aria-label="Keys">
      <h2>Keys</h2>
      <dl class="fields">
        {listed.map(([keys, effect]) => (
          <div key={keys}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd class="prose">{effect}</dd>
          </div>
        ))}
      </dl>
      <div class="buttons">
        <a class="grow" href="licences.txt" target="_blank">
          Licences of the page's libraries
        </a>
        <button autofocus onClick={() => dialog.current?.close()}>
          Close
        </button>
      </div>
    </dialog>
  );
}
