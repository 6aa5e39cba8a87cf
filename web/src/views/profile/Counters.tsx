// Choosing counters, and what each one means.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Counter } from "../../api/types";
import { counted } from "../../format";
import { Filter } from "../../parts/Controls";

export function Explanation({ counter }: { counter: Counter }): JSX.Element {
  const { name, unit, source, description, formula, includes, excludes, relatives, reason } =
    counter;
  const parts = {
    "Not available": reason,
    Formula: formula,
    Includes: includes,
    Excludes: excludes,
    Relatives: relatives.join(", "),
  };
  return (
    <div class="scroll padded explanation">
      <h2>{name}</h2>
      <p>
        <span class="badge">{unit}</span>{" "}
        <span class={source === "simulated" ? "badge warning" : "badge"}>{source}</span>
      </p>
      <p>{description}</p>
      {Object.entries(parts).map(
        ([title, words]) =>
          words && (
            <p key={title}>
              <b>{title}.</b> {words}
            </p>
          ),
      )}
    </div>
  );
}

export function CounterChoice(props: {
  counters: Counter[];
  initial: string;
  onMeasure: (names: string) => void;
}): JSX.Element {
  const { counters } = props;
  const [chosen, setChosen] = useState(props.initial.split(","));
  const [explained, setExplained] = useState(counters[0]);
  const [filter, setFilter] = useState("");
  const listed = counters.filter((each) =>
    `${each.name} ${each.description}`.toLowerCase().includes(filter.toLowerCase()),
  );
  const toggle = (name: string): void =>
    setChosen(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name]);
  return (
    <div class="split">
      <div class="column">
        <div class="toolbar">
          <Filter label="Filter counters" value={filter} onChange={setFilter} />
          <span class="grow" />
          <button
            class="primary"
            disabled={!chosen.length}
            onClick={() => props.onMeasure(chosen.join())}
          >
            Measure {counted(chosen.length, "counter")}
          </button>
        </div>
        <div class="scroll choices">
          {listed
            .toSorted((a, b) => Number(b.available) - Number(a.available))
            .map((each) => (
              <label
                key={each.name}
                class={each.available ? undefined : "faint"}
                onPointerEnter={() => setExplained(each)}
              >
                <input
                  type="checkbox"
                  aria-label={each.name}
                  disabled={!each.available}
                  checked={chosen.includes(each.name)}
                  onChange={() => toggle(each.name)}
                  onFocus={() => setExplained(each)}
                />
                <b>{each.name}</b>
                <span class="faint grow">
                  {each.available ? each.description : "not available here"}
                </span>
              </label>
            ))}
        </div>
      </div>
      <aside class="side">{explained && <Explanation counter={explained} />}</aside>
    </div>
  );
}
