// A shader's text, in CodeMirror.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, type DecorationSet } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { grammarOf } from "./languages";

/** A line with a look of its own. */
export interface LineMark {
  line: number;
  kind: "fault" | "current" | "breakpoint" | "heat";
  /** From 0 to 1, for heat. */
  strength?: number;
  title?: string;
}

interface Props {
  label: string;
  text: string;
  /** As `state` names it. Anything else is taken for GLSL. */
  language?: string;
  /** With none, it cannot be changed. */
  onChange?: (text: string) => void;
  onApply?: () => void;
  onGutter?: (line: number) => void;
  onCursor?: (line: number) => void;
  marks?: readonly LineMark[];
  /** Each new one scrolls its line into view. */
  reveal?: { line: number };
}

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: [tags.typeName, tags.standard(tags.variableName)], color: "var(--accent)" },
  { tag: [tags.number, tags.atom, tags.string], color: "var(--literal)" },
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
  { tag: tags.meta, color: "var(--faint)" },
]);

const look = EditorView.theme({
  "&": { height: "100%", color: "var(--text)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontSize: "12px", lineHeight: "1.5" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters, .cm-panels": {
    background: "var(--panel)",
    color: "var(--faint)",
    borderColor: "var(--line)",
  },
  ".cm-textfield, .cm-button": {
    background: "var(--control)",
    color: "var(--text)",
    borderColor: "var(--line)",
  },
  ".cm-selectionMatch": { background: "var(--selected)" },
  ".heat": {
    background: "color-mix(in srgb, var(--dispatch) calc(var(--strength) * 36%), transparent)",
  },
  ".fault": { background: "color-mix(in srgb, var(--bad) 22%, transparent)" },
  ".current": { background: "color-mix(in srgb, var(--accent) 30%, transparent)" },
  ".breakpoint": { boxShadow: "inset 4px 0 var(--bad)" },
});

const setMarks = StateEffect.define<DecorationSet>();
const marked = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, change) =>
    change.effects.find((each) => each.is(setMarks))?.value ?? marks.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

function extensionsOf(latest: { current: Props }): Extension {
  const lineAt = (view: EditorView, place: number): number => view.state.doc.lineAt(place).number;
  return [
    lineNumbers({
      domEventHandlers: {
        click: (view, block) => {
          latest.current.onGutter?.(lineAt(view, block.from));
          return true;
        },
      },
    }),
    history(),
    bracketMatching(),
    search({ top: true }),
    highlightSelectionMatches(),
    StreamLanguage.define(grammarOf(latest.current.language)),
    syntaxHighlighting(colours),
    look,
    marked,
    EditorState.readOnly.of(!latest.current.onChange),
    EditorView.contentAttributes.of({ "aria-label": latest.current.label }),
    keymap.of([
      { key: "Mod-Enter", run: () => (latest.current.onApply?.(), true) },
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
    ]),
    EditorView.updateListener.of(({ docChanged, selectionSet, view }) => {
      if (docChanged) latest.current.onChange?.(view.state.doc.toString());
      if (selectionSet) latest.current.onCursor?.(lineAt(view, view.state.selection.main.head));
    }),
  ];
}

export function Editor(props: Props): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    // In a shadow root its style sheet is adopted, as the content security policy requires.
    const root = host.current?.attachShadow({ mode: "open" });
    const view = (editor.current = new EditorView({
      doc: props.text,
      parent: root,
      root,
      extensions: extensionsOf(latest),
    }));
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const view = editor.current;
    if (view && !view.state.doc.eq(view.state.toText(props.text)))
      view.setState(EditorState.create({ doc: props.text, extensions: extensionsOf(latest) }));
  }, [props.text]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view) return;
    const { doc } = view.state;
    const ranges = (props.marks ?? [])
      .filter(({ line }) => line >= 1 && line <= doc.lines)
      .map(({ line, kind, strength = 0, title }) =>
        Decoration.line({
          class: kind,
          attributes: { style: `--strength: ${strength}`, ...(title && { title }) },
        }).range(doc.line(line).from),
      );
    view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
  }, [props.marks, props.onChange ? undefined : props.text]);

  useLayoutEffect(() => {
    const view = editor.current;
    const line = props.reveal?.line ?? 0;
    if (view && line >= 1 && line <= view.state.doc.lines)
      view.dispatch({
        effects: EditorView.scrollIntoView(view.state.doc.line(line).from, {
          y: "nearest",
          yMargin: 120,
        }),
      });
  }, [props.reveal]);

  return <div class="editor" ref={host} />;
}
