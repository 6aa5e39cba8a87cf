// An error's sentence is written for the command line. These say where the page has the same.

const hints: readonly (readonly [RegExp, string])[] = [
  [
    /--event|`drawscope events`/,
    "Here, choose an event in the list on the left or with the slider.",
  ],
  [/`drawscope trace`/, "Here, Trace lists the calls."],
  [/--resource|`drawscope resources`/, "Here, Resources lists them."],
  [/name a resource/, "Here, choose one below the picture or in Resources."],
  [/`drawscope state`/, "Here, that is the State view."],
  [/--stage vertex/, "Here, choose the vertex stage in the toolbar."],
  [/--instance|--primitive/, "Here, type the number in the toolbar."],
  [/--mip|--layer|--sample|--face/, "Here, choose the part in the Image view's toolbar."],
  [/--overlay/, "Here, the Image view's toolbar has the overlays."],
  [/--timeout/, "Give --timeout to `drawscope open` or `drawscope run`."],
  [/--all-buffers|--callstacks/, "`drawscope run` takes that option too."],
];

export const hintFor = (message: string): string | undefined =>
  message.startsWith("--edit") ? undefined : hints.find(([pattern]) => pattern.test(message))?.[1];
