// Asks again and again, one request at a time, while the page can be seen.
import { useEffect } from "preact/hooks";

export function usePolling(ask: (() => Promise<void>) | undefined, period: number, key = ""): void {
  useEffect(() => {
    if (!ask) return undefined;
    let isOver = false;
    let timer = 0;
    const again = (): void => {
      if (!isOver) timer = window.setTimeout(once, period);
    };
    const once = (): void => {
      if (document.hidden) again();
      else ask().then(again, again);
    };
    once();
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [!ask, period, key]);
}
