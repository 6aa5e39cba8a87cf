// Named values, two of each, side by side.
import type { JSX } from "preact";
import type { Json } from "../api/types";
import { useLimit, Value } from "./Value";

interface Props {
  titles: [string, string];
  rows: { path: string; first?: Json; second?: Json }[];
}

export function Comparison({ titles, rows }: Props): JSX.Element | null {
  const [limit, more] = useLimit(rows.length, 100);
  if (!rows.length) return null;
  return (
    <table class="table mono">
      <thead>
        <tr>
          <th>What</th>
          <th>{titles[0]}</th>
          <th>{titles[1]}</th>
        </tr>
      </thead>
      <tbody>
        {rows.slice(0, limit).map(({ path, first, second }, index) => (
          <tr key={index}>
            <td>{path}</td>
            <td>
              <Value value={first} />
            </td>
            <td>
              <Value value={second} />
            </td>
          </tr>
        ))}
        {more && (
          <tr>
            <td colSpan={3}>{more}</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}
