import { useState } from 'preact/hooks';

interface Task {
  busy: boolean;
  error: unknown;
  start: (work: () => Promise<void>) => void;
}

/** The state of something that the user set off. A second start while it runs is ignored. */
export function useTask(): Task {
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });
  const start = (work: () => Promise<void>): void => {
    if (state.busy) return;
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, error }),
    );
  };
  return { busy: state.busy, error: state.error, start };
}
