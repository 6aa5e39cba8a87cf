// A list of any length, of which only the visible rows exist.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../format";
import { useSize } from "./size";

const rowHeight = 22;
// Browsers cannot lay out much more. A longer list scrolls in proportion.
const heightLimit = 8_000_000;

interface Props {
  label: string;
  length: number;
  /** As for grid-template-columns. */
  columns: string;
  head?: ComponentChildren;
  row: (index: number) => ComponentChildren;
  selected?: number;
  /** It opens at its top, and follows the selection only once that moves. */
  startsAtTop?: boolean;
  /** `isRepeat` is for a key that is held down. */
  onSelect?: (index: number, isRepeat: boolean) => void;
  onKey?: (event: KeyboardEvent) => void;
  /** Called with the first visible row. */
  onScroll?: (first: number) => void;
}

export function Rows(props: Props): JSX.Element {
  const { length, selected = -1, onSelect } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const { height } = useSize(scroller);
  const [top, setTop] = useState(0);
  const opening = useRef(selected);

  const room = Math.max(0, height - (props.head ? rowHeight : 0));
  const hidden = Math.max(0, length * rowHeight - room);
  const scale = Math.max(1, hidden / heightLimit);
  const offset = Math.min(top * scale, hidden);
  const first = Math.floor(offset / rowHeight);
  const shown = Math.max(0, Math.min(length - first, Math.ceil(room / rowHeight) + 1));

  useEffect(() => props.onScroll?.(first), [first]);
  useLayoutEffect(() => {
    if (props.startsAtTop && selected === opening.current) return;
    opening.current = NaN;
    const above = selected * rowHeight - offset;
    if (!scroller.current || selected < 0 || !room || (above >= 0 && above <= room - rowHeight))
      return;
    const isNear = above > -2 * rowHeight && above < room + rowHeight;
    const wanted = !isNear ? room / 2 : above < 0 ? 0 : room - rowHeight;
    scroller.current.scrollTop = Math.round((selected * rowHeight - wanted) / scale);
    setTop(scroller.current.scrollTop);
  }, [selected, length, room > 0]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || event.altKey) return;
    const page = Math.floor(room / rowHeight);
    const step = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: -length,
      End: length,
    }[event.key];
    if (step === undefined || !onSelect || !length) {
      props.onKey?.(event);
      return;
    }
    event.preventDefault();
    onSelect(clamp(selected + step, 0, length - 1), event.repeat);
  };

  return (
    <div
      class="rows"
      ref={scroller}
      tabIndex={0}
      role="listbox"
      aria-label={props.label}
      aria-activedescendant={
        selected >= first && selected < first + shown ? `${id}-${selected}` : undefined
      }
      style={{ "--columns": props.columns }}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      <div class="rows-window" style={{ height: `${height}px` }}>
        {props.head && <div class="row head">{props.head}</div>}
        <div style={{ transform: `translateY(${first * rowHeight - offset}px)` }}>
          {Array.from({ length: shown }, (_, place) => first + place).map((index) => (
            <div
              key={index}
              id={`${id}-${index}`}
              class="row"
              role="option"
              aria-selected={index === selected}
              onClick={() => onSelect?.(index, false)}
            >
              {props.row(index)}
            </div>
          ))}
        </div>
      </div>
      <div style={{ height: `${Math.ceil(hidden / scale)}px` }} />
    </div>
  );
}

/** The stretch of a long list to ask for, around the rows that are visible. */
export function usePage(): [{ from: number; count: number }, (first: number) => void] {
  const [from, setFrom] = useState(0);
  return [{ from, count: 400 }, (first) => setFrom(Math.max(0, Math.floor(first / 100) - 1) * 100)];
}
