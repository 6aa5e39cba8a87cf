// A panel that opens under its title, and closes at Esc or when the user goes elsewhere.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props {
  title: ComponentChildren;
  look: string;
  hint?: string;
  children: ComponentChildren;
}

export function Popover({ title, look, hint, children }: Props): JSX.Element {
  const box = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const controller = new AbortController();
    const close = (event: Event): void => {
      const details = box.current;
      if (!details?.open) return;
      const isWithin = event.composedPath().includes(details);
      if (event instanceof KeyboardEvent ? event.key !== "Escape" : isWithin) return;
      details.open = false;
      if (isWithin) details.querySelector("summary")?.focus();
    };
    for (const name of ["pointerdown", "focusin", "keydown"])
      addEventListener(name, close, { signal: controller.signal });
    return () => controller.abort();
  }, []);
  return (
    <details class="popover" ref={box}>
      <summary class={look} title={hint}>
        {title}
      </summary>
      <div>{children}</div>
    </details>
  );
}
