// The answer to a request that changes as the user moves about.
import { useEffect, useRef, useState } from "preact/hooks";
import { addressOf, failureOf, send, type Failure, type Request } from "./client";
import { enqueue, type Urgency } from "./queue";

export interface Answer<T> {
  /** While it loads, this is the answer to an earlier request, so that nothing flickers. */
  value?: T;
  failure?: Failure;
  loading: boolean;
  retry: () => void;
}

// A stale request that is under way is let finish, since its answer is newer than what is shown.
const patience = 2000;

/** With no urgency it needs no replay, and is sent at once. */
export function useAnswer<T>(request: Request | undefined, urgency?: Urgency): Answer<T> {
  const [tries, setTries] = useState(0);
  const [shown, setShown] = useState<{ key?: string; value?: T; failure?: Failure }>({});
  const serials = useRef({ asked: 0, shown: 0 });
  const key = request && `${addressOf(request)} ${tries}`;

  useEffect(() => {
    if (!request) {
      serials.current.shown = ++serials.current.asked;
      setShown({});
      return undefined;
    }
    const serial = ++serials.current.asked;
    const controller = new AbortController();
    let isOver = false;
    const run = async (): Promise<void> => {
      const outcome = await send<T>(request, controller.signal).then(
        (value) => ({ value }),
        (thrown: unknown) => ({ failure: failureOf(thrown) }),
      );
      isOver = true;
      if (controller.signal.aborted || serial < serials.current.shown) return;
      serials.current.shown = serial;
      setShown({ key, ...outcome });
    };
    const drop = urgency ? enqueue(urgency, run) : void run();
    return () => {
      drop?.();
      if (!isOver) setTimeout(() => controller.abort(), patience);
    };
  }, [key]);

  const loading = shown.key !== key;
  return {
    value: request && shown.value,
    failure: loading ? undefined : shown.failure,
    loading,
    retry: () => setTries(tries + 1),
  };
}
